package dev.tripcount.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tripcount.profile.text.Words;
import dev.tripcount.review.report.PlainReport;
import java.io.PrintStream;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Help.Ansi;

/** Results go to standard output, and progress to standard error. */
final class Terminal {

    private static final Map<String, String> CODES =
            Map.of("good", "1;32", "bad", "1;31", "warn", "1;33", "strong", "1", "quiet", "2");
    private static final boolean INTERACTIVE = Ansi.AUTO.enabled();

    // Java 17 would print a dash or a name as question marks in the C locale, which is a container's default.
    private static final PrintStream OUT = new PrintStream(System.out, true, UTF_8);
    private static final PrintStream ERR = new PrintStream(System.err, true, UTF_8);

    static final PlainReport.Style STYLE = (tone, text) ->
            INTERACTIVE && CODES.containsKey(tone) ? "\033[" + CODES.get(tone) + "m" + text + "\033[0m" : text;

    private Terminal() {}

    static void print(String result) {
        OUT.println(result.stripTrailing());
    }

    static void say(String line) {
        ERR.println(Words.oneLine(line));
    }

    /** Shows the seconds go by, and gives the exit status. */
    static int await(String doing, Process process) throws InterruptedException {
        long started = System.nanoTime();
        ERR.print(Words.oneLine(doing) + "... ");
        while (!process.waitFor(1, TimeUnit.SECONDS)) {
            if (INTERACTIVE) {
                String seconds = secondsSince(started);
                ERR.print(seconds + "\b".repeat(seconds.length()));
            }
        }
        ERR.println(secondsSince(started));
        return process.exitValue();
    }

    private static String secondsSince(long started) {
        return TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - started) + " s";
    }
}
