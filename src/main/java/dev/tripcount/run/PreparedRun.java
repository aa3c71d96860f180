package dev.tripcount.run;

import dev.tripcount.diff.FunctionWeight;
import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.Metric;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Thresholds;
import dev.tripcount.profile.analysis.Footprint;
import dev.tripcount.storage.blob.Blob;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.springframework.util.function.SingletonSupplier;

/**
 * A run's content, worked out and packed beforehand, so that the transaction that stores it is short.
 *
 * @param heaviest the weights that get rows, by their functions' hashes
 * @param footprint the estimated bytes that its profile takes on the heap
 */
public record PreparedRun(
        Analysis analysis,
        Supplier<List<FunctionWeight>> weights,
        Receipt receipt,
        List<RunPart> parts,
        List<Metric> metrics,
        Map<String, Blob> sections,
        Map<Long, Long> heaviest,
        long footprint) {

    /** One with nothing to store but its receipt: the sum of only some shards. */
    public static PreparedRun unpacked(
            Profile profile,
            Thresholds thresholds,
            Receipt.Remarks remarks,
            List<RunPart> parts,
            List<Metric> metrics) {
        Analysis analysis = new Analysis(profile, thresholds);
        return new PreparedRun(
                analysis,
                SingletonSupplier.of(() -> FunctionWeight.of(analysis)),
                Receipt.of(analysis, remarks),
                parts,
                metrics,
                Map.of(),
                Map.of(),
                Footprint.of(profile));
    }
}
