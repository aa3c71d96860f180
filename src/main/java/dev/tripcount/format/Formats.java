package dev.tripcount.format;

import dev.tripcount.format.archive.ProfileArchive;
import dev.tripcount.format.callgrind.CallgrindFormat;
import dev.tripcount.format.collapsed.CollapsedFormat;
import dev.tripcount.format.cpuprofile.CpuProfileFormat;
import dev.tripcount.format.gcov.GcovFormat;
import dev.tripcount.format.gocover.GoCoverFormat;
import dev.tripcount.format.iprof.IprofFormat;
import dev.tripcount.format.istanbul.IstanbulFormat;
import dev.tripcount.format.jfr.JfrFormat;
import dev.tripcount.format.lcov.LcovFormat;
import dev.tripcount.format.llvmcov.LlvmCovFormat;
import dev.tripcount.format.llvmtext.LlvmTextFormat;
import dev.tripcount.format.nativejson.NativeFormat;
import dev.tripcount.format.perf.PerfScriptFormat;
import dev.tripcount.format.pprof.PprofFormat;
import dev.tripcount.format.pstats.PstatsFormat;
import dev.tripcount.format.sourcemap.SourceMaps;
import dev.tripcount.format.speedscope.SpeedscopeFormat;
import dev.tripcount.format.v8.V8CoverageFormat;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.lines.FunctionLines;
import dev.tripcount.profile.text.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;

/** The formats that can be read, in the order in which they are tried. */
public final class Formats {
    private static final List<ProfileFormat> ALL = List.of(
            new JfrFormat(),
            new PstatsFormat(),
            new PprofFormat(),
            new SpeedscopeFormat(),
            new IstanbulFormat(),
            new V8CoverageFormat(),
            new NativeFormat(),
            new LlvmCovFormat(),
            new GcovFormat(),
            new IprofFormat(),
            new CpuProfileFormat(),
            new GoCoverFormat(),
            new LcovFormat(),
            new CallgrindFormat(),
            new PerfScriptFormat(),
            new LlvmTextFormat(),
            new CollapsedFormat());

    private static final int LONGEST_UNIT = 200;

    private Formats() {}

    public static List<ProfileFormat> all() {
        return ALL;
    }

    public static ProfileFormat byId(String id) {
        return ALL.stream().filter(format -> format.id().equals(id)).findFirst().orElseThrow();
    }

    /**
     * Reads a file of any format, compressed or not, or an archive of such files.
     *
     * @throws ProfileException if it is no profile, is broken, or is past a limit
     */
    public static Reading read(Path file, ReadContext context) throws IOException {
        return read(file, "profile", context).map(TestTable::unlessOnlyLabelled);
    }

    /** The same, for one of several files. */
    static Reading read(Path file, String name, ReadContext context) throws IOException {
        Source source = Source.of(file, context.limits());
        Reading reading = ProfileArchive.recognises(source.start())
                ? ArchivedProfiles.read(file, context)
                : context.asAsked(name, read(source, context));
        return reading.map(new Demangler(context)::apply);
    }

    /** Keeps a file for the profiles beside it if it is a source map, or a script with one. */
    static boolean takeSourceMap(Path file, String name, ReadContext context) throws IOException {
        return SourceMaps.mayBeOne(name) && context.sourceMaps().add(name, Source.of(file, context.limits()));
    }

    static Reading read(Source source, ReadContext context) throws IOException {
        try {
            Reading reading = recognise(source).read(source, context);
            List<FunctionLines> lines = context.takeLines();
            if (reading.chosen().measure().weightUnit().length() > LONGEST_UNIT) {
                throw new ProfileException("The file's unit has a name longer than " + LONGEST_UNIT + " characters.");
            }
            return lines.isEmpty()
                    ? reading
                    : reading.map(profile -> profile.copy().lines(lines).build());
        } catch (JacksonException | ProfileException refusal) {
            // Damaged packing unpacks to nonsense, which a reader meets before the checksum shows the cause.
            source.checkPacking();
            throw refusal instanceof JacksonException json ? JsonFaults.explain(json, source.jsonEnded()) : refusal;
        }
    }

    private static ProfileFormat recognise(Source source) throws IOException {
        if (source.head().isBlank()) {
            throw new ProfileException("The file is empty. Check that the profiler wrote it.");
        }
        NonProfiles.remedy(source).ifPresent(remedy -> {
            throw new UnknownFormatException(remedy);
        });
        Optional<ProfileFormat> found = find(source);
        if (found.isEmpty()) {
            refuseCutJson(source);
        }
        return found.orElseThrow(() -> unrecognised(source));
    }

    static Optional<ProfileFormat> find(Source source) {
        return ALL.stream().filter(format -> format.recognises(source)).findFirst();
    }

    /** JSON may be cut off before the keys that tell its format. */
    private static void refuseCutJson(Source source) throws IOException {
        if (source.continues() || !source.head().stripLeading().startsWith("{")) {
            return;
        }
        try (JsonInput json = source.json()) {
            json.nextDocument();
            json.skip();
        } catch (JacksonException fault) {
            if (source.jsonEnded()) {
                throw fault;
            }
        }
    }

    private static ProfileException unrecognised(Source source) {
        String start = source.head().strip().lines().findFirst().orElse("").replaceAll("\\p{C}", "?");
        String found = source.jsonKeys().isEmpty()
                ? source.head().chars().limit(200).anyMatch(character -> character == 0 || character == '\uFFFD')
                        ? "It is binary, and its first bytes are "
                                + HexFormat.ofDelimiter(" ")
                                        .formatHex(source.start(), 0, Math.min(8, source.start().length))
                        : "It starts with " + Words.quoted(Words.shortened(start, 60))
                : "It is JSON with the keys " + Words.quoted(String.join(", ", source.jsonKeys()));
        return new UnknownFormatException("The file is not in a recognised profile format. " + found
                + ". These formats can be read, plain, compressed with gzip, zstd or xz, or in a zip or tar: "
                + ALL.stream().map(ProfileFormat::title).collect(Collectors.joining(", ")) + ".");
    }
}
