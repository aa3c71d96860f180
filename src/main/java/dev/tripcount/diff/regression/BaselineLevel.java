package dev.tripcount.diff.regression;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Where a quantity's history stands now, and how much it wobbles. The history is cut wherever it changed by more than its
 * steps from run to run explain, so neither a step nor a drift is taken for noise.
 *
 * @param spread the standard deviation within the pieces; 0 for a history that is too short to show one
 * @param runs how many the last piece has, whose mean the value is
 * @param freedom the degrees of freedom behind the spread
 */
public record BaselineLevel(double value, double spread, int runs, int freedom) {
    static final int FEWEST_RUNS = 3;

    private static final double JUMP_IN_STEPS = 5;
    private static final double CUT_IN_ERRORS = 4.5;
    private static final double ONE_SIDED = 0.8;

    /** @param leastSpread a wobble that the history is known to have, even if it does not show it */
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
            // A JIT can settle in one of two ways, and then a share keeps jumping between two levels.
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

    /** How often the pieces go up after down, or down after up. */
    private static int turns(double[] values, List<Integer> ends) {
        double[] means = new double[ends.size()];
        Arrays.setAll(means, i -> mean(values, i == 0 ? 0 : ends.get(i - 1), ends.get(i)));
        int turns = 0;
        for (int i = 2; i < means.length; i++) {
            turns += (means[i] - means[i - 1]) * (means[i - 1] - means[i - 2]) < 0 ? 1 : 0;
        }
        return turns;
    }

    /** Cuts a stretch where the means of its two sides are furthest apart, for as long as noise cannot explain that. */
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
        // Noise goes both ways, so in a drift it is no larger than the largest step against it.
        boolean drifts = steps.length >= 4 && Math.max(ups, downs) > ONE_SIDED * (ups + downs);
        double against = Math.max(0, ups > downs ? -steps[0] : steps[steps.length - 1]);
        Arrays.setAll(steps, i -> Math.abs(steps[i]));
        Arrays.sort(steps);
        // A count that keeps jumping between two values stands still more often than not, yet its jumps are noise.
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

    /** The same history, had it stood elsewhere. */
    BaselineLevel at(double other) {
        return new BaselineLevel(other, spread, runs, freedom);
    }
}
