package dev.tripcount.format.jfr;

import dev.tripcount.format.ProfileFormat;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.Reading;
import dev.tripcount.format.Source;
import dev.tripcount.profile.Section;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.Set;

/** Has a parser of its own, since the JDK's is several times slower, takes any amount of memory, and fails on an empty pool. */
public final class JfrFormat extends ProfileFormat {
    static final String ID = "jfr";

    private static final Set<String> ABOUT_THE_JOB = Set.of(
            "jdk.InitialEnvironmentVariable",
            "jdk.InitialSystemProperty",
            "jdk.InitialSecurityProperty",
            "jdk.JVMInformation",
            "jdk.StringFlag",
            "jdk.JavaAgent",
            "jdk.NativeAgent",
            "jdk.SystemProcess",
            "jdk.ProcessStart");

    public JfrFormat() {
        super(ID, "JFR");
    }

    @Override
    public boolean recognises(Source source) {
        return source.hasBytesAt(0, Integer.toHexString(Chunk.MAGIC));
    }

    @Override
    public Reading read(Source source, ReadContext context) throws IOException {
        JfrReader reader = new JfrReader(context);
        try (InputStream in = source.bytes()) {
            for (long offset = 0; ; ) {
                try (Chunk chunk = Chunk.read(in, offset, context)) {
                    if (chunk == null) {
                        return reader.reading();
                    }
                    reader.add(chunk);
                    offset += chunk.size();
                }
            }
        }
    }

    /** Whether a recording holds environment variables, system properties or command lines. */
    public static boolean describesItsJob(InputStream in, ReadContext context) throws IOException {
        Set<String> found = new HashSet<>();
        while (found.isEmpty()) {
            try (Chunk chunk = Chunk.read(in, 0, context)) {
                if (chunk == null) {
                    return false;
                }
                chunk.events(ABOUT_THE_JOB, (type, event) -> found.add(type));
            }
        }
        return true;
    }

    @Override
    public String whyAbsent(Section section) {
        return section == Section.STACKS
                ? "Method timings have none. Send the recording with a kind of sample as its metric."
                : usuallyAbsent(section);
    }
}
