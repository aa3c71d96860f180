package dev.tripcount.format;

import static java.util.Objects.requireNonNull;

import dev.tripcount.format.columns.ProfileCodec;
import dev.tripcount.profile.Metric;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.merge.Merge;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Adds up several files, in the metrics that all of them have. It holds one sum unpacked, and the other metrics packed. */
public final class ReadingSum {
    private final ReadContext context;
    private final Map<Metric, List<Supplier<Profile>>> others = new HashMap<>();
    private List<Metric> metrics = List.of();
    private @Nullable Profile sum;
    private @Nullable Reading last;
    private long packedBytes;

    public ReadingSum(ReadContext context) {
        this.context = context;
    }

    public void add(IOSupplier<Reading> file) throws IOException {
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
    public Optional<Reading> result() {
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
