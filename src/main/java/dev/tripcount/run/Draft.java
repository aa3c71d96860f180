package dev.tripcount.run;

import dev.tripcount.diff.FunctionWeight;
import dev.tripcount.profile.Analysis;
import dev.tripcount.run.store.ProfileCodec;
import dev.tripcount.run.store.WeightIndex;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** A run's content, worked out and packed beforehand, so that the transaction that stores it is short. */
public record Draft(
        Analysis analysis,
        Receipt receipt,
        List<RunPart> parts,
        Map<String, byte[]> sections,
        WeightIndex.Packed weights) {
    public static Draft of(Analysis analysis, Receipt receipt, List<RunPart> parts) {
        CompletableFuture<Map<String, byte[]>> sections =
                CompletableFuture.supplyAsync(() -> ProfileCodec.encode(analysis.profile()));
        WeightIndex.Packed weights = WeightIndex.Packed.of(FunctionWeight.of(analysis));
        return new Draft(analysis, receipt, parts, sections.join(), weights);
    }
}
