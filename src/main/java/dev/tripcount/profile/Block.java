package dev.tripcount.profile;

import org.jspecify.annotations.Nullable;

/** A basic block, or a counter that stands for one. */
public record Block(String location, long executions, long instructions, long totalCycles, int line)
        implements Site<Block> {
    public Block(String location, long executions, long instructions, long totalCycles) {
        this(location, executions, instructions, totalCycles, 0);
    }

    @Override
    public long weight() {
        return executions;
    }

    public @Nullable Double averageCycles() {
        return Counts.ratio(totalCycles, executions);
    }

    @Override
    public Block plus(Block other) {
        return new Block(
                location,
                Counts.add(executions, other.executions),
                Counts.max(instructions, other.instructions),
                Counts.add(totalCycles, other.totalCycles),
                line);
    }
}
