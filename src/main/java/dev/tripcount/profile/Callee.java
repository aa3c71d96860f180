package dev.tripcount.profile;

/**
 * What a call outside the project went to, as a name in a native file's {@code library_calls}.
 *
 * @param name a method, or an SQL statement
 * @param detail for a method, the library that this part of its cost was spent in, or empty for the runtime; for a
 *     statement, the file and line of the loop that repeats it, or empty
 */
public record Callee(String name, String detail) {
    private static final char BETWEEN = '\t';

    public static Callee of(String key) {
        int end = key.indexOf(BETWEEN);
        return end < 0 ? new Callee(key, "") : new Callee(key.substring(0, end), key.substring(end + 1));
    }

    public String key() {
        return detail.isEmpty() ? name : name + BETWEEN + detail;
    }
}
