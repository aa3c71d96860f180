package dev.tripcount.rule;

import static java.util.Objects.requireNonNull;

import dev.tripcount.diff.CommonTests;
import dev.tripcount.diff.Comparison;
import dev.tripcount.diff.FunctionWeight;
import dev.tripcount.profile.text.Words;
import dev.tripcount.rule.Judgement.Change;
import dev.tripcount.rule.Judgement.Scope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks a head against its baseline. It fails when a whole costs more, beyond its own noise: the workload, the sum of
 * the tests that both commits ran, or one test. Functions only explain that.
 */
public final class Rule {
    /** A drift fails at this many times the rise that fails one commit. */
    private static final double DRIFT = 2;

    private static final int MOST_LISTED = 50;

    private final Evidence evidence;
    private final @Nullable TestEvidence tests;
    private final Profiles profiles;
    private final RegressionRules rules;
    private final RunPair full;

    private final List<Change> findings = new ArrayList<>();
    private final List<Change> rises = new ArrayList<>();
    private final List<Change> improvements = new ArrayList<>();
    private final Map<Cost, Double> lows = new HashMap<>();
    private final List<String> notes = new ArrayList<>();

    private Rule(Evidence evidence, @Nullable TestEvidence tests, Profiles profiles, RegressionRules rules) {
        this.evidence = evidence;
        this.tests = tests;
        this.profiles = profiles;
        this.rules = rules;
        this.full = withHead(evidence.runs() - 1);
    }

    /**
     * @param tests null unless the runs have tests, whose sum is then the evidence
     * @param onMain only main is searched for a drift
     */
    public static Judgement judge(
            Evidence evidence, @Nullable TestEvidence tests, Profiles profiles, RegressionRules rules, boolean onMain) {
        return new Rule(evidence, tests, profiles, rules).judge(onMain);
    }

    private RunPair withHead(int baselineRun) {
        Comparison both = profiles.withHead(baselineRun);
        CommonTests common = CommonTests.of(
                both.base().analysis().profile().tests(),
                both.head().analysis().profile().tests());
        return new RunPair(both, rules, common.areAll());
    }

    private RunPair narrowedTo(CommonTests some) {
        return profiles.narrowedTo(some)
                .map(both -> new RunPair(both, rules, true))
                .orElseGet(this::unlinked);
    }

    private RunPair unlinked() {
        return new RunPair(profiles.withHead(evidence.runs() - 1), rules, false);
    }

    private Judgement judge(boolean onMain) {
        Whole measured = Whole.of(evidence, full, rules.failAbove());
        Map<String, Double> excused = Extractions.in(evidence, full, measured.changed());
        Whole whole = measured.less(excused(evidence, excused));
        if (measured.fails() && !whole.fails()) {
            notes.add("The rise is the bare cost of calling functions that were extracted, which a compiler removes.");
        }
        List<TestChange> changes = tests == null ? List.of() : tests.changes();
        if (tests == null) {
            judgeAll(whole, excused);
        } else {
            WarmUps warmUps = new WarmUps(full.base().profile(), full.head().profile(), tests.common(), changes);
            Map<String, Double> inSum = warmUps.ownCaches(evidence, full);
            Map<String, Double> inTests = warmUps.ownCaches(tests, full);
            if (!inTests.isEmpty()) {
                notes.add(
                        Words.count(inTests.size(), "function costs", "functions cost")
                                + " more in some tests, and the whole run no more, as a cache does when the tests run in another order.");
            }
            whole = whole.less(excused(evidence, inSum));
            if (whole.fails() && !whole.less(warmUps.takenOver()).fails()) {
                whole = whole.less(warmUps.takenOver());
                notes.add("The rise may be the first use of a library, since the tests ran in another order.");
            }
            judgeAll(whole, both(excused, inSum));
            judgeEach(tests, warmUps.notMoved(tests, notes), both(excused, inTests));
        }
        if (onMain && !whole.fails() && whole.rise() >= 0) {
            drift();
        }
        boolean mayBeTests = !findings.isEmpty() && excuseChangedTests();
        List<Advisory> advisories = Advisories.listed(full, rules, notes);
        Doubts doubts = new Doubts(evidence, tests, whole, full, profiles, rules);
        notes.addAll(doubts.notes());
        Shift total = whole.total();
        return new Judgement(
                new Total(
                        total.before(),
                        total.after(),
                        total.before() == 0 ? null : measured.share(measured.rise()),
                        total.before() == 0 || !Double.isFinite(measured.margin())
                                ? null
                                : measured.share(measured.margin()),
                        tests == null ? null : tests.common().baseNames().size(),
                        tests == null
                                ? null
                                : (int) changes.stream()
                                        .filter(it -> it.added() > 0 && it.isNotable())
                                        .count()),
                TestEvidence.listed(changes),
                findings,
                rises.stream()
                        .filter(rise -> !isNamed(findings, rise.shift().key()))
                        .toList(),
                improvements,
                advisories,
                lows,
                notes,
                doubts.conclusive() && !mayBeTests,
                doubts.smallestVisible());
    }

    /** Moves the findings to the rises, and says so, if they may be only the commit's tests. */
    private boolean excuseChangedTests() {
        ChangedTests changed = new ChangedTests(profiles, full, tests != null);
        if (!changed.areAny()) {
            return false;
        }
        boolean onChangedLines = changed.isOnChangedLines(Stream.concat(findings.stream(), rises.stream()));
        notes.add(changed.note(onChangedLines));
        if (!onChangedLines) {
            rises.addAll(0, findings);
            findings.clear();
        }
        return !onChangedLines;
    }

    private static Map<String, Double> both(Map<String, Double> one, Map<String, Double> other) {
        Map<String, Double> both = new HashMap<>(one);
        both.putAll(other);
        return both;
    }

    private static double excused(Evidence in, Map<String, Double> parts) {
        return parts.entrySet().stream()
                .mapToDouble(part -> in.after(Cost.self(part.getKey())) * part.getValue())
                .sum();
    }

    private void judgeAll(Whole whole, Map<String, Double> excused) {
        // Narrowing a run to its shared tests is slow, and only worth it to explain a failure.
        RunPair runs = tests != null && !full.linked() && whole.fails() ? narrowedTo(tests.common()) : full;
        Shifts shifts = new Shifts(evidence, rules, whole);
        Blame blame = new Blame(shifts, runs, excused);
        Describer describer = new Describer(shifts, runs, Scope.ALL, tests);
        List<Culprit> failing = whole.fails() ? blame.findings(tests != null) : List.of();
        List<Culprit> watched = blame.watched(failing);
        List<Culprit> named =
                Stream.concat(failing.stream(), watched.stream()).distinct().toList();
        findings.addAll(describer.rises(named, watched::contains));
        rises.addAll(describer.rises(
                blame.listed(1).stream()
                        .filter(it -> !isNamed(findings, it.key()))
                        .limit(MOST_LISTED)
                        .toList(),
                it -> true));
        List<Culprit> fallen = blame.listed(-1).stream()
                .filter(it -> !wentToCallee(it, runs))
                .limit(MOST_LISTED)
                .toList();
        if (fallen.isEmpty() && -whole.rise() >= whole.least()) {
            fallen = List.of(blame.ofWhole(whole.rise(), List.of()));
        }
        fallen.forEach(it -> improvements.add(describer.fall(it)));
        Stream.concat(named.stream(), fallen.stream()).forEach(it -> noteLows(evidence, it));
    }

    /** A library's work is charged to the nearest method, so a new method in between takes it over, and saves nothing. */
    private boolean wentToCallee(Culprit fall, RunPair runs) {
        FunctionWeight was = runs.base().function(fall.key());
        FunctionWeight now = runs.head().function(fall.key());
        return tests != null
                && runs.linked()
                && was != null
                && now != null
                && total(runs.head(), now) >= 0
                && total(runs.head(), now) - total(runs.base(), was) > fall.added() / 2;
    }

    private static double total(CallRelations run, FunctionWeight function) {
        return (double) requireNonNull(run.profile().function(function.functionKey()))
                        .totalCost()
                / run.work();
    }

    private static boolean isNamed(List<Change> changes, String key) {
        return changes.stream()
                .flatMap(top -> Stream.concat(Stream.of(top), top.callees().stream()))
                .anyMatch(it -> it.shift().key().equals(key));
    }

    private void noteLows(Evidence in, Culprit culprit) {
        lows.put(Cost.WHOLE, Math.min(evidence.newest(Cost.WHOLE), evidence.after(Cost.WHOLE)));
        Stream.concat(Stream.of(culprit.heaviest()), culprit.members().filter(it -> it.clears(culprit.sign())))
                .map(Shift::cost)
                .forEach(cost -> lows.merge(cost, Math.min(in.newest(cost), in.after(cost)), Math::min));
    }

    /** The tests that fail by themselves are explained together, as a whole of their own. So are those that fell as far. */
    private void judgeEach(TestEvidence each, List<TestChange> changes, Map<String, Double> excused) {
        for (int sign : new int[] {1, -1}) {
            List<TestChange> moved = changes.stream()
                    .filter(it -> sign * it.added() >= each.least(it))
                    .filter(it -> sign < 0 || it.added() - each.costIn(it.name(), excused) >= each.least(it))
                    .toList();
            List<String> names = moved.stream().map(TestChange::name).toList();
            Evidence some = names.isEmpty() ? null : each.sum(names);
            if (some == null) {
                continue;
            }
            Whole whole = Whole.counted(some, 0)
                    .less(excused(some, excused))
                    .failingFrom(moved.stream().mapToDouble(each::least).min().orElseThrow());
            RunPair runs = sign > 0 ? narrowedTo(each.common().only(names)) : unlinked();
            Shifts shifts = new Shifts(some, rules, whole);
            Blame blame = new Blame(shifts, runs, excused);
            Describer describer = new Describer(shifts, runs, new Scope(names, null), each);
            List<Culprit> culprits = sign > 0
                    ? blame.findings(true)
                    : blame.listed(-1).stream()
                            .filter(it -> -it.added() >= whole.least() / 2)
                            .toList();

            if (sign > 0) {
                describer.rises(culprits, it -> false).forEach(this::addFromTests);
            } else {
                culprits.forEach(it -> noteLows(some, it));
                culprits.stream()
                        .filter(it -> !isNamed(improvements, it.key()))
                        .forEach(it -> improvements.add(describer.fall(it)));
            }
        }
    }

    /** A cause that the sum has named is not named twice, but it now fails whatever becomes of the sum. */
    private void addFromTests(Change change) {
        for (int i = 0; i < findings.size(); i++) {
            Change named = findings.get(i);
            if (named.scope().equals(Scope.ALL)
                    && (isNamed(List.of(named), change.shift().key())
                            || isNamed(List.of(change), named.shift().key()))) {
                findings.set(i, named.failingAlone());
                return;
            }
        }
        findings.add(change);
    }

    /** The same check, against the level from which main has climbed in small steps. */
    private void drift() {
        OptionalInt foot = Slopes.foot(evidence, full, rules.failAbove());
        if (foot.isEmpty()) {
            return;
        }
        Evidence since = new Evidence(evidence, foot.getAsInt());
        Whole whole = Whole.of(since, full, DRIFT * rules.failAbove());
        // The noise of the whole history counts, and not only that of the runs before the slope.
        if (whole.fails()
                && whole.rise() > (evidence.exact() ? evidence.noise().barOfTotal(evidence.level(Cost.WHOLE)) : 0)) {
            RunPair runs = withHead(foot.getAsInt() - 1);
            Shifts shifts = new Shifts(since, rules, whole);
            Culprit culprit = new Blame(shifts, runs, Map.of()).one();
            findings.addAll(new Describer(shifts, runs, new Scope(null, foot.getAsInt()), null)
                    .rises(List.of(culprit), it -> false));
        }
    }
}
