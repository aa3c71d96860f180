package dev.tripcount.format;

import dev.tripcount.profile.Metric;
import dev.tripcount.profile.Profile;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * What one pass over a file gave: a profile for each of its metrics.
 *
 * @param metrics in the file's order
 * @param chosen in the metric that was asked for, or else in the file's default
 * @param other makes any other when it is wanted, so that they need not be in memory together
 */
public record Reading(List<Metric> metrics, Profile chosen, Function<Metric, Profile> other) {
    /** For a format that has only one metric. */
    public static Reading of(Profile only) {
        return new Reading(List.of(Metric.of(only.measure())), only, metric -> only);
    }

    /** All but the chosen one. */
    public List<Metric> otherMetrics() {
        String name = Metric.of(chosen.measure()).name();
        return metrics.stream().filter(metric -> !metric.name().equals(name)).toList();
    }

    public Reading map(UnaryOperator<Profile> change) {
        return new Reading(metrics, change.apply(chosen), other.andThen(change));
    }
}
