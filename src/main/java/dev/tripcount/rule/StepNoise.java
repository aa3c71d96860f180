package dev.tripcount.rule;

import java.util.Arrays;
import java.util.stream.Stream;

/**
 * Estimates a history's standard deviation around each position, from the steps between neighbours. A step counts only
 * as far as the next one takes it back, so neither a lasting step nor a slope is mistaken for noise.
 */
final class StepNoise {
    /** Noise is local, since it changes with the level. */
    private static final int REACH = 50;

    /** The mean square of what is taken back, for normal noise with a variance of 1. */
    private static final double TAKEN_BACK = 0.782;

    private final double[] deviations;
    private final double sample;

    StepNoise(double[] values, boolean counts, double sample) {
        this.sample = sample;
        deviations = new double[values.length];
        for (int i = 0; i < values.length; i++) {
            int from = Math.max(1, i - REACH);
            int to = Math.min(values.length - 1, i + REACH);
            if (i > 0 && values.length <= REACH) {
                deviations[i] = deviations[0];
            } else if (from < to) {
                deviations[i] = counts ? ofCounts(values, from, to) : ofEstimates(values, from, to);
            }
        }
    }

    /** The median of a value and its two neighbours. The first and the last value are unchanged. */
    static double betweenNeighbours(double[] values, int i) {
        if (i == 0 || i == values.length - 1) {
            return values[i];
        }
        return Math.max(
                Math.min(values[i - 1], values[i + 1]), Math.min(Math.max(values[i - 1], values[i + 1]), values[i]));
    }

    /**
     * Real commits take a count up and down too, so only what is usual counts, and a count that often stands still is
     * not noisy. One that jumps and comes back is a reverted commit the first time, and noise from the second.
     */
    private static double ofCounts(double[] values, int from, int to) {
        double[] takenBack = new double[to - from];
        double[] spikes = new double[to - from + 2];
        double[] steps = new double[to - from + 1];
        Arrays.setAll(steps, i -> Math.abs(values[from + i] - values[from + i - 1]));
        for (int i = from; i < to; i++) {
            double back = values[i] - betweenNeighbours(values, i);
            if (Math.abs(values[i + 1] - values[i - 1]) < Math.abs(back) / 10) {
                spikes[i - from] = back;
            } else {
                takenBack[i - from] = Math.abs(back);
            }
        }
        Stream.of(takenBack, spikes, steps).forEach(Arrays::sort);
        double usual = Math.min(takenBack[(takenBack.length - 1) * 7 / 8], 20 * steps[(steps.length - 1) / 5]);
        return Math.max(usual, Math.max(spikes[spikes.length - 2], -spikes[1]) / 2);
    }

    /** A few values often look steadier than they are, so a short history's estimate is raised. */
    private static double ofEstimates(double[] values, int from, int to) {
        double squares = 0;
        for (int i = from; i < to; i++) {
            squares += Math.pow(values[i] - betweenNeighbours(values, i), 2);
        }
        return Math.sqrt(squares / (to - from) / TAKEN_BACK) * (1 + 4.0 / (to - from));
    }

    double shown(int position) {
        return deviations[position];
    }

    /** Never 0, and never far below counting noise, which timer samples of a phased program can halve. */
    double at(int position, double level) {
        double counting = Math.sqrt((level / 2 + sample) * sample);
        return Math.max(Math.max(deviations[position], counting), 1e-9 * level + Double.MIN_NORMAL);
    }
}
