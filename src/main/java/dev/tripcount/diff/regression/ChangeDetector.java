package dev.tripcount.diff.regression;

import dev.tripcount.diff.Comparison;
import dev.tripcount.diff.Shapes;
import dev.tripcount.diff.regression.DetectedChanges.Change;
import dev.tripcount.diff.regression.DetectedChanges.SlowRise;
import dev.tripcount.diff.regression.RiseAttribution.Culprit;
import dev.tripcount.diff.source.Edits;
import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Takes the cost changes that exceed the thresholds, drops cost that only moved, and groups and explains the rest. */
final class ChangeDetector {
    private static final int MOST_LISTED = 50;
    /** Far above the usual limit, since a mute may exclude any failing advisory from the verdict. */
    private static final int MOST_FAILING = 5_000;

    private final Evidence evidence;
    private final RegressionRules rules;
    private final CostChanges shifts;
    private final CallRelations base;
    private final CallRelations head;
    private final Shapes shapes;
    private final CompletableFuture<Advisories> advised;
    private final FindingMessages words;
    private final List<String> notes = new ArrayList<>();

    ChangeDetector(Evidence evidence, RegressionRules rules, Comparison.Side base, Comparison.Side head, Edits edits) {
        this.evidence = evidence;
        this.rules = rules;
        CallRelations headRelations = new CallRelations(head);
        Comparison comparison = new Comparison(base, head, edits);
        // Sites and weights are independent, and each is slow in a large run, so compare them in parallel.
        CompletableFuture<Shapes> matching =
                CompletableFuture.supplyAsync(() -> comparison.shapes(Shapes.Sensitivity.ANY));
        this.advised = matching.thenApplyAsync(matched -> new Advisories(headRelations, matched));
        this.shifts = new CostChanges(evidence, rules);
        this.base = new CallRelations(base);
        this.head = headRelations;
        this.shapes = matching.join();
        this.words = new FindingMessages(evidence, head.analysis().profile().measure());
    }

    DetectedChanges judge(DetectedChanges.Circumstances circumstances) {
        boolean exact = evidence.accuracy() == Accuracy.EXACT;
        boolean byTotals = !exact && evidence.knows(Cost.total("")) && !head.counted();
        OwnCode own = byTotals ? new OwnCode(head, rules.ownCode()) : null;
        Rises rises =
                own == null ? Rises.bySelfCost(shifts, base, head, shapes) : Rises.byTotalCost(shifts, base, head, own);
        Predicate<Cost> suspects = own == null ? cost -> !cost.inclusive() : own.suspects(shifts);
        ChangeDescriber describer = new ChangeDescriber(
                base,
                head,
                shapes,
                words,
                Stream.concat(
                                rises.culprits().stream().map(Culprit::rise),
                                rises.culprits().stream().flatMap(it -> byTotals ? Stream.of() : it.callees().stream()))
                        .map(CostChange::key));

        rises.moved().entrySet().stream()
                .limit(MOST_LISTED)
                .forEach(move -> notes.add(words.moved(
                        describer.name(move.getKey()),
                        move.getValue().stream().map(describer::name).toList())));
        List<Change> regressions = rises.culprits().stream()
                .map(culprit -> describer.rise(
                        culprit.function(),
                        culprit.rise(),
                        culprit.callees().stream()
                                .map(callee -> describer.plain(
                                        callee, own != null && !(callee.clears() && own.has(callee.key()))))
                                .toList()))
                .collect(Collectors.toList());
        List<Change> improvements = rises.falls().stream()
                .limit(MOST_LISTED)
                .map(fall -> describer.plain(fall, false))
                .collect(Collectors.toList());
        judgeTotal(regressions, improvements, rises.accountedFor(), circumstances.workGiven());
        noteRateChange();
        List<SlowRise> drifts = circumstances.onMain() ? drifts(suspects, regressions, describer) : List.of();
        if (exact) {
            return new DetectedChanges(regressions, drifts, improvements, advisories(), notes, true, null);
        }
        Sensitivity sensitivity = new Sensitivity(shifts, suspects, head);
        notes.add(words.doubt(sensitivity, rules.inconclusiveAbove()));
        return new DetectedChanges(
                regressions,
                drifts,
                improvements,
                advisories(),
                notes,
                sensitivity.sees(rules.inconclusiveAbove()),
                sensitivity.smallestVisible());
    }

    private List<SlowRise> drifts(Predicate<Cost> suspects, List<Change> regressions, ChangeDescriber describer) {
        Set<String> blamed = regressions.stream()
                .flatMap(top -> Stream.concat(Stream.of(top), top.callees().stream()))
                .map(change -> change.shift().key())
                .collect(Collectors.toSet());
        return (evidence.accuracy() == Accuracy.EXACT
                        ? DriftSearch.ofCounts(shifts)
                        : DriftSearch.ofShares(shifts, suspects, head))
                .stream()
                        .filter(drift -> !blamed.contains(drift.shift().key()))
                        .map(drift -> new SlowRise(
                                describer.drift(drift, evidence.runs() + 1 - drift.began()), drift.began()))
                        .toList();
    }

    private void judgeTotal(
            List<Change> regressions, List<Change> improvements, double accountedFor, boolean workGiven) {
        CostChange total = shifts.total();
        Change change = new Change(total, null, null, words.total(total, shifts.ratio()), List.of(), List.of(), false);
        if (shifts.totalRegressed(accountedFor, workGiven)) {
            regressions.add(0, change);
        } else if (evidence.accuracy() != Accuracy.EXACT
                && Math.abs(total.share()) > rules.sampled().rise()) {
            notes.add(words.sampledTotal(total));
        } else if (evidence.accuracy() == Accuracy.EXACT && improvements.isEmpty() && -total.change() > total.least()) {
            improvements.add(change);
        }
    }

    private void noteRateChange() {
        double before = (double) base.profile().header().totalSamples() / base.work();
        double after = (double) head.profile().header().totalSamples() / head.work();
        if (before > 0 && after > 0 && Math.max(before, after) >= 10 * Math.min(before, after)) {
            notes.add("total_samples changed tenfold or more, from " + Words.number(before) + " to "
                    + Words.number(after) + ". If the collector's rate changed, say so with sampling_rate.");
        }
    }

    private List<Advisory> advisories() {
        Advisories advisories = advised.join();
        Stream<Advisory> failing = rules.failingAdvisories().isEmpty()
                ? Stream.empty()
                : advisories.heaviestFirst().filter(rules::fails).limit(MOST_FAILING);
        List<Advisory> listed = Stream.concat(
                        failing,
                        advisories
                                .heaviestFirst()
                                .filter(it -> !rules.fails(it))
                                .limit(MOST_LISTED))
                .toList();
        if (advisories.size() > listed.size()) {
            notes.add("Only the heaviest " + listed.size() + " of " + Words.count(advisories.size())
                    + " advisories are listed.");
        }
        return listed;
    }
}
