package dev.tripcount.diff;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A key that holds a serial number or a position, which an edit above the function changes.
 *
 * @param family the key without its numbers
 * @param byPosition whether the numbers are a line and a column, which shift without any function being added
 */
record NumberedKey(String family, long[] numbers, boolean byPosition) implements Comparable<NumberedKey> {
    private static final List<String> MARKERS =
            List.of("$", "#", "anonymous_", ".func", "wrap", "init.", "lambda-", "b__", "Ul", "_RNC");

    /** Checks the first character before trying any of the alternatives, which is several times faster. */
    private static final Pattern SERIAL = Pattern.compile("(?=[a.$#>])(?:"
            + String.join(
                    "|",
                    "anonymous_",
                    // Go: f.func1, f.func1.2, f.gowrap1 and pkg.init.0.
                    "\\.(?:func|gowrap|deferwrap|init\\.)",
                    "(?=\\.\\d)(?<=\\.func\\d{1,4}(?:\\.\\d{1,4})?)\\.",
                    // The JVM's lambda$main$0, Outer$1 and lambda-0, and Clang's $_0.
                    "\\$_?",
                    "\\$lambda-",
                    // GCC's {lambda(int)#1} and Rust's {closure#0}.
                    "#(?<=\\)#|closure#)",
                    ">b__(?:\\d{1,4}_)?")
            + ")(\\d{1,9})(?![0-9A-Za-z])");

    private static final Pattern VARIANT = Pattern.compile("(\\d{1,9})(?:\\.(\\d{1,9}))?");

    /** Null for a key without such a number. */
    static @Nullable NumberedKey of(String key) {
        for (String marker : MARKERS) {
            if (key.contains(marker)) {
                return parse(KeyParts.of(key));
            }
        }
        return null;
    }

    /** A function has a variant only while another shares its name. Without one, it is the first of its family. */
    static NumberedKey alone(String key) {
        return new NumberedKey(key, new long[] {1}, false);
    }

    private static @Nullable NumberedKey parse(KeyParts parts) {
        List<String> numbers = new ArrayList<>();
        String spelt = MangledClosures.spelt(parts.name());
        String name = SERIAL.matcher(spelt).replaceAll(serial -> {
            numbers.add(serial.group(1));
            return Matcher.quoteReplacement(spelt.substring(serial.start(), serial.start(1)) + "*");
        });
        Matcher variant = VARIANT.matcher(String.valueOf(parts.variant()));
        boolean numberedVariant = variant.matches();
        boolean byPosition = numberedVariant && variant.group(2) != null;
        if (numberedVariant) {
            numbers.addAll(byPosition ? List.of(variant.group(1), variant.group(2)) : List.of(variant.group(1)));
        }
        return numbers.isEmpty()
                ? null
                : new NumberedKey(
                        new KeyParts(name, parts.file(), numberedVariant ? null : parts.variant()).key(),
                        numbers.stream().mapToLong(Long::parseLong).toArray(),
                        byPosition);
    }

    Alignment.Place place() {
        return new Alignment.Place(numbers[0], Arrays.toString(Arrays.copyOfRange(numbers, 1, numbers.length)));
    }

    @Override
    public int compareTo(NumberedKey other) {
        return Arrays.compare(numbers, other.numbers);
    }
}
