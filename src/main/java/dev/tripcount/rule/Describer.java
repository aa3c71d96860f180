package dev.tripcount.rule;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tripcount.diff.FunctionWeight;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.location.Location;
import dev.tripcount.profile.location.Locations;
import dev.tripcount.profile.text.Words;
import dev.tripcount.rule.Judgement.Change;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gives the culprits of one whole their names, messages and explanations. Figures are left to the reports' tables. */
final class Describer {
    private static final int LONGEST_NAME = 200;
    private static final int MOST_EXPLAINED = 5;

    private final Shifts shifts;
    private final RunPair runs;
    private final Judgement.Scope scope;
    private final @Nullable TestEvidence tests;
    private final Whole whole;
    private final Measure measure;

    Describer(Shifts shifts, RunPair runs, Judgement.Scope scope, @Nullable TestEvidence tests) {
        this.shifts = shifts;
        this.runs = runs;
        this.scope = scope;
        this.tests = tests;
        this.whole = shifts.whole();
        this.measure = shifts.evidence().measure();
    }

    static String name(String name) {
        return Words.shortened(name, LONGEST_NAME);
    }

    /** Such as "at Lexer.java:422 in Lexer.next()", to follow the kind of place. */
    static String place(Profile profile, String spelling) {
        Location location = new Locations(profile).at(spelling);
        if (location.kind() == Location.Kind.FUNCTION || location.line() == 0) {
            return name(location.title());
        }
        return location.function() == null
                ? name(location.position()) + " " + location.where()
                : location.where() + " in " + name(location.function().name());
    }

    /** @param alone the culprits that fail a check whatever the whole does */
    List<Change> rises(List<Culprit> culprits, Predicate<Culprit> alone) {
        Set<String> keys = culprits.stream()
                .flatMap(it -> it.members().limit(1 + MOST_EXPLAINED))
                .map(Shift::key)
                .collect(Collectors.toSet());
        Explainer explainer = runs.linked() && !keys.isEmpty() ? new Explainer(runs, keys) : null;
        Function<String, List<Explanation>> reasons =
                key -> explainer == null || !keys.contains(key) ? List.of() : explainer.explain(key);
        return culprits.stream()
                .map(it -> describe(it, alone.test(it), reasons))
                .toList();
    }

    Change fall(Culprit culprit) {
        return describe(culprit, true, key -> List.of());
    }

    private Change describe(Culprit culprit, boolean alone, Function<String, List<Explanation>> reasons) {
        boolean isWhole = culprit.own().cost().equals(Cost.WHOLE);
        boolean stacks = runs.hasStacks(shifts.evidence());
        List<Change> callees = culprit.callees().stream()
                .map(callee -> change(
                        new Culprit(callee, callee.added(), List.of()),
                        alone
                                && shifts.rules()
                                        .watches(runs.symbol(callee.key()).name()),
                        stacks || isWhole ? List.of() : reasons.apply(callee.key()),
                        List.of(),
                        isWhole || (stacks && !runs.owns(callee.key()))))
                .toList();
        List<Explanation> why = new ArrayList<>(isWhole ? List.of() : reasons.apply(culprit.key()));
        if (tests != null && culprit.added() > 0) {
            inTests(tests, culprit).ifPresent(why::add);
        }
        return change(culprit, alone, why, callees, false);
    }

    private Change change(
            Culprit culprit, boolean alone, List<Explanation> why, List<Change> callees, boolean context) {
        Shift own = culprit.own();
        boolean isWhole = own.cost().equals(Cost.WHOLE);
        // The share of a function that is nearly the whole run hardly moves, however slow it gets.
        Shift tracked = isWhole || shifts.evidence().exact() || own.clears(culprit.sign())
                ? (isWhole ? own : culprit.heaviest())
                : whole.total();
        RiseThresholds listed = shifts.rules().exact();
        double margin = Math.max(
                whole.margin(), Math.max(listed.share() * whole.size(), listed.rise() * Math.abs(culprit.added())));
        FunctionWeight inHead = runs.head().function(own.key());
        // A frame's total includes what it calls, whereas its effect is only what a mute of it takes out.
        double shown = callees.isEmpty() && own.cost().inclusive() ? shifts.added(own.cost()) : culprit.added();
        return new Change(
                own,
                isWhole ? null : runs.symbol(own.key()).name(),
                inHead == null || isWhole ? null : inHead.functionKey(),
                whole.share(shown),
                message(culprit, shown),
                why,
                callees,
                context,
                new Effect(
                        culprit.added(),
                        own.added(),
                        isWhole ? margin : Math.max(margin, tracked.cost().equals(Cost.WHOLE) ? 0 : tracked.least()),
                        alone ? null : whole.rise() - whole.least() * Shift.ROUNDED_DOWN,
                        tracked.cost(),
                        (tracked.before() + tracked.after()) / 2),
                scope);
    }

    private String message(Culprit culprit, double added) {
        Shift own = culprit.own();
        String over = scope.driftSince() == null ? "" : ", in steps too small to fail a commit";
        String effect = effect(whole.share(added));
        if (own.cost().equals(Cost.WHOLE)) {
            return "Many functions together " + effect.replaceFirst("s ", " ") + over + ".";
        }
        String name = name(runs.symbol(own.key()).name());
        Optional<Shift> holder = culprit.callees().stream()
                .filter(callee -> !callee.key().equals(Blame.OTHERS))
                .max(Comparator.comparingDouble(callee -> callee.added() / added))
                .filter(callee -> callee.added() / added > 0.5);
        if (holder.isPresent()
                || own.key().equals(Blame.OTHERS)
                || (!own.cost().inclusive() && own.added() / added < 0.5)) {
            return name + " " + effect + over
                    + holder.map(callee -> ", most of it in "
                                    + name(runs.symbol(callee.key()).name()))
                            .orElse(culprit.callees().isEmpty() ? "" : ", most of it in what it calls")
                    + ".";
        }
        if (scope.tests() != null && requireNonNull(tests).hasSmallCosts() && own.before() == 0) {
            return name + " " + effect + ". Its cost there before was too small to be kept.";
        }
        double after = own.after() * whole.scale();
        String change = own.before() == 0 && runs.base().function(own.key()) == null
                ? "is new, and "
                : runs.head().function(own.key()) == null
                        ? "is gone, which "
                        : Quantity.phrase(measure, own.before(), after) + ", which ";
        return name + " " + change + effect + over + ".";
    }

    private String effect(double share) {
        List<String> some = scope.tests();
        String whole = some == null
                ? (tests == null ? "the program" : "the tests")
                : some.size() == 1 ? "one test" : Words.count(some.size(), "test");
        String about = shifts.evidence().exact() ? "" : "about ";
        if (share >= 1 && this.whole.size() > 0) {
            return "makes " + whole + " " + about + Words.number(Math.round(10 + 10 * share) / 10.0)
                    + " times as costly";
        }
        return (share < 0 ? "takes " : "adds ")
                + about
                + Words.percent(Math.abs(share))
                + (share < 0 ? " off " : " to ")
                + whole;
    }

    private Optional<Explanation> inTests(TestEvidence evidence, Culprit culprit) {
        List<String> risen = evidence.showing(
                culprit.members().map(Shift::key),
                requireNonNullElse(scope.tests(), evidence.common().baseNames().keySet()));
        String named = risen.stream().limit(3).map(TestChange::withoutPackage).collect(Collectors.joining(", "));
        return risen.stream()
                .findFirst()
                .map(most -> new Explanation(
                        Explanation.Kind.TEST,
                        most,
                        "It shows in " + (evidence.hasSmallCosts() && scope.tests() == null ? "at least " : "")
                                + Words.count(risen.size(), "test") + (risen.size() > 3 ? ", most in " : ": ") + named
                                + "."));
    }
}
