package dev.tripcount.format.perf;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The line that starts a sample: command, thread, processor, time, period and event. perf's -F leaves out any of them.
 *
 * @param rest the sampled frame, where no stack follows; or a tracepoint's own text
 */
record SampleHeader(
        Form form,
        String command,
        String thread,
        @Nullable String period,
        @Nullable String event,
        String rest) {

    private static final String THREAD = "(?:-?\\d+/)?(?<thread>-?\\d+)(?:\\s+\\[-?\\d+])?";
    private static final String EVENT = "(?<event>[^\\s\\d]\\S*?):";
    private static final String PERIOD = "(?<period>\\d+)";
    /** Without a time between them, only its width of ten tells a period from a thread. */
    private static final String PADDED_PERIOD = "(?:(?=[ \\d]{10}\\d) +" + PERIOD + ")?";

    private static final String REST = "(?:\\s+(?<rest>.*))?";

    /** perf pads an address to 16 characters, after a space. No other field, and no symbol, is that wide. */
    private static final Pattern ADDRESS = Pattern.compile("(?<=\\S)(?=[ \\p{XDigit}]{17}) +\\p{XDigit}{1,16}(?= |$)");

    private static final int ADDRESS_WIDTH = 17;

    /** From the surest to the least sure. A command may be empty, or end in a number. */
    enum Form {
        TIMED("(?:(?<command>\\S.{0,255}?)\\s+)??(?:" + THREAD
                + "\\s+(?:[A-Za-z]+\\s+)?)?(?:\\[-?\\d+]\\s+)?\\d+\\.\\d+:" + "(?:\\s+" + PERIOD
                + "(?=$|\\s+\\S*:(?:\\s|$)))?(?:\\s+" + EVENT + ")?" + REST),
        WITH_EVENT("(?:(?<command>\\S.{0,255}?)\\s+)??" + THREAD + PADDED_PERIOD + "\\s+" + EVENT + REST),
        BARE("(?:(?<command>\\S.{0,255}?)\\s+)??" + THREAD + PADDED_PERIOD);

        private final Pattern pattern;

        Form(String pattern) {
            this.pattern = Pattern.compile(pattern);
        }
    }

    /**
     * Null for any other line.
     *
     * @param leastSure a frame's name may look like the start of a sample, but not of one in a surer form
     */
    static @Nullable SampleHeader of(String line, Form leastSure) {
        if (leastSure != Form.BARE && !line.endsWith(":") && !line.contains(": ") && !line.contains(":\t")) {
            return null;
        }
        // With -F+addr, the address of the data comes before that of the code.
        List<MatchResult> addresses = ADDRESS.matcher(line)
                .results()
                .filter(address -> address.end() - address.start() >= ADDRESS_WIDTH)
                .toList();
        String start =
                addresses.isEmpty() ? line : line.substring(0, addresses.get(0).start());
        String frame = addresses.isEmpty()
                ? null
                : line.substring(addresses.get(addresses.size() - 1).start()).strip();
        for (Form form : Form.values()) {
            Matcher header = form.pattern.matcher(start);
            if (form.compareTo(leastSure) <= 0 && header.matches()) {
                boolean bare = form == Form.BARE;
                return new SampleHeader(
                        form,
                        requireNonNullElse(header.group("command"), ""),
                        requireNonNullElse(header.group("thread"), ""),
                        header.group("period"),
                        bare ? null : header.group("event"),
                        requireNonNullElse(frame, bare ? "" : requireNonNullElse(header.group("rest"), "")));
            }
        }
        return null;
    }
}
