package dev.tripcount.run;

import dev.tripcount.profile.Analysis;
import dev.tripcount.run.store.ProfileCodec;
import java.util.List;
import java.util.Map;

/** A run's content, worked out and packed beforehand, so that the transaction that stores it is short. */
public record Draft(Analysis analysis, Receipt receipt, List<RunPart> parts, Map<String, byte[]> sections) {
    public static Draft of(Analysis analysis, Receipt receipt, List<RunPart> parts) {
        return new Draft(analysis, receipt, parts, ProfileCodec.encode(analysis.profile()));
    }
}
