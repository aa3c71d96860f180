package dev.tripcount.diff.regression;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The current level of a quantity's history, and its noise. The history is split into segments wherever it changed by
 * more than its run-to-run variation explains, so that neither a step nor a drift is mistaken for noise.
 *
 * @param spread the standard deviation within the segments; 0 if the history is too short to show one
 * @param runs the length of the last segment, whose mean is the value
 * @param freedom the degrees of freedom of the spread
 */
public record BaselineLevel(double value, double spread, int runs, int freedom) {
    static final int FEWEST_RUNS = 3;

    private static final double JUMP_IN_STEPS = 5;
    private static final double CUT_IN_ERRORS = 4.5;
    private static final double ONE_SIDED = 0.8;

    /** @param leastSpread noise that the history is known to have, even if it does not show it */
    public static BaselineLevel of(double[] oldestFirst, double leastSpread) {
        double step = Math.max(leastSpread, usualStep(oldestFirst));
        List<Integer> ends = new ArrayList<>();
        int from = 0;
        double sum = 0;
        for (int i = 0; i < oldestFirst.length; i++) {
            if (i > from
                    && Math.abs(oldestFirst[i] - sum / (i - from)) > JUMP_IN_STEPS * step + rounding(oldestFirst[i])) {
                cut(oldestFirst, from, i, step, ends);
                from = i;
                sum = 0;
            }
            sum += oldestFirst[i];
        }
        cut(oldestFirst, from, oldestFirst.length, step, ends);
        if (leastSpread > 0 && turns(oldestFirst, ends) >= 2) {
            // A JIT can settle in one of two states, and then a share keeps jumping between two levels.
            ends = List.of(oldestFirst.length);
        }

        double squares = 0;
        double mean = 0;
        int start = 0;
        int last = 0;
        for (int end : ends) {
            mean = mean(oldestFirst, start, end);
            for (int i = start; i < end; i++) {
                squares += (oldestFirst[i] - mean) * (oldestFirst[i] - mean);
            }
            last = end - start;
            start = end;
        }
        int freedom = oldestFirst.length < FEWEST_RUNS ? 0 : oldestFirst.length - ends.size();
        return new BaselineLevel(mean, freedom == 0 ? 0 : Math.sqrt(squares / freedom), last, freedom);
    }

    /** How often the segments' means change direction. */
    private static int turns(double[] values, List<Integer> ends) {
        double[] means = new double[ends.size()];
        Arrays.setAll(means, i -> mean(values, i == 0 ? 0 : ends.get(i - 1), ends.get(i)));
        int turns = 0;
        for (int i = 2; i < means.length; i++) {
            turns += (means[i] - means[i - 1]) * (means[i - 1] - means[i - 2]) < 0 ? 1 : 0;
        }
        return turns;
    }

    /** Recursively splits a range where the means of its two sides differ most, until noise explains the difference. */
    private static void cut(double[] values, int from, int to, double step, List<Integer> ends) {
        double whole = mean(values, from, to);
        double offset = 0;
        double widest = CUT_IN_ERRORS * step + rounding(whole);
        int best = -1;
        for (int at = from + 1; at < to; at++) {
            offset += values[at - 1] - whole;
            double gap = Math.abs(offset) * Math.sqrt(1.0 / (at - from) + 1.0 / (to - at));
            if (gap > widest) {
                widest = gap;
                best = at;
            }
        }
        if (best < 0) {
            ends.add(to);
        } else {
            cut(values, from, best, step, ends);
            cut(values, best, to, step, ends);
        }
    }

    /** The median step from one run to the next, which a few large ones do not inflate. */
    private static double usualStep(double[] values) {
        if (values.length < FEWEST_RUNS) {
            return 0;
        }
        double[] steps = new double[values.length - 1];
        int ups = 0;
        int downs = 0;
        for (int i = 0; i < steps.length; i++) {
            steps[i] = values[i + 1] - values[i];
            ups += steps[i] > 0 ? 1 : 0;
            downs += steps[i] < 0 ? 1 : 0;
        }
        Arrays.sort(steps);
        // Noise goes both ways, so during a drift it is no larger than the largest step against the drift.
        boolean drifts = steps.length >= 4 && Math.max(ups, downs) > ONE_SIDED * (ups + downs);
        double against = Math.max(0, ups > downs ? -steps[0] : steps[steps.length - 1]);
        Arrays.setAll(steps, i -> Math.abs(steps[i]));
        Arrays.sort(steps);
        // A count that keeps jumping between two values is unchanged in most steps, yet its jumps are noise.
        int from = ups >= 2 && downs >= 2 ? steps.length - ups - downs : 0;
        double usual = steps[(from + steps.length - 1) / 2];
        return drifts ? Math.min(usual, against) : usual;
    }

    private static double rounding(double value) {
        return 1e-9 * Math.abs(value);
    }

    /** Exact where all the values are equal. */
    static double mean(double[] values, int from, int to) {
        double offsets = 0;
        for (int i = from; i < to; i++) {
            offsets += values[i] - values[from];
        }
        return from == to ? 0 : values[from] + offsets / (to - from);
    }

    static double median(double[] values) {
        double[] sorted = Arrays.stream(values).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    /** The same noise at another value. */
    BaselineLevel at(double other) {
        return new BaselineLevel(other, spread, runs, freedom);
    }
}
