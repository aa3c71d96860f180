package dev.tripcount.source.lines;

import static dev.tripcount.profile.Counts.orNull;

import dev.tripcount.profile.lines.LineCost;
import org.jspecify.annotations.Nullable;

/**
 * One source line with its figures.
 *
 * @param count how often it ran
 * @param totalCost including the calls that it made
 */
public record LineRow(
        int line,
        @Nullable String text,
        @Nullable Long selfCost,
        @Nullable Long count,
        @Nullable Long totalCost) {
    static LineRow of(LineCost cost, @Nullable String text) {
        return new LineRow(cost.line(), text, orNull(cost.selfCost()), orNull(cost.count()), orNull(cost.totalCost()));
    }
}
