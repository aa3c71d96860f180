package dev.tripcount.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

public final class Sha256 {
    private Sha256() {}

    public static MessageDigest digest() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException("Every JDK has SHA-256", impossible);
        }
    }

    public static String ofBytes(byte[] content) {
        return HexFormat.of().formatHex(digest().digest(content));
    }

    /** A hash of several values, which no other sequence of values shares. */
    public static String of(@Nullable Object... values) {
        MessageDigest digest = digest();
        for (Object value : values) {
            String text = String.valueOf(value);
            digest.update((value == null ? "-" : text.length() + ":" + text).getBytes(UTF_8));
        }
        return HexFormat.of().formatHex(digest.digest());
    }
}
