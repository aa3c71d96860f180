package dev.tripcount.diff.regression;

import dev.tripcount.profile.analysis.Positions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Applies the thresholds to every function's costs and to the program's total. Needs only the runs' weights. */
final class CostChanges {
    private static final int HEAVIEST = 20;
    private static final int FEWEST_FOR_RATIO = 5;
    /** A sampled total is steady enough to fail a check if its relative noise is below this. */
    private static final double STEADY = 0.05;

    private final Evidence evidence;
    private final Significance significance;
    private final List<Cost> costs;
    private final Map<Cost, BaselineLevel> levels = new HashMap<>();
    private final List<Cost> heaviest;
    private final double ratio;
    private final List<CostChange> rises = new ArrayList<>();
    private final List<CostChange> falls = new ArrayList<>();

    CostChanges(Evidence evidence, RegressionRules rules) {
        this.evidence = evidence;
        this.significance = evidence.significance(rules);
        this.costs = evidence.costs().toList();
        heaviest = Positions.largestFirst(
                        costs.stream().filter(cost -> !cost.inclusive()).toList(),
                        cost -> Double.doubleToLongBits(
                                significance.exact()
                                        ? evidence.newest(cost)
                                        : level(cost).value()))
                .limit(HEAVIEST)
                .filter(cost -> level(cost).value() > (significance.exact() ? 0 : significance.floor() / 2))
                .toList();
        ratio = medianRatio();
        costs.forEach(this::judge);
        Comparator<CostChange> byName =
                Comparator.comparing(shift -> shift.cost().id());
        rises.sort(Comparator.comparingDouble((CostChange shift) -> -shift.change())
                .thenComparing(byName));
        falls.sort(Comparator.comparingDouble(CostChange::change).thenComparing(byName));
    }

    private double medianRatio() {
        if (heaviest.size() < FEWEST_FOR_RATIO) {
            return 1;
        }
        double median = BaselineLevel.median(heaviest.stream()
                .mapToDouble(cost -> evidence.after(cost) / level(cost).value())
                .toArray());
        return median > 0 ? median : 1;
    }

    /** A JIT or a busy machine can give one run any share, whereas a change to the code is in every run. */
    private boolean restsOnOneRepeat(CostChange shift) {
        double[] changes = Arrays.stream(evidence.inRepeats(shift.cost()))
                .map(share -> Math.signum(shift.change()) * (share - shift.before()))
                .sorted()
                .toArray();
        return changes.length > 1 && BaselineLevel.mean(changes, 0, changes.length - 1) < shift.least() / 2;
    }

    private void judge(Cost cost) {
        double after = evidence.after(cost);
        // Do not blame the head for a change that main's newest run already has, even if the level lags behind.
        double sinceNewest = after - evidence.newest(cost);
        if (significance.exact() && Math.abs(sinceNewest) < significance.floor() * (1 - 1e-9)) {
            return;
        }
        double change = after - level(cost).value();
        if (change == 0 || Math.abs(change) < significance.floor() * (1 - 1e-9)) {
            return;
        }
        CostChange shift = of(cost);
        double normalised = after / ratio - shift.before();
        double sign = Math.signum(change);
        // The ratio of sampled shares is itself noisy, so only half of the change must remain after dividing by it.
        double sure = significance.exact() ? Math.min(sign * normalised, sign * sinceNewest) : 2 * sign * normalised;
        if (Math.min(sure, sign * change) >= shift.least() * (1 - 1e-9) && !restsOnOneRepeat(shift)) {
            (change > 0 ? rises : falls).add(shift);
        }
    }

    /** The cost's change, whether or not it meets the thresholds. */
    CostChange of(Cost cost) {
        return significance.shift(cost, level(cost), evidence.after(cost));
    }

    /** The largest first. */
    List<CostChange> rises() {
        return rises;
    }

    List<CostChange> falls() {
        return falls;
    }

    List<Cost> costs() {
        return costs;
    }

    List<Cost> heaviest() {
        return heaviest;
    }

    /** How much the heaviest functions grew, at the median. */
    double ratio() {
        return ratio;
    }

    Evidence evidence() {
        return evidence;
    }

    Significance significance() {
        return significance;
    }

    BaselineLevel level(Cost cost) {
        return levels.computeIfAbsent(cost, unknown -> significance.level(evidence.history(cost)));
    }

    /** The total's change, whether or not it meets the thresholds. */
    CostChange total() {
        BaselineLevel level = significance.total();
        double after = evidence.head().totalPerWork();
        double share = level.value() == 0 ? Math.signum(after) : after / level.value() - 1;
        return new CostChange(
                Cost.self(CostChange.TOTAL), level.value(), after, share, level.spread(), significance.leastForTotal());
    }

    /** Whether the program as a whole regressed: everything grew, or the total rose by more than is accounted for. */
    boolean totalRegressed(double accountedFor, boolean workGiven) {
        CostChange total = total();
        double least = total.least() * (1 + 1e-9);
        if (significance.exact()) {
            return (ratio - 1) * total.before() > least || total.change() - accountedFor > least;
        }
        boolean steady = evidence.runs() >= BaselineLevel.FEWEST_RUNS && total.noise() <= STEADY * total.before();
        return total.change() > least && accountedFor == 0 && workGiven && steady;
    }
}
