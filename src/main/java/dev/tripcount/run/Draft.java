package dev.tripcount.run;

import dev.tripcount.diff.FunctionWeight;
import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.Metric;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Thresholds;
import dev.tripcount.profile.analysis.Footprint;
import dev.tripcount.run.store.ProfileCodec;
import dev.tripcount.run.store.WeightIndex;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * A run's content, worked out and packed beforehand, so that the transaction that stores it is short.
 *
 * @param footprint the estimated bytes that its profile takes on the heap
 */
public record Draft(
        Analysis analysis,
        List<FunctionWeight> weights,
        Receipt receipt,
        List<RunPart> parts,
        List<Metric> metrics,
        Map<String, byte[]> sections,
        WeightIndex.Packed index,
        long footprint) {

    public static Draft of(
            Profile profile,
            Thresholds thresholds,
            Receipt.Remarks remarks,
            List<RunPart> parts,
            List<Metric> metrics) {
        CompletableFuture<Map<String, byte[]>> sections =
                CompletableFuture.supplyAsync(() -> ProfileCodec.encode(profile));
        Analysis analysis = new Analysis(profile, thresholds);
        List<FunctionWeight> weights = FunctionWeight.of(analysis);
        WeightIndex.Packed index = WeightIndex.Packed.of(weights);
        Receipt receipt = Receipt.of(analysis, remarks);
        long footprint = Footprint.of(profile);
        return new Draft(analysis, weights, receipt, parts, metrics, sections.join(), index, footprint);
    }
}
