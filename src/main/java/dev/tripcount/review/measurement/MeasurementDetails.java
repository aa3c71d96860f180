package dev.tripcount.review.measurement;

import dev.tripcount.review.Check;
import dev.tripcount.review.Finding;
import dev.tripcount.rule.Advisory;
import dev.tripcount.rule.RegressionRules;
import dev.tripcount.rule.TestChange;
import dev.tripcount.rule.Total;
import dev.tripcount.rule.Verdict;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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

    /**
     * An advisory that fails the check is a finding, so it is not also listed as an advisory or an explanation.
     *
     * @param minor the measured findings that fail nothing, which join the rises
     */
    public Check check(
            String run,
            Verdict verdict,
            List<Finding> findings,
            List<Finding> minor,
            List<Finding> muted,
            boolean conclusive,
            UnaryOperator<List<Finding>> ranked) {
        Set<String> failing = Stream.concat(findings.stream(), muted.stream())
                .filter(finding -> finding.kind() == Finding.Kind.ADVISORY)
                .map(Finding::message)
                .collect(Collectors.toSet());
        return new Check(
                run,
                verdict,
                checkedAt,
                runs,
                baselineRuns,
                thresholds,
                total,
                tests,
                ranked.apply(findings.stream()
                        .map(finding -> finding.withoutReasons(failing))
                        .toList()),
                ranked.apply(Stream.concat(minor.stream(), rises.stream()).toList()),
                muted,
                improvements,
                advisories.stream()
                        .filter(advisory -> !failing.contains(advisory.message()))
                        .toList(),
                notes,
                smallestVisible,
                conclusive);
    }
}
