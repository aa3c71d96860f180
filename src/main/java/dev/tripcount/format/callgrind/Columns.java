package dev.tripcount.format.callgrind;

import dev.tripcount.format.Lines;
import dev.tripcount.profile.text.Words;
import java.util.List;

/** Reads the numbers of a cost line: first its positions, which may be relative to the line before, then its costs. */
final class Columns {
    record Target(long line, long address) {}

    private final Lines lines;
    private long[] positions = new long[1];
    private int lineColumn;
    private int addressColumn = -1;
    private String text = "";
    private int at;

    Columns(Lines lines) {
        this.lines = lines;
    }

    void name(List<String> names) {
        positions = new long[names.size()];
        lineColumn = names.indexOf("line");
        addressColumn = names.indexOf("instr");
    }

    boolean hasAddresses() {
        return addressColumn >= 0;
    }

    long line() {
        return lineColumn < 0 ? 0 : positions[lineColumn];
    }

    long address() {
        return addressColumn < 0 ? 0 : positions[addressColumn];
    }

    /** Moves to a cost line's position, and to before its costs. */
    void read(String line) {
        start(line, 0);
        for (int column = 0; column < positions.length; column++) {
            positions[column] = position(positions[column]);
        }
    }

    /** The costs that a line leaves out are 0. */
    boolean hasMore() {
        return at < text.length();
    }

    void start(String line, int offset) {
        text = line;
        at = offset;
    }

    /** Where a jump goes. Unlike a cost line, it does not move the position. */
    Target target() {
        long line = 0;
        long address = 0;
        for (int column = 0; column < positions.length; column++) {
            long target = position(positions[column]);
            line = column == lineColumn ? target : line;
            address = column == addressColumn ? target : address;
        }
        return new Target(line, address);
    }

    /** Skips some numbers, and gives the next. */
    long cost(int skipped) {
        for (int i = 0; i < skipped; i++) {
            token();
        }
        int from = token();
        long value = 0;
        for (int i = from; i < at; i++) {
            int digit = text.charAt(i) - '0';
            if (digit < 0 || digit > 9 || at - from > 18) {
                String odd = text.substring(from, at);
                return odd.equals(".")
                        ? 0
                        : lines.count(odd.startsWith("0x") ? Long.toUnsignedString(number(from)) : odd);
            }
            value = value * 10 + digit;
        }
        return value;
    }

    /** Whether the number just read was followed by a slash. */
    boolean atSlash() {
        return at < text.length() && text.charAt(at) == '/';
    }

    private long position(long previous) {
        int from = token();
        if (from == at) {
            throw lines.broken("expected " + Words.count(positions.length, "position") + " in " + Words.quoted(text));
        }
        return switch (text.charAt(from)) {
            case '*' -> previous;
            case '+' -> previous + number(from + 1);
            case '-' -> previous - number(from + 1);
            default -> number(from);
        };
    }

    private long number(int from) {
        try {
            boolean hex = at - from > 2 && text.charAt(from + 1) == 'x';
            return hex ? Long.parseUnsignedLong(text, from + 2, at, 16) : Long.parseUnsignedLong(text, from, at, 10);
        } catch (NumberFormatException wrong) {
            throw lines.broken("expected numbers, but found " + Words.quoted(text));
        }
    }

    /** Moves past the next word, and gives where it starts. */
    private int token() {
        while (at < text.length() && separates(text.charAt(at))) {
            at++;
        }
        int from = at;
        while (at < text.length() && !separates(text.charAt(at))) {
            at++;
        }
        return from;
    }

    private static boolean separates(char character) {
        return character <= ' ' || character == '/';
    }
}
