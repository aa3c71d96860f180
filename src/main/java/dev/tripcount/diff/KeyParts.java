package dev.tripcount.diff;

import dev.tripcount.profile.location.SourceLine;
import org.jspecify.annotations.Nullable;

/**
 * A function's key, {@code name@file#variant}, taken apart.
 *
 * @param file includes folders only if they are needed to distinguish same-named functions
 */
public record KeyParts(
        String name, @Nullable String file, @Nullable String variant) {
    public static KeyParts of(String key) {
        int at = key.lastIndexOf('@');
        if (at <= 0) {
            return new KeyParts(key, null, null);
        }
        int hash = key.indexOf('#', at);
        return new KeyParts(
                key.substring(0, at),
                key.substring(at + 1, hash < 0 ? key.length() : hash),
                hash < 0 ? null : key.substring(hash + 1));
    }

    public static boolean hasFolder(String key) {
        int at = key.lastIndexOf('@');
        return at > 0 && key.indexOf('/', at) > 0;
    }

    static String withoutFolder(String key) {
        if (!hasFolder(key)) {
            return key;
        }
        KeyParts parts = of(key);
        return parts.in(SourceLine.fileName(parts.path())).key();
    }

    String path() {
        return file == null ? "" : file;
    }

    KeyParts in(String otherFile) {
        return new KeyParts(name, otherFile, variant);
    }

    String key() {
        return file == null ? name : name + "@" + file + (variant == null ? "" : "#" + variant);
    }
}
