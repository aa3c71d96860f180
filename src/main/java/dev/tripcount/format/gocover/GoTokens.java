package dev.tripcount.format.gocover;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.carrotsearch.hppc.IntArrayList;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** The tokens of a Go file, without comments. An operator is a token for each of its characters. Offsets are in bytes. */
final class GoTokens {

    private final String text;
    private final IntArrayList starts = new IntArrayList();
    private final IntArrayList ends = new IntArrayList();
    private final IntArrayList lines = new IntArrayList();
    private final IntArrayList depths = new IntArrayList();
    private final IntArrayList lineStarts = IntArrayList.from(0);
    private final int[] offsets;

    GoTokens(String source) {
        text = new String(source.getBytes(UTF_8), StandardCharsets.ISO_8859_1);
        int depth = 0;
        for (int at = 0, end; at < text.length(); at = end) {
            char first = text.charAt(at);
            boolean comment = first == '/' && (text.startsWith("//", at) || text.startsWith("/*", at));
            end = first <= ' ' ? at + 1 : endOfToken(at);
            if (!comment && first > ' ') {
                depth -= ")]}".indexOf(first) >= 0 && depth > 0 ? 1 : 0;
                starts.add(at);
                ends.add(end);
                lines.add(lineStarts.size());
                depths.add(depth);
                depth += "([{".indexOf(first) >= 0 ? 1 : 0;
            }
            for (int i = at; i < end; i++) {
                if (text.charAt(i) == '\n') {
                    lineStarts.add(i + 1);
                }
            }
        }
        offsets = starts.toArray();
    }

    private int endOfToken(int at) {
        char first = text.charAt(at);
        int end = at + 1;
        if (text.startsWith("//", at)) {
            return past("\n", at);
        } else if (text.startsWith("/*", at)) {
            return past("*/", at + 2);
        } else if (first == '`') {
            return past("`", end);
        } else if (first == '"' || first == '\'') {
            while (end < text.length() && text.charAt(end) != first) {
                end += text.charAt(end) == '\\' ? 2 : 1;
            }
            return Math.min(end + 1, text.length());
        }
        while (isInWord(first) && end < text.length() && isInWord(text.charAt(end))) {
            end++;
        }
        return end;
    }

    private int past(String mark, int from) {
        int found = text.indexOf(mark, from);
        return found < 0 ? text.length() : found + mark.length();
    }

    private static boolean isInWord(char character) {
        return character > 127 || character == '_' || Character.isLetterOrDigit(character);
    }

    int size() {
        return offsets.length;
    }

    /** Empty past either end. */
    String text(int token) {
        return token < 0 || token >= size()
                ? ""
                : new String(
                        text.substring(starts.get(token), ends.get(token)).getBytes(StandardCharsets.ISO_8859_1),
                        UTF_8);
    }

    boolean is(int token, String word) {
        return token >= 0
                && token < size()
                && ends.get(token) - starts.get(token) == word.length()
                && text.startsWith(word, starts.get(token));
    }

    boolean isWord(int token) {
        return token >= 0 && token < size() && isInWord(text.charAt(starts.get(token)));
    }

    int offset(int token) {
        return offsets[token];
    }

    int line(int token) {
        return lines.get(token);
    }

    /** How many brackets are around it. A bracket is outside its own pair. */
    int depth(int token) {
        return depths.get(token);
    }

    /** −1 if the file has no such place. */
    int offset(int line, int column) {
        if (line < 1 || line > lineStarts.size() || column < 1) {
            return -1;
        }
        int offset = lineStarts.get(line - 1) + column - 1;
        return offset <= (line < lineStarts.size() ? lineStarts.get(line) : text.length()) ? offset : -1;
    }

    int firstFrom(int offset) {
        int found = Arrays.binarySearch(offsets, offset);
        return found < 0 ? -found - 1 : found;
    }

    /** The token that closes a bracket; the last one if none does. */
    int closing(int open) {
        int token = open + 1;
        while (token < size() - 1 && depth(token) > depth(open)) {
            token++;
        }
        return Math.min(token, size() - 1);
    }

    /** Whether Go ends a statement before a token, by a semicolon of its own or the writer's. */
    boolean followsAStatement(int token) {
        if (token == 0 || token >= size() || is(token - 1, ";")) {
            return true;
        }
        int last = ends.get(token - 1);
        char end = text.charAt(last - 1);
        return line(token) > line(token - 1)
                && lineStarts.get(line(token) - 1) >= last
                && (isInWord(end)
                        || ")]}\"'`".indexOf(end) >= 0
                        || text.startsWith("++", last - 2)
                        || text.startsWith("--", last - 2));
    }
}
