package dev.tripcount.format;

import static java.util.Objects.requireNonNull;

import dev.tripcount.format.columns.ProfileCodec;
import dev.tripcount.profile.Metric;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.merge.Merge;
import dev.tripcount.profile.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Adds up several files, in the metrics that all of them have. It holds one sum unpacked, and the other metrics packed. */
public final class ReadingSum {
    private final ReadContext context;
    private final Map<Metric, List<Supplier<Profile>>> others = new HashMap<>();
    private final Map<String, String> namesByChecksum = new HashMap<>();
    private List<Metric> metrics = List.of();
    private @Nullable Profile sum;
    private @Nullable Reading last;
    private long packedBytes;

    ReadingSum(ReadContext context) {
        this.context = context;
    }

    /** Reads some profiles, with any source maps among them, and adds them up once each has been adjusted. */
    public static Reading of(List<NamedFile> files, ReadContext context, UnaryOperator<Profile> adjust)
            throws IOException {
        ReadingSum sum = new ReadingSum(context);
        List<NamedFile> profiles = new ArrayList<>();
        for (NamedFile file : files) {
            if (files.size() == 1 || !Formats.takeSourceMap(file.path(), file.name(), context)) {
                profiles.add(file);
            }
        }
        for (NamedFile file : profiles) {
            if (profiles.size() > 1) {
                sum.warnIfRepeated(file.name(), file.path());
            }
            try {
                sum.add(() -> Formats.read(file.path(), file.name(), context).map(adjust));
            } catch (ProfileException refused) {
                throw files.size() == 1 ? refused : refused.in(file.name());
            }
        }
        return sum.result()
                .orElseThrow(() -> new ProfileException("These files are all source maps. Send the profile with them."))
                .map(TestTable::unlessOnlyLabelled);
    }

    void warnIfRepeated(String name, Path file) throws IOException {
        String first = namesByChecksum.putIfAbsent(
                Files.size(file) + " "
                        + FileUtils.checksum(file.toFile(), new CRC32C()).getValue(),
                name);
        if (first != null) {
            context.warn((first.equals(name)
                            ? Words.quoted(name) + " was given twice"
                            : Words.quoted(first) + " and " + Words.quoted(name) + " have the same content")
                    + ", and both were counted.");
        }
    }

    void add(IOSupplier<Reading> file) throws IOException {
        if (sum != null) {
            packLast();
            context.keepOnly(sum);
            context.use(packedBytes);
        }
        Reading next = file.get();
        if (sum != null && !Set.copyOf(metrics).equals(Set.copyOf(next.metrics()))) {
            context.skip("Metrics that only some of the files have.");
        }
        metrics = sum == null
                ? next.metrics()
                : next.metrics().stream().filter(metrics::contains).toList();
        sum = sum == null ? next.chosen() : Merge.of(sum, next.chosen());
        last = next;
    }

    private void packLast() {
        Reading file = last;
        last = null;
        for (Metric metric : file == null ? List.<Metric>of() : file.otherMetrics()) {
            if (metrics.contains(metric)) {
                others.computeIfAbsent(metric, added -> new ArrayList<>()).add(packed(requireNonNull(file), metric));
            }
        }
    }

    /** A fault in one metric shows only when that metric is wanted. */
    private Supplier<Profile> packed(Reading file, Metric metric) {
        try {
            Map<String, byte[]> blobs = ProfileCodec.encode(file.other().apply(metric));
            packedBytes +=
                    blobs.values().stream().mapToLong(blob -> blob.length).sum();
            return () -> ProfileCodec.decode(blobs);
        } catch (ProfileException refused) {
            return () -> {
                throw refused;
            };
        }
    }

    /** Empty if no file was added. */
    Optional<Reading> result() {
        Reading file = last;
        return Optional.ofNullable(sum)
                .map(chosen -> new Reading(
                        metrics,
                        chosen,
                        metric -> Stream.concat(
                                        others.getOrDefault(metric, List.of()).stream()
                                                .map(Supplier::get),
                                        Stream.ofNullable(file)
                                                .map(it -> it.other().apply(metric)))
                                .reduce(Merge::of)
                                .orElseThrow()));
    }
}
