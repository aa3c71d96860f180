package dev.tripcount.profile;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.profile.text.MetricNames;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a profile's costs measure. Profiles add up only where this is equal, but for its accuracy.
 *
 * @param format the id of the format that it was read from
 * @param metric the sample type or event, in a format that names one
 * @param unit the unit of self cost; null where the profile has no self cost
 * @param samplingRate every Nth event was recorded
 */
public record Measure(
        String format, @Nullable String metric, @Nullable String unit, Accuracy accuracy, long samplingRate) {
    public static final String NATIVE = "native";

    /** Whether a format is a coverage tool's. */
    public static boolean isCoverage(String format) {
        return Set.of("lcov", "gcov", "llvm-cov").contains(format);
    }

    /** Counts of events, with no cost. */
    public static Measure events(String format) {
        return new Measure(format, null, null, Accuracy.EXACT, 1);
    }

    public Measure withSamplingRate(long rate) {
        return new Measure(format, metric, unit, accuracy, rate);
    }

    public Measure withAccuracy(Accuracy other) {
        return new Measure(format, metric, unit, other, samplingRate);
    }

    /** The unit of a function's weight. */
    public String weightUnit() {
        return requireNonNullElse(unit, "events");
    }

    /**
     * Whether a function's total cost is {@code total_cycles}, which is not in the unit of self cost. A native file that
     * names its metric, as an export of another format does, has totals of that metric instead.
     */
    public boolean totalsAreCycles() {
        return format.equals(NATIVE) && metric == null;
    }

    /** The same for people. A bare count is of whatever its metric names. */
    public String unitInWords() {
        return MetricNames.inWords(metric != null && weightUnit().equals("count") ? metric : weightUnit());
    }

    public String totalUnit() {
        return totalsAreCycles() ? "cycles" : unitInWords();
    }

    public Accuracy effectiveAccuracy() {
        return samplingRate > 1 && accuracy == Accuracy.EXACT ? Accuracy.SAMPLED : accuracy;
    }

    public boolean estimated() {
        return effectiveAccuracy() != Accuracy.EXACT;
    }

    public String describe() {
        return format + (metric == null ? "" : " " + metric) + " in " + weightUnit()
                + (samplingRate == 1 ? "" : " at sampling rate " + samplingRate);
    }
}
