package dev.tripcount.diff.regression;

import java.util.Arrays;

/**
 * Where a quantity's history stands now, and how much it wobbles. A lasting step moves the level, and is not wobble.
 *
 * @param spread the standard deviation around the levels; 0 for a history that is too short to show one
 */
public record Level(double value, double spread) {
    static final int FEWEST_RUNS = 3;

    private static final double STEP_IN_SPREADS = 5;

    /** @param leastSpread a wobble that the history is known to have, even if it does not show it */
    public static Level of(double[] oldestFirst, double leastSpread) {
        double step = STEP_IN_SPREADS * Math.max(leastSpread, usualMove(oldestFirst));
        double squares = 0;
        int segments = 1;
        int length = 0;
        double mean = 0;
        for (double value : oldestFirst) {
            if (length > 0 && Math.abs(value - mean) > step) {
                segments++;
                length = 0;
            }
            double offset = length == 0 ? 0 : value - mean;
            length++;
            mean = length == 1 ? value : mean + offset / length;
            squares += offset * (value - mean);
        }
        int freedom = oldestFirst.length - segments;
        return new Level(mean, oldestFirst.length < FEWEST_RUNS || freedom == 0 ? 0 : Math.sqrt(squares / freedom));
    }

    /** The median move from one run to the next, which a few steps do not inflate. */
    private static double usualMove(double[] values) {
        if (values.length < FEWEST_RUNS) {
            return 0;
        }
        double[] moves = new double[values.length - 1];
        int ups = 0;
        int downs = 0;
        for (int i = 0; i < moves.length; i++) {
            moves[i] = Math.abs(values[i + 1] - values[i]);
            ups += values[i + 1] > values[i] ? 1 : 0;
            downs += values[i + 1] < values[i] ? 1 : 0;
        }
        Arrays.sort(moves);
        // A count that keeps jumping between two values stands still more often than not, yet its jumps are noise.
        int from = ups >= 2 && downs >= 2 ? moves.length - ups - downs : 0;
        return moves[(from + moves.length - 1) / 2];
    }

    static double median(double[] values) {
        double[] sorted = Arrays.stream(values).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
