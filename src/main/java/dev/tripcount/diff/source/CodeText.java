package dev.tripcount.diff.source;

import java.util.regex.Pattern;

/** Strips whitespace and comments from a line, since they cannot change a program. Looks at one line at a time. */
public enum CodeText {
    SLASHES("//.*|/\\*.*?(?:\\*/|$)|^\\s*\\*(?:\\s.*|/|$)"),
    HASH("#.*");

    private static final int LONGEST = 2_000;

    private final Pattern filler;

    CodeText(String comment) {
        this.filler = Pattern.compile("(\"(?:[^\"\\\\]++|\\\\.)*+\")|" + comment + "|\\s+");
    }

    public static CodeText of(String path) {
        return path.matches("(?s).*\\.(?:py[xw]?|rb|sh|pl|r|jl|exs?)") ? HASH : SLASHES;
    }

    String code(String line) {
        return line.length() > LONGEST ? line : filler.matcher(line).replaceAll("$1");
    }
}
