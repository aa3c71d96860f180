package dev.tripcount.profile;

import org.jspecify.annotations.Nullable;

/** A call site whose target is chosen at run time. A target is a function's key, or any other name. */
public record IndirectCall(
        String location,
        long totalCalls,
        Tally targets,
        @Nullable Specialization specialization,
        int line) implements Site<IndirectCall> {

    public IndirectCall(String location, long totalCalls, Tally targets) {
        this(location, totalCalls, targets, null, 0);
    }

    @Override
    public long weight() {
        return totalCalls;
    }

    public @Nullable String mostCommonTarget() {
        Tally.Item top = targets.top();
        return top == null ? null : top.key();
    }

    /** The share of the calls that the most common target took. */
    public @Nullable Double topShare() {
        Tally.Item top = targets.top();
        if (top == null) {
            return targets.items().isEmpty() ? Counts.ratio(0, totalCalls) : null;
        }
        return Counts.ratio(top.count(), totalCalls);
    }

    @Override
    public IndirectCall plus(IndirectCall other) {
        return new IndirectCall(
                location,
                Counts.add(totalCalls, other.totalCalls),
                targets.plus(other.targets),
                specialization == null || other.specialization == null
                        ? null
                        : specialization.plus(other.specialization),
                line);
    }
}
