package dev.tripcount.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.stream.Stream;
import org.springframework.util.DigestUtils;

/** Stands for a function's key, or a location, in an address. A C++ name can be longer than a proxy allows for a request. */
public final class ShortAddress {
    private static final int LONGEST_KEY = 100;
    private static final int DIGITS = 16;

    private ShortAddress() {}

    /** The key itself, if that is short. */
    public static String of(String key) {
        return key.length() <= LONGEST_KEY
                ? key
                : "~" + DigestUtils.md5DigestAsHex(key.getBytes(UTF_8)).substring(0, DIGITS);
    }

    /** The key that an address stands for; the address itself if it stands for none. */
    public static String resolve(String address, Stream<String> keys) {
        return address.length() == 1 + DIGITS && address.startsWith("~")
                ? keys.filter(key -> of(key).equals(address)).findFirst().orElse(address)
                : address;
    }
}
