package dev.tripcount.format;

import dev.tripcount.format.archive.ProfileArchive;
import dev.tripcount.format.jfr.JfrFormat;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.CodingErrorAction;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds what a profiler recorded of the job around the program: command lines, environment variables and properties. */
public final class CommandLines {

    /** Callgrind's header, perf's, and the comment that perf_to_profile puts in a pprof file. */
    private static final Pattern MARK = Pattern.compile("[\\r\\n\\uFEFF][ \\t]*cmd:|# cmdline :|perf-command:");

    private static final Set<String> MARKED_FORMATS = Set.of("callgrind", "perf-script", "pprof");
    private static final int BLOCK = 1 << 16;

    private CommandLines() {}

    /** An archive may hold any file, and a speedscope file's title is often the command, so both count as holding some. */
    public static boolean mayBeIn(String format, InputStream file, Limits limits) throws IOException {
        BufferedInputStream packed = new BufferedInputStream(file);
        try (BufferedInputStream in =
                new BufferedInputStream(Compression.of(packed).unpack(packed))) {
            in.mark(BLOCK);
            boolean archive = ProfileArchive.recognises(in.readNBytes(BLOCK));
            in.reset();
            if (archive || format.equals("speedscope")) {
                return true;
            }
            if (format.equals("jfr")) {
                return JfrFormat.describesItsJob(in, new ReadContext(limits, null));
            }
            return MARKED_FORMATS.contains(format) && hasMark(Source.decode(in, CodingErrorAction.REPLACE));
        }
    }

    private static boolean hasMark(Reader text) throws IOException {
        char[] block = new char[BLOCK];
        String seen = "\n";
        for (int read = text.read(block); read >= 0; read = text.read(block)) {
            seen = seen.substring(Math.max(0, seen.length() - 100)) + new String(block, 0, read);
            if (MARK.matcher(seen).find()) {
                return true;
            }
        }
        return false;
    }
}
