package dev.tripcount.review.verdict;

import dev.tripcount.production.ProductionShares;
import dev.tripcount.review.Check;
import dev.tripcount.review.measurement.DetailedMeasurement;
import dev.tripcount.review.measurement.MeasurementDetails;
import dev.tripcount.rule.RegressionRules;
import dev.tripcount.rule.Verdict;
import dev.tripcount.run.Run;
import dev.tripcount.run.ShardSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Puts a run's check together. */
final class Checks {
    private Checks() {}

    static Check of(
            Run run, FindingStates.Ruling ruling, DetailedMeasurement measured, Supplier<ProductionShares> production) {
        return measured.details()
                .check(
                        run.id(),
                        ruling.verdict(),
                        ruling.findings(),
                        ruling.rises(),
                        ruling.muted(),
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
        return MeasurementDetails.without(run.createdAt(), List.of(run.id()), rules, why)
                .check(run.id(), verdict, List.of(), List.of(), List.of(), false, UnaryOperator.identity());
    }
}
