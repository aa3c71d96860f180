package dev.tripcount.diff.regression;

import java.util.Arrays;
import java.util.Optional;

/**
 * A rise over several runs, in steps each too small to be a finding.
 *
 * @param began the index of the first run that rose, counted from the baseline's oldest run
 */
record Drift(CostChange shift, int began) {
    private static final int FEWEST_RISING = 3;
    private static final int FEWEST_EXACT = 5;
    private static final int FEWEST_SAMPLED = 10;
    /** Raises the noise threshold: choosing the start and retesting at every commit give noise many chances to pass. */
    private static final double CHANCES = 1.5;

    /** @param values in each baseline run, oldest first, and then in the head */
    static Optional<Drift> in(double[] values, Cost cost, Significance significance) {
        int end = values.length;
        double lowest = values[0];
        for (double value : values) {
            lowest = Math.min(lowest, value);
        }
        if (values[end - 1] - lowest < significance.big(lowest) || values[end - 1] == lowest) {
            return Optional.empty();
        }
        BaselineLevel whole = significance.level(Arrays.copyOf(values, end - 1));
        int from = end - 1;
        while (from > 0 && !isStep(values[from - 1], values[from], whole, significance)) {
            from--;
        }
        if (end - from < (significance.exact() ? FEWEST_EXACT : FEWEST_SAMPLED)) {
            return Optional.empty();
        }
        int knee = knee(values, from, whole.spread());
        int rising = end - 1 - knee;
        int late = whole.spread() == 0 ? 1 : (rising + 2) / 3;
        int early = knee + 1 - from;
        double after = BaselineLevel.mean(values, end - late, end);
        BaselineLevel before =
                new BaselineLevel(BaselineLevel.mean(values, from, knee + 1), whole.spread(), early, whole.freedom());
        CostChange shift = significance.shift(cost, before, after);
        double noise = CHANCES * significance.noiseBar(before, after, late);
        boolean holds = values[end - 1] >= (before.value() + after) / 2;
        return rising >= FEWEST_RISING && holds && shift.change() >= Math.max(significance.big(before.value()), noise)
                ? Optional.of(new Drift(shift, knee + 1))
                : Optional.empty();
    }

    /** Whether a step is a change point, which was reported as a finding or an improvement of its own. */
    private static boolean isStep(double before, double after, BaselineLevel noise, Significance significance) {
        return Math.abs(after - before)
                >= significance.least(new BaselineLevel(before, noise.spread(), 1, noise.freedom()), after)
                        * (1 - 1e-9);
    }

    /** The last run before the rise: where a flat line and then a slope fit best. */
    private static int knee(double[] values, int from, double noise) {
        if (noise == 0) {
            int last = from;
            for (int i = from; i < values.length; i++) {
                last = values[i] <= values[last] ? i : last;
            }
            return last;
        }
        double mean = BaselineLevel.mean(values, from, values.length);
        int best = from;
        double bestFit = 0;
        for (int knee = from; knee < values.length - 1; knee++) {
            double sum = 0;
            double squares = 0;
            double product = 0;
            for (int i = knee + 1; i < values.length; i++) {
                sum += i - knee;
                squares += (double) (i - knee) * (i - knee);
                product += (i - knee) * (values[i] - mean);
            }
            double fit = product / Math.sqrt(squares - sum * sum / (values.length - from));
            if (fit > bestFit) {
                bestFit = fit;
                best = knee;
            }
        }
        return best;
    }
}
