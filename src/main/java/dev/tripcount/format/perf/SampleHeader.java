package dev.tripcount.format.perf;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The line that starts a sample: command, thread, processor, time, period and event.
 *
 * @param period 1 if it is not shown
 * @param rest the sampled frame, where no stack follows; or a tracepoint's own text
 */
record SampleHeader(
        String command, String thread, boolean hasTime, boolean hasPeriod, String period, String event, String rest) {
    private static final String START = "(\\S.{0,63}?) +(?:-?\\d+/)?(-?\\d+) +(?:\\[-?\\d+] +)?";
    private static final String END = "(?:(\\d+) +)?([^\\s\\d]\\S*?):(?:\\s+(.*))?";

    /** A command may end in a number, so the time is looked for first. */
    private static final List<Pattern> FORMS =
            List.of(Pattern.compile(START + "(?:[A-Za-z]+ +)?\\d+\\.\\d+: +" + END), Pattern.compile(START + END));

    /** Null for any other line. */
    static @Nullable SampleHeader of(String line) {
        if (!line.endsWith(":") && !line.contains(": ")) {
            return null;
        }
        for (Pattern form : FORMS) {
            Matcher header = form.matcher(line);
            if (header.matches()) {
                return new SampleHeader(
                        header.group(1),
                        header.group(2),
                        form.equals(FORMS.get(0)),
                        header.group(3) != null,
                        requireNonNullElse(header.group(3), "1"),
                        header.group(4),
                        requireNonNullElse(header.group(5), ""));
            }
        }
        return null;
    }
}
