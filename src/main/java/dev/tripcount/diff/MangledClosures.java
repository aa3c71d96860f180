package dev.tripcount.diff;

import java.util.regex.Pattern;

/**
 * Rewrites a lambda's or closure's number in a mangled name as a demangler would, so that {@link NumberedKey} finds it.
 */
final class MangledClosures {
    /** Clang's unnamed type, after its length: 3$_0 or 4$_10. */
    private static final Pattern UNNAMED = Pattern.compile("3\\$_\\d|4\\$_\\d\\d|5\\$_\\d{3}");
    /** The Itanium ABI's closure type. The first of a signature has no number, and the second has 0. */
    private static final Pattern ITANIUM = Pattern.compile("([EKN_]Ul\\w{1,300}?E)(\\d{0,4})_");
    /** Rust's v0 closure: a disambiguator in base 62 unless it is the first, an empty name, and perhaps a crate. */
    private static final Pattern RUST = Pattern.compile("(?:s([0-9a-zA-Z]?)_)?0(?=(?:B[0-9a-zA-Z]{0,2}_|C\\d\\w+)?$)");

    private static final String BASE_62 = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

    private MangledClosures() {}

    static String spelt(String name) {
        if (name.startsWith("_RNC") || name.startsWith("__RNC")) {
            return RUST.matcher(name).replaceFirst(closure -> {
                String digit = closure.group(1);
                return numbered(digit == null ? 0 : digit.isEmpty() ? 1 : BASE_62.indexOf(digit) + 2);
            });
        }
        if (!name.startsWith("_Z") && !name.startsWith("__Z")) {
            return name;
        }
        String spelt = name.contains("$_")
                ? UNNAMED.matcher(name)
                        .replaceAll(
                                type -> numbered(Integer.parseInt(type.group().substring(3))))
                : name;
        return spelt.contains("Ul")
                ? ITANIUM.matcher(spelt)
                        .replaceAll(type ->
                                "$1" + numbered(type.group(2).isEmpty() ? 0 : Integer.parseInt(type.group(2)) + 1))
                : spelt;
    }

    private static String numbered(int serial) {
        return "{closure#" + serial + "}";
    }
}
