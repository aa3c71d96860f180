package dev.tripcount.diff.regression;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Estimates a history's standard deviation around each position, from the steps between neighbours. A step counts only
 * if the next one reverses it, so neither a lasting step nor a slope is mistaken for noise.
 */
final class ChangePointsNoise {
    /** Noise is local, since it changes with the level. */
    private static final int REACH = 50;
    /** The mean square of the reversed part of a step, for normal noise with a variance of 1. */
    private static final double TAKEN_BACK = 0.782;
    /** A few values often look steadier than they are, so the estimate is multiplied by 1 + this / their number. */
    private static final double SHORT_HISTORY = 4;
    /** Up to this many samples have full counting noise. More come in phases, and may add only half the variance. */
    private static final double FEW_SAMPLES = 10;

    private final double[] deviations;
    private final double sample;
    /** The minimum noise: above 0, and above the rounding error of summing the values. */
    private final double rounding;

    private ChangePointsNoise(double[] values, boolean exact, double sample) {
        this.sample = sample;
        rounding =
                Math.max(Double.MIN_NORMAL, 1e-9 * Arrays.stream(values).max().orElse(0));
        double[] squares = IntStream.range(0, values.length)
                .mapToDouble(i -> Math.pow(values[i] - betweenNeighbours(values, i), 2))
                .toArray();
        deviations = IntStream.range(0, values.length)
                .mapToDouble(
                        i -> deviation(squares, Math.max(1, i - REACH), Math.min(values.length - 1, i + REACH), exact))
                .toArray();
    }

    static ChangePointsNoise ofCounts(double[] values) {
        return new ChangePointsNoise(values, true, 0);
    }

    static ChangePointsNoise ofEstimates(double[] values, double sample) {
        return new ChangePointsNoise(values, false, sample);
    }

    /** The median of a value and its two neighbours. The first and the last value are unchanged. */
    static double betweenNeighbours(double[] values, int i) {
        if (i == 0 || i == values.length - 1) {
            return values[i];
        }
        double low = Math.min(values[i - 1], values[i + 1]);
        double high = Math.max(values[i - 1], values[i + 1]);
        return Math.max(low, Math.min(high, values[i]));
    }

    /** The mean size of the steps near a position, reversed or not, excluding the step to the position itself. */
    static double meanStepAround(double[] values, int position) {
        return IntStream.range(Math.max(1, position - REACH), Math.min(values.length, position + REACH))
                .filter(i -> i != position)
                .mapToDouble(i -> Math.abs(values[i] - values[i - 1]))
                .average()
                .orElse(0);
    }

    private static double deviation(double[] squares, int from, int to, boolean exact) {
        if (from >= to) {
            return 0;
        }
        double largest = 0;
        double others = 0;
        for (int i = from; i < to; i++) {
            others += Math.min(largest, squares[i]);
            largest = Math.max(largest, squares[i]);
        }
        // A lone spike in exact counts is a commit that was reverted.
        double sum = exact && largest > 10 * others ? others : others + largest;
        return Math.sqrt(sum / (to - from) / TAKEN_BACK) * (1 + SHORT_HISTORY / (to - from));
    }

    /** Never 0. */
    double at(int position, double level) {
        double atLeastOne = Math.max(level, sample);
        double counting = Math.sqrt(Math.min(atLeastOne, (atLeastOne + FEW_SAMPLES * sample) / 2) * sample);
        return Math.max(deviations[position], Math.max(counting, rounding));
    }
}
