package dev.tripcount.profile;

import org.jspecify.annotations.Nullable;

/** A two-way branch. */
public record Branch(String location, long taken, long notTaken, int line) implements Site<Branch> {
    public Branch(String location, long taken, long notTaken) {
        this(location, taken, notTaken, 0);
    }

    @Override
    public long weight() {
        return Counts.add(taken, notTaken);
    }

    /** One half for a branch that never ran. */
    public @Nullable Double takenProbability() {
        return weight() == 0 ? Double.valueOf(0.5) : Counts.ratio(taken, weight());
    }

    @Override
    public Branch plus(Branch other) {
        return new Branch(location, Counts.add(taken, other.taken), Counts.add(notTaken, other.notTaken), line);
    }
}
