package dev.tripcount.review.measurement;

import dev.tripcount.review.Finding;
import dev.tripcount.rule.Advisory;
import dev.tripcount.rule.RegressionRules;
import dev.tripcount.rule.TestChange;
import dev.tripcount.rule.Total;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parts of a measurement that only its own check shows. Stored as JSON, so fields may only be added. */
public record MeasurementDetails(
        Instant checkedAt,
        List<String> runs,
        List<String> baselineRuns,
        RegressionRules thresholds,
        @Nullable Total total,
        List<TestChange> tests,
        List<Finding> rises,
        List<Finding> improvements,
        List<Advisory> advisories,
        List<String> notes,
        @Nullable Double smallestVisible) {

    /** For runs that were not compared with a baseline. */
    public static MeasurementDetails without(Instant checkedAt, List<String> runs, RegressionRules rules, String why) {
        return new MeasurementDetails(
                checkedAt,
                runs,
                List.of(),
                rules,
                null,
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(why),
                null);
    }
}
