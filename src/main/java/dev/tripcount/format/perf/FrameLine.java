package dev.tripcount.format.perf;

import dev.tripcount.profile.location.SourceLine;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A frame as perf prints it: an address, a symbol with an offset, and a binary in parentheses.
 *
 * @param object null if it is not shown, or is no file
 * @param closed whether the line ends in its parentheses
 */
record FrameLine(String address, String name, @Nullable String object, boolean inlined, boolean closed) {
    private static final String UNKNOWN = "[unknown]";
    private static final Pattern ADDRESS = Pattern.compile("\\p{XDigit}{1,16}(?:\\s+|$)");
    private static final Pattern OFFSET = Pattern.compile("\\+0x\\p{XDigit}+$");

    /** A JIT's map of symbols is named after the process. */
    private static final Pattern JIT = Pattern.compile(".*/(?:perf-\\d+\\.map|jitted-\\d+-\\d+\\.so)|\\[JIT].*");

    /** Null for any other line. */
    static @Nullable FrameLine of(String line) {
        Matcher address = ADDRESS.matcher(line);
        if (!address.lookingAt()) {
            return null;
        }
        String text = line.substring(address.end());
        int open = objectStart(text);
        String name = OFFSET.matcher(open < 0 ? text : text.substring(0, open).strip())
                .replaceFirst("");
        String object =
                open < 0 ? UNKNOWN : text.substring(open + 1, text.length() - 1).replace(" (deleted)", "");
        boolean inlined = object.equals("inlined");
        boolean named =
                !inlined && !object.equals(UNKNOWN) && !JIT.matcher(object).matches();
        if (name.isEmpty() || name.equals(UNKNOWN)) {
            name = named ? "[" + SourceLine.fileName(object).replaceAll("[\\[\\]]", "") + "]" : UNKNOWN;
        }
        return new FrameLine(address.group().strip(), name, named ? object : null, inlined, open >= 0);
    }

    /** A C++ name ends in parentheses too, but has no space before them. */
    private static int objectStart(String text) {
        int depth = 0;
        for (int i = text.length() - 1; i >= 0 && text.endsWith(")"); i--) {
            depth += (text.charAt(i) == ')' ? 1 : 0) - (text.charAt(i) == '(' ? 1 : 0);
            if (depth == 0) {
                return i == 0 || text.charAt(i - 1) == ' ' ? i : -1;
            }
        }
        return -1;
    }
}
