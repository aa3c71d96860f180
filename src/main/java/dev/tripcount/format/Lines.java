package dev.tripcount.format;

import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.text.Words;
import java.io.Closeable;
import java.io.IOException;
import java.io.Reader;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A text file's lines, without blank ones and comments. Its errors name the line. */
public final class Lines implements Closeable {
    private static final int LONGEST_LINE = 16 << 20;
    private static final Pattern NUMBER =
            Pattern.compile("[-+]?(\\d{1,40}(\\.\\d{0,40})?|\\.\\d{1,40})([eE][-+]?\\d{1,3})?");
    private static final BigDecimal LARGEST = BigDecimal.valueOf(Long.MAX_VALUE);

    private final Reader text;
    private final String format;
    private final ReadContext context;
    private final Predicate<String> comment;
    private char[] buffer = new char[1 << 16];
    private int start;
    private int end;
    private long number;
    private boolean ended;
    private @Nullable String ahead;
    private String lastComment = "";
    private long lastFilled;

    Lines(Reader text, String format, ReadContext context, Predicate<String> comment) {
        this.comment = comment;
        this.context = context;
        this.text = text;
        this.format = format;
    }

    /** The same lines, of a text that may stop anywhere. */
    public static Stream<String> of(String head) {
        return of(head, Lines::startsWithHash);
    }

    /** For a format in which not every line that starts with # is a comment. */
    public static Stream<String> of(String head, Predicate<String> comment) {
        return head.lines().map(String::strip).filter(line -> !line.isEmpty() && !comment.test(line));
    }

    static boolean startsWithHash(String line) {
        return line.startsWith("#");
    }

    /** The next line, stripped; null at the end. */
    public @Nullable String next() throws IOException {
        String line = peek();
        ahead = null;
        return line;
    }

    public @Nullable String peek() throws IOException {
        while (ahead == null && (start < end || !ended)) {
            String line = read().strip();
            // Files that were joined with cat have a byte-order mark where each one began.
            line = line.startsWith("\uFEFF") ? line.substring(1) : line;
            if (line.indexOf('\0') >= 0) {
                throw broken("it holds NUL bytes, so the file is damaged");
            }
            if (!line.isEmpty()) {
                lastFilled = number;
                ahead = comment.test(line) ? null : line;
                lastComment = ahead == null ? line : "";
            }
        }
        return ahead;
    }

    /** At the end, the last line if that is a comment; else empty. */
    public String closingComment() {
        return lastComment;
    }

    /** Whether the last line has been read, and has no line break. */
    public boolean endedMidLine() {
        return ended && start == end && end > 0 && buffer[end - 1] != '\n' && buffer[end - 1] != '\r';
    }

    /** At the end, whether a whole blank line came last. */
    public boolean endedInBlankLine() {
        return number > lastFilled && !endedMidLine();
    }

    /** The next line, which must be there. */
    public String expect(String what) throws IOException {
        String line = next();
        if (line == null) {
            throw truncated("before " + what);
        }
        return line;
    }

    /** BufferedReader would take a line of any length, and so any amount of memory. */
    private String read() throws IOException {
        int at = start;
        while (true) {
            while (at < end && buffer[at] != '\n' && buffer[at] != '\r') {
                at++;
            }
            if (at < end - 1 || ended) {
                break;
            }
            at -= start;
            fill();
        }
        String line = new String(buffer, start, at - start);
        number += start < end ? 1 : 0;
        start = Math.min(end, at + (at + 1 < end && buffer[at] == '\r' && buffer[at + 1] == '\n' ? 2 : 1));
        return line;
    }

    private void fill() throws IOException {
        end -= start;
        System.arraycopy(buffer, start, buffer, 0, end);
        start = 0;
        if (end == buffer.length) {
            if (end >= LONGEST_LINE) {
                throw new ProfileException("Line " + (number + 1) + " is longer than the limit of "
                        + Words.count(LONGEST_LINE, "character") + ".");
            }
            buffer = Arrays.copyOf(buffer, end * 2);
        }
        int read = text.read(buffer, end, buffer.length - end);
        ended = read < 0;
        end += Math.max(read, 0);
    }

    public static boolean isNumber(String text) {
        return NUMBER.matcher(text).matches();
    }

    /** Whether a text has digits from a position on, and nothing else. */
    public static boolean isDigits(String text, int from) {
        int at = from;
        while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
            at++;
        }
        return at == text.length() && at > from;
    }

    /** A count in any decimal spelling. One that is negative or wrapped is left out: it is unknown, with a warning. */
    public long count(String digits) {
        if (digits.length() < 19 && isDigits(digits, 0)) {
            return Long.parseLong(digits);
        }
        BigDecimal value = decimal(digits);
        if (value.signum() < 0 || value.compareTo(LARGEST) >= 0) {
            return context.leaveOut(digits + " at line " + number);
        }
        if (value.stripTrailingZeros().scale() > 0) {
            throw broken("expected a whole number, but found " + Words.quoted(digits));
        }
        return value.longValue();
    }

    public BigDecimal decimal(String digits) {
        if (!isNumber(digits)) {
            throw broken("expected a number, but found " + Words.quoted(digits));
        }
        return new BigDecimal(digits);
    }

    /** A line number or a size, which cannot be left out. */
    public int small(String digits) {
        try {
            return Math.toIntExact(Integer.toUnsignedLong(Integer.parseUnsignedInt(digits.strip())));
        } catch (NumberFormatException | ArithmeticException wrong) {
            throw broken("expected a small whole number, but found " + Words.quoted(digits));
        }
    }

    /** A fault in a last line that has no line break is most likely a cut. */
    public ProfileException broken(String fault) {
        if (endedMidLine()) {
            return truncated("in the middle of a line (" + fault + ")");
        }
        return new ProfileException("This is " + format + ", but broken at line " + number + ": " + fault
                + ". Fix it, or write the file again.");
    }

    public ProfileException truncated(String where) {
        return new ProfileException("This is " + format + ", but truncated: it ends at line " + number + ", " + where
                + ". Write or copy it again.");
    }

    @Override
    public void close() throws IOException {
        int last = end - 1;
        while (last >= 0 && buffer[last] == ' ') {
            last--;
        }
        if (ended && last >= 0 && Character.isDigit(buffer[last])) {
            context.warn("The file ends in a number with no line break after it, so it may be truncated.");
        }
        text.close();
    }
}
