package dev.tripcount.run.query;

import static dev.tripcount.profile.Counts.orNull;

import dev.tripcount.profile.Block;
import dev.tripcount.profile.Thresholds;
import dev.tripcount.profile.location.Location;
import org.jspecify.annotations.Nullable;

public record BlockRow(
        String location,
        @Nullable String function,
        @Nullable String functionKey,
        @Nullable String file,
        @Nullable Integer line,
        @Nullable Long executionCount,
        @Nullable Long instructionCount,
        @Nullable Long totalCycles,
        @Nullable Double avgCycles,
        @Nullable Boolean hot) {

    static BlockRow of(Block block, Location place, Thresholds rules) {
        return new BlockRow(
                block.location(),
                place.functionName(),
                place.functionKey(),
                place.file(),
                place.lineOrNull(),
                orNull(block.executions()),
                orNull(block.instructions()),
                orNull(block.totalCycles()),
                block.averageCycles(),
                rules.hot(block));
    }
}
