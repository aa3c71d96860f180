package dev.tripcount.rule;

import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.text.Words;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a check could not have seen. A pass is only given without any such doubt. */
final class Doubts {
    private final List<String> notes = new ArrayList<>();
    private boolean conclusive = true;
    private @Nullable Double smallestVisible;

    Doubts(
            Evidence evidence,
            @Nullable TestEvidence tests,
            Whole whole,
            RunPair runs,
            Profiles profiles,
            RegressionRules rules) {
        if (tests != null) {
            notes.addAll(tests.common().notes());
            conclusive = !tests.common().baseNames().isEmpty();
            unseenCode(tests, runs, profiles, rules);
        }
        undeclaredRate(runs);
        Shift total = whole.total();
        if (!evidence.exact()) {
            estimates(evidence, whole, runs, rules.inconclusiveAbove());
        } else if (!whole.fails() && whole.margin() > Math.max(whole.least() / 2, rules.failAbove() * total.before())) {
            conclusive &= whole.margin() <= rules.inconclusiveAbove() * total.before();
            notes.add(
                    "These counts vary by about " + Words.percent(whole.share(total.noise()))
                            + " from run to run, so a rise of under " + Words.percent(whole.share(whole.least()))
                            + " could not have been seen. Seed what is random, and keep the clock and threads out of the workload.");
        }
    }

    private void estimates(Evidence evidence, Whole whole, RunPair runs, double wanted) {
        Shift total = whole.total();
        if (total.before() == 0 || total.after() == 0) {
            smallestVisible = 1.0;
            doubt((total.after() == 0 ? "This run" : "The baseline")
                    + " recorded nothing, so no change could have been seen.");
            return;
        }
        Sensitivity sensitivity = new Sensitivity(evidence, runs);
        smallestVisible = sensitivity.smallestVisible();
        conclusive &= smallestVisible <= wanted;
        // A rise that main's last two runs have too is not this commit's.
        double[] history = evidence.history(Cost.WHOLE);
        double lately = Math.min(history[history.length - 1], history[Math.max(0, history.length - 2)]);
        double unexplained =
                total.after() / Math.max(total.before(), lately) / Math.max(1, whole.fails() ? whole.scale() : 1) - 1;
        if (unexplained > wanted) {
            doubt("The measured total rose by " + Words.percent(total.added())
                    + (whole.fails() ? ", which is more than the findings account for" : "")
                    + (evidence.noise().timed() ? ". That may be a slower machine" : ". That may be noise")
                    + ", or a slowdown of everything. Run it again to tell.");
        }
        notes.add(sensitivity.note(wanted));
    }

    /** Without sources, a function counts as changed if each call of it costs more. */
    private void unseenCode(TestEvidence tests, RunPair runs, Profiles profiles, RegressionRules rules) {
        List<String> unseen = tests.onlyInEditedTests()
                .filter(function -> profiles.isEdited(function).orElseGet(() -> {
                    FunctionCounts was = runs.base().profile().function(function.key());
                    double more = was == null
                            ? 0
                            : cost(function) - cost(was) * (double) function.calls() / (double) was.calls();
                    return more
                            > Math.max(rules.exact().rise() * cost(function), (double)
                                    Quantity.of(runs.head().profile().measure()).floor());
                }))
                .map(function -> Describer.name(function.name()))
                .limit(3)
                .toList();
        if (!unseen.isEmpty()) {
            doubt("Changed code ran only in tests that were edited too, so a slowdown there could not have been seen: "
                    + String.join(", ", unseen) + ".");
        }
    }

    /** With its callees, where that is known. */
    private static double cost(FunctionCounts function) {
        return (double) Math.max(function.totalCost(), function.selfCost());
    }

    private void undeclaredRate(RunPair runs) {
        double before = (double) runs.base().profile().header().totalSamples()
                / runs.base().work();
        double after = (double) runs.head().profile().header().totalSamples()
                / runs.head().work();
        if (before > 0 && after > 0 && Math.max(before, after) >= 10 * Math.min(before, after)) {
            notes.add("total_samples changed tenfold or more, from " + Words.number(before) + " to "
                    + Words.number(after) + ". If the collector's rate changed, say so with sampling_rate.");
        }
    }

    private void doubt(String why) {
        conclusive = false;
        notes.add(why);
    }

    List<String> notes() {
        return notes;
    }

    boolean conclusive() {
        return conclusive;
    }

    @Nullable
    Double smallestVisible() {
        return smallestVisible;
    }
}
