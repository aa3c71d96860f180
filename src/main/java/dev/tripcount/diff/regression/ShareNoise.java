package dev.tripcount.diff.regression;

/**
 * The noise in a function's share of a sampled or timed run. It is estimated from the function's own history, with
 * counting noise as a weak prior, since timer samples are steadier than counting predicts in a phased program, and far
 * noisier under a JIT.
 *
 * @param samples in an average baseline run
 * @param repeats the size of the head, in such runs
 * @param counted false if the number of samples is unknown, so that only a history can show the noise
 */
record ShareNoise(double samples, double repeats, boolean counted) {
    /**
     * The false-alarm probability allowed for the whole program in a single run, divided among functions by share. Two
     * repeats get four times as much, and three or more nine times, since real noise has outliers that a mean does not.
     */
    private static final double BUDGET = 0.001;
    /** The multiple of the noise at which the budget holds, and which a rise must exceed if there is no history. */
    private static final double USUAL_MULTIPLE = 5;

    private static final double PRIOR_RUNS = 1;
    private static final double STEADIEST = 0.15;
    /** Below this many samples a run, a history cannot show that it is steadier than counting noise. */
    private static final double FEW_SAMPLES = 5;
    /**
     * The relative noise that the machine adds to a share whatever the sample count, until a history shows otherwise.
     */
    private static final double MACHINE = 0.1;
    /** Stands in for an unknown number of samples. */
    private static final double NOMINAL_SAMPLES = 1_000;

    static ShareNoise of(boolean counted, double baselineSamples, RunTotals head) {
        return counted
                ? new ShareNoise(
                        baselineSamples, Math.min(head.runs(), Math.max(1, head.samples()) / baselineSamples), true)
                : new ShareNoise(NOMINAL_SAMPLES, head.runs(), false);
    }

    /** The counting noise of one run. */
    double counting(double share) {
        double seen = Math.max(1 / (samples + 2), Math.min(share, 1 - 1 / (samples + 2)));
        return Math.sqrt(seen * (1 - seen) / samples);
    }

    /** A history's variance as a multiple of the counting variance. */
    double dispersion(BaselineLevel level) {
        double shown = Math.pow(level.spread() / counting(level.value()), 2);
        return Math.max(
                level.value() * samples < FEW_SAMPLES ? 1 : STEADIEST,
                (level.freedom() * shown + PRIOR_RUNS) / (level.freedom() + PRIOR_RUNS));
    }

    /** One standard deviation of the difference between the head and the level. */
    double error(BaselineLevel level, double after) {
        return counting((level.value() + after) / 2) * Math.sqrt(dispersion(level) * apart(level));
    }

    /** The smallest change that is not noise: by Student's t, or by a margin so wide that it needs no history. */
    double bar(BaselineLevel level, double after, double multiple) {
        if (!counted && level.freedom() < BaselineLevel.FEWEST_RUNS - 1) {
            return Double.POSITIVE_INFINITY;
        }
        double share = Math.max(1e-4, Math.min(0.5, (level.value() + after) / 2));
        double byHistory =
                student(BUDGET * Math.pow(Math.max(1, Math.min(3, repeats)), 2) * share, level.freedom() + PRIOR_RUNS)
                        * error(level, after);
        double middle = (level.value() + after) / 2;
        double worst = Math.hypot(
                counting(middle) * Math.sqrt(Math.max(1, dispersion(level))), MACHINE * middle * (1 - middle));
        return Math.min(byHistory / USUAL_MULTIPLE, worst * Math.sqrt(apart(level))) * multiple;
    }

    private double apart(BaselineLevel level) {
        return 1 / repeats + 1.0 / Math.max(1, level.runs());
    }

    /** The value that Student's t exceeds with a small chance, by Wallace's approximation. */
    static double student(double chance, double freedom) {
        double root = Math.sqrt(-2 * Math.log(chance));
        // Abramowitz and Stegun, 26.2.22.
        double normal = root - (2.30753 + 0.27061 * root) / (1 + 0.99229 * root + 0.04481 * root * root);
        double scaled = normal * (8 * freedom + 3) / (8 * freedom + 1);
        return Math.sqrt(freedom * Math.expm1(scaled * scaled / freedom));
    }
}
