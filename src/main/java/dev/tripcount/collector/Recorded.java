package dev.tripcount.collector;

import static dev.tripcount.profile.Counts.UNKNOWN;
import static java.util.Objects.requireNonNull;

import dev.tripcount.collector.runtime.Trips;
import dev.tripcount.format.nativejson.NativeWriter;
import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.Header;
import dev.tripcount.profile.Histogram;
import dev.tripcount.profile.IndirectCall;
import dev.tripcount.profile.Loop;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.Specialization;
import dev.tripcount.profile.Tally;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** Turns the runtime's counts into profile entries, and writes profiles. */
public final class Recorded {
    private Recorded() {}

    /** @param trips laid out as the runtime's Trips describes */
    public static Loop loop(String location, long[] trips, int line) {
        List<Histogram.Bucket> buckets = IntStream.range(0, Trips.BUCKETS)
                .filter(bucket -> trips[Trips.FIRST_BUCKET + bucket] > 0)
                .mapToObj(bucket ->
                        new Histogram.Bucket(Trips.low(bucket), Trips.high(bucket), trips[Trips.FIRST_BUCKET + bucket]))
                .toList();
        // Several entries that never ended, as in a recursion that the program exited from, leave the spread unknown.
        return Trips.open(trips, 0) == 0
                ? new Loop(
                        location,
                        trips[Trips.ENTRIES],
                        trips[Trips.TOTAL],
                        Long.MAX_VALUE - trips[Trips.MINIMUM],
                        trips[Trips.MAXIMUM],
                        new Histogram(buckets),
                        line)
                : new Loop(location, trips[Trips.ENTRIES], trips[Trips.TOTAL], UNKNOWN, UNKNOWN, null, line);
    }

    public static IndirectCall site(String location, Tally targets, long[] results, int line) {
        return new IndirectCall(
                location,
                targets.total(),
                targets,
                new Specialization(results[0], results[1], results[2], results[3], results[4]),
                line);
    }

    /** A header with the sampling rate, and warnings that Tripcount shows with the run. */
    public static Header header(
            String module, @Nullable String unit, int samplingRate, long samples, List<String> warnings) {
        return header(module, unit, samplingRate, samples, warnings, json -> {});
    }

    /** @param more writes further fields of the metadata */
    public static Header header(
            String module,
            @Nullable String unit,
            int samplingRate,
            long samples,
            List<String> warnings,
            Consumer<JsonGenerator> more) {
        StringWriter metadata = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(ObjectWriteContext.empty(), metadata)) {
            json.writeStartObject().writeNumberProperty("sampling_rate", samplingRate);
            if (!warnings.isEmpty()) {
                json.writeName("warnings").writeArray(warnings.toArray(String[]::new), 0, warnings.size());
            }
            more.accept(json);
            json.writeEndObject();
        }
        return new Header(
                new Measure(Measure.NATIVE, null, unit, Accuracy.EXACT, samplingRate),
                module,
                samples,
                metadata.toString(),
                EnumSet.range(Section.FUNCTIONS, Section.INDIRECT_CALLS));
    }

    /** Writes the file atomically. */
    public static void write(Profile profile, Path file) throws IOException {
        write(file, out -> NativeWriter.write(profile, out));
    }

    /** A name that ends in {@code .gz} asks for gzip. */
    public static void write(Path file, Consumer<OutputStream> content) throws IOException {
        Path target = file.toAbsolutePath();
        Path partial = target.resolveSibling(
                "." + target.getFileName() + "." + ProcessHandle.current().pid() + "." + System.nanoTime());
        Files.createDirectories(requireNonNull(target.getParent()));
        try {
            try (OutputStream plain = Files.newOutputStream(partial, StandardOpenOption.CREATE_NEW);
                    OutputStream out = file.toString().endsWith(".gz") ? new GZIPOutputStream(plain) : plain) {
                content.accept(out);
            }
            Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }
}
