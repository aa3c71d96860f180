package dev.tripcount.diff.regression;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.Measure;
import org.jspecify.annotations.Nullable;

/**
 * How much one run, or several repeats together, observed.
 *
 * @param total the weight of the whole program
 * @param work the units of work done; 1 for each run that does not say
 * @param samples the samples behind a sampled total
 */
public record Exposure(double total, double work, double samples, int runs) {
    public static Exposure of(Measure measure, long totalWeight, @Nullable Long totalSamples, @Nullable Double work) {
        boolean weightIsSamples = measure.unit() == null || measure.unit().equals("samples");
        double samples = weightIsSamples || totalSamples == null || totalSamples == 0
                ? (double) totalWeight
                : (double) totalSamples;
        return new Exposure((double) totalWeight, requireNonNullElse(work, 1.0), samples, 1);
    }

    public Exposure plus(Exposure other) {
        return new Exposure(total + other.total, work + other.work, samples + other.samples, runs + other.runs);
    }

    public double totalPerWork() {
        return total / work;
    }

    /** A weight as it is compared: an exact one for each unit of work, any other as a share of the run. */
    public double value(double weight, Accuracy accuracy) {
        if (accuracy == Accuracy.EXACT) {
            return weight / work;
        }
        return total == 0 ? 0 : weight / total;
    }
}
