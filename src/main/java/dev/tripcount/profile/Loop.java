package dev.tripcount.profile;

import static dev.tripcount.profile.Counts.known;

import org.jspecify.annotations.Nullable;

/**
 * A loop's trips.
 *
 * @param minIterations unknown for a loop that was never entered
 * @param histogram null unless it was recorded: none is ever made up from the other counts
 */
public record Loop(
        String location,
        long entries,
        long iterations,
        long minIterations,
        long maxIterations,
        @Nullable Histogram histogram,
        int line)
        implements Site<Loop> {

    public Loop(String location, long entries, long iterations, long minIterations, long maxIterations) {
        this(location, entries, iterations, minIterations, maxIterations, null, 0);
    }

    @Override
    public long weight() {
        return iterations;
    }

    public @Nullable Double averageIterations() {
        return Counts.ratio(iterations, entries);
    }

    @Override
    public Loop plus(Loop other) {
        return new Loop(
                location,
                Counts.add(entries, other.entries),
                Counts.add(iterations, other.iterations),
                smallerMinimum(other),
                Counts.max(maxIterations, other.maxIterations),
                histogram == null || other.histogram == null ? null : histogram.plus(other.histogram),
                line);
    }

    private long smallerMinimum(Loop other) {
        if (neverEntered()) {
            return other.minIterations;
        }
        return other.neverEntered() ? minIterations : Counts.min(minIterations, other.minIterations);
    }

    private boolean neverEntered() {
        return entries == 0 && !known(minIterations);
    }
}
