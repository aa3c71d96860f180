package dev.tripcount.rule;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.Measure;
import org.jspecify.annotations.Nullable;

/**
 * The totals of one run, or of several repeats together.
 *
 * @param total the weight of the whole program
 * @param work the units of work done; 1 for each run that does not say
 * @param samples the samples behind a sampled total
 */
public record RunTotals(double total, double work, double samples, int runs) {
    public static RunTotals of(Measure measure, long totalWeight, @Nullable Long totalSamples, @Nullable Double work) {
        // Collapsed stacks call their weights samples even where each is multiplied by a period.
        boolean weightIsSamples =
                measure.unit() == null || (measure.unit().equals("samples") && measure.totalsAreCycles());
        double samples = weightIsSamples || totalSamples == null || totalSamples <= 0
                ? (double) totalWeight
                : (double) totalSamples;
        return new RunTotals((double) totalWeight, requireNonNullElse(work, 1.0), samples, 1);
    }

    public RunTotals plus(RunTotals other) {
        return new RunTotals(total + other.total, work + other.work, samples + other.samples, runs + other.runs);
    }

    public double totalPerWork() {
        return total / work;
    }

    /** A weight as it is compared: per unit of work if exact, and otherwise as a share of the run. */
    public double value(double weight, Accuracy accuracy) {
        if (accuracy == Accuracy.EXACT) {
            return weight / work;
        }
        return total == 0 ? 0 : weight / total;
    }
}
