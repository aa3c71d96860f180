package dev.tripcount.run.query;

import static dev.tripcount.profile.Counts.orNull;

import dev.tripcount.profile.Block;
import dev.tripcount.profile.Thresholds;
import org.jspecify.annotations.Nullable;

public record BlockRow(
        String location,
        @Nullable String function,
        @Nullable String functionKey,
        @Nullable Integer line,
        @Nullable Long executionCount,
        @Nullable Long instructionCount,
        @Nullable Long totalCycles,
        @Nullable Double avgCycles,
        @Nullable Boolean hot)
        implements Placed {

    static BlockRow of(Block block, Place place, Thresholds rules) {
        return new BlockRow(
                block.location(),
                place.function(),
                place.functionKey(),
                Place.line(block.line()),
                orNull(block.executions()),
                orNull(block.instructions()),
                orNull(block.totalCycles()),
                block.averageCycles(),
                rules.hot(block));
    }
}
