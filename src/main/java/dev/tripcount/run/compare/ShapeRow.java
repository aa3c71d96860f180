package dev.tripcount.run.compare;

import dev.tripcount.diff.ShapeChange;
import org.jspecify.annotations.Nullable;

/** @param run the id of the run in which the location is found */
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
