package dev.tripcount.profile;

import static java.util.Objects.requireNonNullElse;

/** One of the quantities that a file measures. */
public record Metric(String name, String unit) {

    /** Where a format names none, the unit stands for it. */
    public static Metric of(Measure measure) {
        return new Metric(requireNonNullElse(measure.metric(), measure.weightUnit()), measure.weightUnit());
    }
}
