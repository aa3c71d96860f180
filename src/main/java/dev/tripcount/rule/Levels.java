package dev.tripcount.rule;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;

/**
 * The change-point detector: cuts a history into the levels at which it stayed. Checks, drift and trends all use it.
 * Like Apache Otava, it cuts eagerly and then undoes the weak cuts. It compares means, not whole distributions.
 */
public final class Levels {
    /** A cut looks this far to each side, so that a long history cannot hide a short plateau. */
    private static final int REACH = 25;

    /** How many standard errors apart two levels must be. Half of it is enough for a first cut. */
    private static final double APART = 4.5;

    /** Estimates often err in the same direction twice in a row. */
    private static final int SHORTEST_ESTIMATED = 3;

    /**
     * @param first the position of the first value that left the old level
     * @param last the position of the first value at the new level: later than {@code first} for a slope
     */
    public record Change(int first, int last, double before, double after) {}

    private final double[] values;
    private final double[] sums;
    private final StepNoise noise;
    private final boolean counts;

    /** Where each level starts, and then the end of the history. */
    private final List<Integer> cuts = new ArrayList<>(List.of(0));

    private Levels(double[] values, StepNoise noise, boolean counts) {
        this.values = values;
        this.noise = noise;
        this.counts = counts;
        sums = new double[values.length + 1];
        for (int i = 0; i < values.length; i++) {
            sums[i + 1] = sums[i] + values[i];
        }
        cut(0, values.length);
        undoWeakCuts();
    }

    /** @param history oldest first */
    public static Levels ofCounts(double[] history) {
        // A single differing count is a commit that was reverted, or noise. Steps and slopes pass through unchanged.
        double[] smooth = new double[history.length];
        Arrays.setAll(smooth, i -> StepNoise.betweenNeighbours(history, i));
        return new Levels(smooth, new StepNoise(history, true, 0), true);
    }

    /** @param sample what one sample adds to a value; 0 if that is unknown */
    public static Levels ofEstimates(double[] history, double sample) {
        return new Levels(history, new StepNoise(history, false, sample), false);
    }

    /** The last level. The history must not be empty. */
    public Level newest() {
        int last = cuts.size() - 2;
        if (counts) {
            return new Level(median(last), noise.shown(values.length - 1), length(last), values.length - 1);
        }
        double value = mean(cuts.get(last), values.length);
        double squares = 0;
        int freedom = 0;
        for (int level = 0; level <= last; level++) {
            double mean = mean(cuts.get(level), cuts.get(level + 1));
            // Noise grows with the level, so a far lower one, as before a function existed, would understate it.
            if (mean >= value / 2) {
                squares += Arrays.stream(values, cuts.get(level), cuts.get(level + 1))
                        .map(it -> Math.pow(it - mean, 2))
                        .sum();
                freedom += length(level) - 1;
            }
        }
        return new Level(value, Math.sqrt(squares / Math.max(1, freedom)), length(last), freedom);
    }

    /** From the first level to the last. */
    public Change ends() {
        int last = cuts.size() - 2;
        return new Change(cuts.get(1), cuts.get(last), median(0), median(last));
    }

    /**
     * The end of the lowest level from which the history has climbed, by two moves or more, each smaller than a step.
     */
    OptionalInt footOfSlope(double step) {
        int last = cuts.size() - 2;
        int lowest = last;
        for (int level = last; level > 0 && Math.abs(step(cuts.get(level))) < step; level--) {
            lowest = median(level - 1) < median(lowest) ? level - 1 : lowest;
        }
        return last - lowest < 2 ? OptionalInt.empty() : OptionalInt.of(cuts.get(lowest + 1));
    }

    /**
     * The moves to a level that has held, with a slope as one move.
     *
     * @param rise the smallest change, as a fraction of the lower level
     */
    public List<Change> changes(double rise) {
        List<Change> changes = new ArrayList<>();
        for (int last = 1; last + 1 < cuts.size(); last++) {
            int first = last;
            while (last + 2 < cuts.size() && onOneSlope(last, rise)) {
                last++;
            }
            double before = median(first - 1);
            double after = median(last);
            // One outlier moves a mean, so the medians must differ too.
            double error = noise.at(cuts.get(first), (before + after) / 2) * apart(length(first - 1), length(last));
            // In a short history of counts, one differing value may be the first sign of noise.
            boolean held = values.length - cuts.get(first) >= (counts && values.length < 7 ? 2 : shortest());
            if (held && Math.abs(after - before) >= Math.max(least(before, after, rise), (APART - 1) * error)) {
                changes.add(new Change(cuts.get(first), cuts.get(last), before, after));
            }
        }
        return changes;
    }

    private int shortest() {
        return counts ? 1 : SHORTEST_ESTIMATED;
    }

    /** Appends the ends of the levels within a range. The newest level may have only just begun. */
    private void cut(int from, int to) {
        int best = -1;
        double most = APART / 2;
        for (int at = from + shortest(); at <= to - (to == values.length ? 1 : shortest()); at++) {
            double errors = errors(Math.max(from, at - REACH), at, Math.min(to, at + REACH));
            if (errors > most) {
                most = errors;
                best = at;
            }
        }
        if (best < 0) {
            cuts.add(to);
        } else {
            cut(from, best);
            cut(best, to);
        }
    }

    /** Undoes the weakest cut first, since its neighbours may be strong once the two levels beside it are merged. */
    private void undoWeakCuts() {
        List<Double> strengths = new ArrayList<>();
        for (int cut = 1; cut + 1 < cuts.size(); cut++) {
            strengths.add(strength(cut));
        }
        while (!strengths.isEmpty() && Collections.min(strengths) < APART) {
            int weakest = strengths.indexOf(Collections.min(strengths));
            strengths.remove(weakest);
            cuts.remove(weakest + 1);
            for (int i = Math.max(0, weakest - 1); i <= weakest && i < strengths.size(); i++) {
                strengths.set(i, strength(i + 1));
            }
        }
    }

    private double strength(int cut) {
        return errors(cuts.get(cut - 1), cuts.get(cut), cuts.get(cut + 1));
    }

    /** How far apart the means on the two sides of a cut are, in standard errors. */
    private double errors(int from, int cut, int to) {
        return Math.abs(mean(cut, to) - mean(from, cut)) / noise.at(cut, mean(from, to)) / apart(cut - from, to - cut);
    }

    /** The error of the difference of two means, for runs whose standard deviation is 1. */
    static double apart(double runs, double otherRuns) {
        return Math.sqrt(1 / runs + 1 / otherRuns);
    }

    /** Whether a cut and the next are parts of one gradual change. A long pause ends a slope. */
    private boolean onOneSlope(int cut, double rise) {
        double direction = Math.signum(median(cut) - median(cut - 1));
        return direction == Math.signum(median(cut + 1) - median(cut))
                && length(cut) <= REACH / 2
                && !sudden(cuts.get(cut), direction, rise)
                && !sudden(cuts.get(cut + 1), direction, rise);
    }

    /** Whether one step is a change by itself: big enough, and well above the noise and the adjacent steps. */
    private boolean sudden(int at, double direction, double rise) {
        double step = direction * step(at);
        double beside = Math.max(0, Math.max(direction * step(at - 1), direction * step(at + 1)));
        return step >= least(values[at - 1], values[at], rise) && step > 2 * beside + APART * noise.at(at, values[at]);
    }

    private double step(int to) {
        return to < 1 || to >= values.length ? 0 : values[to] - values[to - 1];
    }

    /** Equal for a rise and the fall that undoes it. */
    private static double least(double one, double other, double rise) {
        return rise * Math.min(one, other) * Shift.ROUNDED_DOWN;
    }

    private double mean(int from, int to) {
        return (sums[to] - sums[from]) / (to - from);
    }

    private int length(int level) {
        return cuts.get(level + 1) - cuts.get(level);
    }

    private double median(int level) {
        return median(Arrays.copyOfRange(values, cuts.get(level), cuts.get(level + 1)));
    }

    /** Sorts its argument. */
    static double median(double[] values) {
        Arrays.sort(values);
        return (values[(values.length - 1) / 2] + values[values.length / 2]) / 2;
    }
}
