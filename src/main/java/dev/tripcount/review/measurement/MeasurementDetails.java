package dev.tripcount.review.measurement;

import dev.tripcount.diff.regression.Advisory;
import dev.tripcount.diff.regression.RegressionRules;
import dev.tripcount.review.Finding;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parts of a measurement that only its own check shows. Stored as JSON, so fields may only be added. */
public record MeasurementDetails(
        Instant checkedAt,
        List<String> runs,
        List<String> baselineRuns,
        RegressionRules thresholds,
        List<Finding> improvements,
        List<Advisory> advisories,
        List<String> notes,
        @Nullable Double smallestVisible) {

    /** For runs that were not compared with a baseline. */
    public static MeasurementDetails without(Instant checkedAt, List<String> runs, RegressionRules rules, String why) {
        return new MeasurementDetails(checkedAt, runs, List.of(), rules, List.of(), List.of(), List.of(why), null);
    }
}
