package dev.tripcount.diff.regression;

import dev.tripcount.profile.Accuracy;
import java.util.List;

/**
 * Tests whether a head's change from its baseline is significant: large for the function, large for the program, and
 * above the noise.
 */
public final class Significance {
    /** The minimum noise assumed when splitting a history into segments, as a multiple of counting noise. */
    private static final double STEADY_SHARE = 0.7;

    private final Accuracy accuracy;
    private final RiseThresholds riseThresholds;
    private final RunTotals head;
    private final BaselineLevel total;
    private final ShareNoise shares;

    /** @param history oldest first, and not empty */
    public Significance(Accuracy accuracy, RegressionRules rules, List<RunTotals> history, RunTotals head) {
        this.accuracy = accuracy;
        this.riseThresholds = rules.riseThresholds(accuracy);
        this.head = head;
        this.total = BaselineLevel.of(
                history.stream().mapToDouble(RunTotals::totalPerWork).toArray(), 0);
        double samples =
                history.stream().mapToDouble(RunTotals::samples).average().orElse(0);
        this.shares = ShareNoise.of(accuracy == Accuracy.SAMPLED, Math.max(1, samples), head);
    }

    boolean exact() {
        return accuracy == Accuracy.EXACT;
    }

    RiseThresholds riseThresholds() {
        return riseThresholds;
    }

    ShareNoise shares() {
        return shares;
    }

    /** The level of the program's total per unit of work. */
    BaselineLevel total() {
        return total;
    }

    public BaselineLevel level(double[] history) {
        return BaselineLevel.of(
                history, exact() ? 0 : STEADY_SHARE * shares.counting(BaselineLevel.mean(history, 0, history.length)));
    }

    /** The smallest change that is large for the program, whatever the function. */
    double floor() {
        double counted = switch (accuracy) {
            case EXACT -> (double) riseThresholds.count() * head.runs() / head.work();
            case SAMPLED -> (double) riseThresholds.count() / Math.max(1, head.samples());
            case MEASURED -> 0;
        };
        return Math.max(riseThresholds.share() * (exact() ? total.value() : 1), counted);
    }

    /** The smallest change that is large both for a function at this level and for the program. */
    double big(double level) {
        double rise = riseThresholds.rise() * level;
        // More work in a function makes the whole run longer too, so its share rises by less. But a function that is
        // most of the run gains share just as well when the rest gets faster.
        boolean plain = exact() || level > Sensitivity.LARGEST_SHARE;
        return Math.max(plain ? rise : rise * (1 - level) / (1 + rise), floor());
    }

    /** One standard deviation of the difference between the head and the level. */
    double noise(BaselineLevel level, double after) {
        return exact() ? level.spread() : shares.error(level, after);
    }

    /** The smallest change from a level that meets all three thresholds. */
    public double least(BaselineLevel level, double after) {
        return Math.max(
                big(level.value()),
                exact() ? riseThresholds.noise() * level.spread() : shares.bar(level, after, riseThresholds.noise()));
    }

    /** The smallest change that is not noise, if the head were the mean of this many runs. */
    double noiseBar(BaselineLevel level, double after, int runs) {
        return exact()
                ? riseThresholds.noise() * level.spread() * Math.sqrt(1.0 / runs + 1.0 / level.runs())
                : new ShareNoise(shares.samples(), runs, shares.counted()).bar(level, after, riseThresholds.noise());
    }

    CostChange shift(Cost cost, BaselineLevel level, double after) {
        double change = after - level.value();
        double whole = exact() ? total.value() : 1;
        return new CostChange(
                cost, level.value(), after, whole == 0 ? 1 : change / whole, noise(level, after), least(level, after));
    }

    /**
     * The smallest significant change in the program's total, which has no share and only its history to show noise.
     */
    public double leastForTotal() {
        double counted = exact() ? (double) riseThresholds.count() * head.runs() / head.work() : 0;
        return Math.max(
                Math.max(riseThresholds.rise() * total.value(), counted), riseThresholds.noise() * total.spread());
    }
}
