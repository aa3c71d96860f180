package dev.tripcount.review.verdict;

import dev.tripcount.production.ProductionShares;
import dev.tripcount.review.Check;
import dev.tripcount.review.Finding;
import dev.tripcount.review.measurement.DetailedMeasurement;
import dev.tripcount.review.measurement.MeasurementDetails;
import dev.tripcount.rule.Advisory;
import dev.tripcount.rule.RegressionRules;
import dev.tripcount.rule.Verdict;
import dev.tripcount.run.Run;
import dev.tripcount.run.ShardSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts a run's check together. */
final class Checks {
    private Checks() {}

    static Check of(
            Run run, FindingStates.Ruling ruling, DetailedMeasurement measured, Supplier<ProductionShares> production) {
        return of(
                run,
                ruling,
                measured.details(),
                measured.measurement().outcome() == Verdict.PASS,
                findings -> findings.isEmpty()
                        ? findings
                        : new InProduction(production.get(), run.measure()).ranked(findings));
    }

    /** @param failure why the last try to measure it failed */
    static Check pending(Run run, RegressionRules rules, Optional<String> failure) {
        return without(
                run,
                Verdict.PENDING,
                rules,
                failure.map(cause -> "The check failed, and will be tried again. " + cause)
                        .orElse("The run is still being checked."));
    }

    static Check unjudged(Run run, RegressionRules rules) {
        ShardSet shards = run.shards();
        if (!run.stored()) {
            return without(
                    run,
                    Verdict.NO_BASELINE,
                    rules,
                    "The metric " + run.metricName()
                            + " of this run is not checked. Upload with metric=all, or with that metric.");
        }
        return without(
                run,
                Verdict.unjudged(run.apart()),
                rules,
                shards == null
                        ? (run.merged() ? "A merged run" : "A profile from production")
                                + " is not judged, and is never a baseline."
                        : "There is no verdict until all " + shards.count() + " shards are in. Missing: "
                                + shards.missing().stream().map(String::valueOf).collect(Collectors.joining(", "))
                                + ".");
    }

    private static Check without(Run run, Verdict verdict, RegressionRules rules, String why) {
        return of(
                run,
                new FindingStates.Ruling(verdict),
                MeasurementDetails.without(run.createdAt(), List.of(run.id()), rules, why),
                false,
                UnaryOperator.identity());
    }

    /** An advisory that fails the check is a finding, so it is not also listed as an advisory or an explanation. */
    private static Check of(
            Run run,
            FindingStates.Ruling ruling,
            MeasurementDetails details,
            boolean conclusive,
            UnaryOperator<List<Finding>> ranked) {
        Set<String> failing = Stream.concat(ruling.findings().stream(), ruling.muted().stream())
                .filter(finding -> finding.kind() == Finding.Kind.ADVISORY)
                .map(Finding::message)
                .collect(Collectors.toSet());
        List<Advisory> advisories = details.advisories().stream()
                .filter(advisory -> !failing.contains(advisory.message()))
                .toList();
        return new Check(
                run.id(),
                ruling.verdict(),
                details.checkedAt(),
                details.runs(),
                details.baselineRuns(),
                details.thresholds(),
                details.total(),
                details.tests(),
                ranked.apply(ruling.findings().stream()
                        .map(finding -> finding.withoutReasons(failing))
                        .toList()),
                ranked.apply(Stream.concat(ruling.rises().stream(), details.rises().stream())
                        .toList()),
                ruling.muted(),
                details.improvements(),
                advisories,
                details.notes(),
                details.smallestVisible(),
                conclusive);
    }
}
