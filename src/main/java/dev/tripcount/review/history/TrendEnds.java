package dev.tripcount.review.history;

import java.util.Arrays;

/** A function's level at the two ends of a trend, and the smallest rise between them that is more than noise. */
record TrendEnds(double before, double after, double noise) {
    private static final double FALLS = 4;
    private static final double DEVIATIONS = 4.5;

    /** Uses the very first and last counts. A drift only climbs, so a fall between neighbours measures the noise. */
    static TrendEnds ofCounts(double[] oldest, double[] newest) {
        return new TrendEnds(
                oldest[0], newest[newest.length - 1], FALLS * Math.max(largestFall(oldest), largestFall(newest)));
    }

    /** @param samples the samples in one run; 0 if unknown */
    static TrendEnds ofShares(double[] oldest, double[] newest, double samples) {
        double before = mean(oldest);
        double after = mean(newest);
        double share = (before + after) / 2;
        double counting = samples == 0 ? 0 : share * (1 - share) / samples;
        double variance = Math.max(counting, (stepVariance(oldest) + stepVariance(newest)) / 2);
        // The JIT can move a share back and forth, so overlapping ends are no drift, however far apart their means.
        boolean apart = Arrays.stream(newest).min().orElseThrow()
                > Arrays.stream(oldest).max().orElseThrow();
        return new TrendEnds(
                before, after, apart ? DEVIATIONS * Math.sqrt(variance * 2 / oldest.length) : Double.POSITIVE_INFINITY);
    }

    double change() {
        return after - before;
    }

    private static double mean(double[] values) {
        return Arrays.stream(values).sum() / values.length;
    }

    private static double largestFall(double[] values) {
        double largest = 0;
        for (int i = 1; i < values.length; i++) {
            largest = Math.max(largest, values[i - 1] - values[i]);
        }
        return largest;
    }

    /** Estimated from the steps between neighbours, which a slope hardly affects. */
    private static double stepVariance(double[] values) {
        double squares = 0;
        for (int i = 1; i < values.length; i++) {
            squares += Math.pow(values[i] - values[i - 1], 2);
        }
        return squares / (2 * (values.length - 1));
    }
}
