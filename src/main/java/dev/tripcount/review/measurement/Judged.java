package dev.tripcount.review.measurement;

import dev.tripcount.review.Finding;
import dev.tripcount.rule.Judgement;
import dev.tripcount.rule.RegressionRules;
import dev.tripcount.rule.Verdict;
import dev.tripcount.storage.Ids;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Turns what the rule says into findings and details. */
record Judged(
        Judgement judgement,
        RegressionRules rules,
        Finding.Source source,
        Function<Judgement.Change, Finding.Source> sourceOf) {

    /** The verdict if nothing rose. */
    Verdict outcome() {
        return judgement.conclusive() ? Verdict.PASS : Verdict.INCONCLUSIVE;
    }

    List<Finding> findings() {
        return Stream.concat(
                        found(judgement.findings()).stream(),
                        judgement.advisories().stream()
                                .filter(rules::fails)
                                .map(advisory -> Finding.of(advisory, source)))
                .toList();
    }

    MeasurementDetails details(List<String> repeats, List<String> baseline, List<String> notes) {
        return new MeasurementDetails(
                Ids.now(),
                repeats,
                baseline,
                rules,
                judgement.total(),
                judgement.tests(),
                found(judgement.rises()),
                found(judgement.improvements()),
                judgement.advisories().stream().filter(it -> !rules.fails(it)).toList(),
                notes,
                judgement.smallestVisible());
    }

    private List<Finding> found(List<Judgement.Change> changes) {
        return changes.stream()
                .map(change -> Finding.of(change, sourceOf.apply(change)))
                .toList();
    }
}
