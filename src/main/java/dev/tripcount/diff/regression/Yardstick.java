package dev.tripcount.diff.regression;

import dev.tripcount.profile.Accuracy;
import java.util.Arrays;
import java.util.List;

/** The three hurdles, for one head against one history. */
public final class Yardstick {
    private static final int STEADY_RUNS = 5;

    private final Accuracy accuracy;
    private final Hurdles hurdles;
    private final int runs;
    private final double baseSamples;
    private final Exposure head;
    private final Level total;

    /** @param history oldest first, and not empty */
    public Yardstick(Accuracy accuracy, RegressionRules rules, List<Exposure> history, Exposure head) {
        this.accuracy = accuracy;
        this.hurdles = rules.hurdles(accuracy);
        this.runs = history.size();
        this.baseSamples =
                Math.max(1, history.stream().mapToDouble(Exposure::samples).sum());
        this.head = head;
        this.total =
                Level.of(history.stream().mapToDouble(Exposure::totalPerWork).toArray(), 0);
    }

    boolean exact() {
        return accuracy == Accuracy.EXACT;
    }

    Hurdles hurdles() {
        return hurdles;
    }

    /** The level of the program's total, for each unit of work. */
    Level total() {
        return total;
    }

    /** The whole program, in the terms in which functions are compared. */
    double whole() {
        return exact() ? total.value() : 1;
    }

    public Level level(double[] history) {
        if (accuracy != Accuracy.SAMPLED) {
            return Level.of(history, 0);
        }
        double share = Arrays.stream(history).average().orElse(0);
        return Level.of(history, Math.sqrt(share * (1 - share) * runs / baseSamples));
    }

    /** The least change that is big for the program, whatever the function. */
    double floor() {
        double counted = switch (accuracy) {
            case EXACT -> (double) hurdles.count() * head.runs() / head.work();
            case SAMPLED -> (double) hurdles.count() / Math.max(1, head.samples());
            case MEASURED -> 0;
        };
        return Math.max(hurdles.share() * whole(), counted);
    }

    /** One standard deviation of the difference between the head and the level. */
    double noise(Level level, double after) {
        if (exact()) {
            return level.spread();
        }
        double fromHistory = level.spread() * Math.sqrt(1.0 / head.runs() + 1.0 / runs);
        if (accuracy == Accuracy.MEASURED) {
            return runs < Level.FEWEST_RUNS ? Double.POSITIVE_INFINITY : fromHistory * smallSampleFactor();
        }
        double headSamples = Math.max(1, head.samples());
        double share = Math.min(1, (level.value() * baseSamples + after * headSamples) / (baseSamples + headSamples));
        double counting = Math.sqrt(share * (1 - share) * (1 / headSamples + 1 / baseSamples));
        if (runs < STEADY_RUNS) {
            return Math.max(fromHistory, counting);
        }
        return Math.max(Math.max(fromHistory, counting / 2), Math.min(fromHistory * smallSampleFactor(), counting));
    }

    /** A short history often looks steadier than it is, and among thousands of functions some always will. */
    private double smallSampleFactor() {
        return 1 + 4.0 / (runs - 1);
    }

    /** The least change from a level that clears all three hurdles. */
    public double least(Level level, double after) {
        return Math.max(Math.max(hurdles.rise() * level.value(), floor()), hurdles.noise() * noise(level, after));
    }

    boolean clears(double change, Level level, double after) {
        return change > 0 && change >= least(level, after) * (1 - 1e-9);
    }

    /** The same for the program's total, which has no share, and whose noise only its history shows. */
    public double leastForTotal() {
        double counted = exact() ? (double) hurdles.count() * head.runs() / head.work() : 0;
        return Math.max(Math.max(hurdles.rise() * total.value(), counted), hurdles.noise() * total.spread());
    }
}
