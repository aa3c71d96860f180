package dev.tripcount.explore.compare;

import dev.tripcount.diff.ShapeChange;
import org.jspecify.annotations.Nullable;

/**
 * One changed branch, loop, call site or hint.
 *
 * @param run the id of the run that has the location
 */
public record ShapeRow(
        String location,
        @Nullable String function,
        @Nullable String functionKey,
        String run,
        ShapeChange.Kind change,
        @Nullable Double before,
        @Nullable Double after,
        @Nullable Long weight,
        String message) {}
