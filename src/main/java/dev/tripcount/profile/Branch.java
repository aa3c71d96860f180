package dev.tripcount.profile;

import org.jspecify.annotations.Nullable;

/**
 * A two-way branch.
 *
 * @param takenIsTrue whether "taken" is known to mean that the source's condition was true. Otherwise it may be a jump
 */
public record Branch(String location, long taken, long notTaken, int line, boolean takenIsTrue)
        implements Site<Branch> {

    public Branch(String location, long taken, long notTaken, int line) {
        this(location, taken, notTaken, line, false);
    }

    public Branch(String location, long taken, long notTaken) {
        this(location, taken, notTaken, 0);
    }

    public long trueCount() {
        return takenIsTrue ? taken : Counts.UNKNOWN;
    }

    public long falseCount() {
        return takenIsTrue ? notTaken : Counts.UNKNOWN;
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
        return new Branch(
                location,
                Counts.add(taken, other.taken),
                Counts.add(notTaken, other.notTaken),
                line,
                takenIsTrue && other.takenIsTrue);
    }
}
