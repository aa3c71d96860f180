package dev.tripcount.rule;

import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.Measure;
import java.util.List;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * How far a value must be from its level to be more than noise. Counts go by their history alone. Estimates go by
 * Student's t on their history, with counting noise as a prior worth one run: timer samples are steadier than counting
 * predicts in a phased program, and far noisier under a JIT.
 */
public final class Noise {
    /** Standard deviations that a change of counts must reach. Estimates need one more, if they have no history. */
    static final double SIGMAS = 4;

    /** The chance of a false alarm in one run. Up to three repeats get their square as much: a mean has no outliers. */
    private static final double FALSE_ALARMS = 0.001;

    /** The part of those false alarms that the measured total gets, beside the functions' shares. */
    private static final double OF_TOTAL = 0.1;

    /** How much the machine makes a time or a share vary, whatever the number of samples. */
    private static final double MACHINE = 0.1;

    /** How much of a function's time varies with the build and the moment, which repeats have in common. */
    private static final double SHARED = 0.03;

    /** A time must grow this many times before no machine explains it. */
    private static final double BEYOND_MACHINE = 1.5;

    /** Go's heap profiles sample once in so many bytes, and do not say how many samples they took. */
    private static final double BYTES_A_SAMPLE = 512 * 1024;

    /** Stands in for an unknown number of samples. */
    private static final double NOMINAL_SAMPLES = 1_000;

    private final Measure measure;
    private final double samples;
    private final double repeats;

    /** @param repeats the size of the head, in runs like the baseline's */
    private Noise(Measure measure, double samples, double repeats) {
        this.measure = measure;
        this.samples = samples;
        this.repeats = repeats;
    }

    /** @param history not empty */
    public static Noise of(Measure measure, List<RunTotals> history, RunTotals head) {
        if (measure.effectiveAccuracy() != Accuracy.SAMPLED) {
            return new Noise(measure, NOMINAL_SAMPLES, head.runs());
        }
        double samples = Math.max(
                1, history.stream().mapToDouble(RunTotals::samples).average().orElseThrow());
        return new Noise(measure, samples, Math.min(head.runs(), Math.max(1, head.samples()) / samples));
    }

    Noise withRepeats(int runs) {
        return new Noise(measure, samples, runs);
    }

    Noise longer(int times) {
        return new Noise(measure, samples * times, repeats);
    }

    boolean exact() {
        return measure.effectiveAccuracy() == Accuracy.EXACT;
    }

    boolean counted() {
        return measure.effectiveAccuracy() == Accuracy.SAMPLED;
    }

    /** Whether a slower machine raises the total. Events, bytes and objects are not the machine. */
    boolean timed() {
        return measure.accuracy() != Accuracy.EXACT && Quantity.of(measure) == Quantity.TIME;
    }

    /** The detector on a function's history: its counts, or else its shares. */
    public Levels levels(double[] history) {
        return exact() ? Levels.ofCounts(history) : Levels.ofEstimates(history, counted() ? 1 / samples : 0);
    }

    /** The detector on the program's totals. A machine can be slow for many runs in a row, which is no new level. */
    public Levels levelsOfTotals(double[] history) {
        if (exact()) {
            return Levels.ofCounts(history);
        }
        double usual = Levels.median(history.clone());
        return Levels.ofEstimates(history, Math.max(sample(usual), timed() ? MACHINE * usual : 0));
    }

    private double sample(double total) {
        return !counted() && Quantity.of(measure) == Quantity.BYTES ? Math.min(total, BYTES_A_SAMPLE) : total / samples;
    }

    /** One standard deviation of the difference between a function's value and its level. */
    double error(Level level, double after) {
        if (exact()) {
            return level.spread();
        }
        double own = counting((level.value() + after) / 2) * Math.sqrt(dispersion(level)) * apart(level);
        double shared = timed() ? Math.min(level.spread(), SHARED * level.value() * (1 - level.value())) : 0;
        return Math.hypot(own, shared * Math.sqrt(1 - 1 / Math.max(1, repeats)));
    }

    /** For a function, at the gate's own strictness. The false alarms are divided among functions by their shares. */
    double bar(Level level, double after) {
        if (exact()) {
            return SIGMAS * level.spread();
        }
        if (!counted() && level.freedom() < 2) {
            return Double.POSITIVE_INFINITY;
        }
        double share = Math.min(1, (level.value() + after) / 2);
        double worst =
                Math.hypot(counting(share) * Math.sqrt(Math.max(1, dispersion(level))), MACHINE * share * (1 - share));
        return bar(level, Math.max(1e-4, Math.min(0.5, share)), error(level, after), worst);
    }

    /** By Student's t, or by a margin so wide that it needs no history. */
    private double bar(Level level, double part, double error, double worst) {
        double chance = FALSE_ALARMS * Math.pow(Math.max(1, Math.min(3, repeats)), 2) * part;
        return Math.min(student(chance, level.freedom() + 1) * error, (SIGMAS + 1) * worst * apart(level));
    }

    /** The standard deviation of the logarithm of an estimated total's ratio. Repeats share their machine's speed. */
    double errorOfTotal(Level level) {
        return Math.max(relative(level) * apart(level), timed() ? MACHINE : 0);
    }

    private double relative(Level level) {
        double shown = level.value() == 0 ? 0 : level.spread() / level.value();
        return Math.sqrt((level.freedom() * shown * shown + Math.pow(prior(level), 2)) / (level.freedom() + 1));
    }

    private double prior(Level level) {
        double counting = level.value() == 0 ? 1 : Math.sqrt(sample(level.value()) / level.value());
        return Math.hypot(counting, timed() ? MACHINE : MACHINE / 2);
    }

    /** The rise of the program's total that is neither noise nor the machine. */
    public double barOfTotal(Level level) {
        if (exact()) {
            return SIGMAS * level.spread();
        }
        double logarithm =
                bar(level, OF_TOTAL, relative(level) * apart(level), Math.max(prior(level), relative(level)));
        return level.value() * Math.max(Math.expm1(logarithm), timed() ? BEYOND_MACHINE - 1 : 0);
    }

    /** The counting noise of a share in one run. */
    private double counting(double share) {
        double seen = Math.max(1 / (samples + 2), Math.min(share, 1 - 1 / (samples + 2)));
        return Math.sqrt(seen * (1 - seen) / samples);
    }

    /** A history's variance as a multiple of the counting variance. A handful of samples cannot be steadier. */
    private double dispersion(Level level) {
        double shown = Math.pow(level.spread() / counting(level.value()), 2);
        return Math.max(level.value() * samples < 5 ? 1 : 0.15, (level.freedom() * shown + 1) / (level.freedom() + 1));
    }

    private double apart(Level level) {
        return Levels.apart(repeats, level.runs());
    }

    /** The value that Student's t exceeds with a small chance. */
    static double student(double chance, double freedom) {
        return TDistribution.of(freedom).inverseSurvivalProbability(chance);
    }

    /**
     * The smallest change of a function that is listed.
     *
     * @param whole the program's total for each unit of work
     */
    public double least(RegressionRules rules, Level level, double after, double whole, RunTotals head) {
        RiseThresholds wanted = rules.riseThresholds(measure.effectiveAccuracy());
        double rise = wanted.rise() * level.value();
        if (exact()) {
            double floor = Math.max(wanted.share() * whole, (double) wanted.count() * head.runs() / head.work());
            return Math.max(Math.max(rise, floor), wanted.noise() * level.spread());
        }
        double floor = Math.max(wanted.share(), counted() ? (double) wanted.count() / Math.max(1, head.samples()) : 0);
        double bar = wanted.noise() == 0 ? 0 : bar(level, after) * wanted.noise() / (SIGMAS + 1);
        // More work in a function makes the whole run longer too, so its share rises by less.
        return Math.max(Math.max(rise * (1 - level.value()) / (1 + rise), floor), bar);
    }
}
