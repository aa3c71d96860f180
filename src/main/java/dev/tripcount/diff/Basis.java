package dev.tripcount.diff;

import dev.tripcount.profile.Measure;

/** The quantity by which functions are compared. */
public enum Basis {
    WEIGHT,
    CALLS,
    /** The cost with callees included. */
    TIME;

    long of(FunctionWeight function) {
        return switch (this) {
            case WEIGHT -> function.weight();
            case CALLS -> function.calls();
            case TIME -> function.totalCost();
        };
    }

    public String unit(Measure measure) {
        return switch (this) {
            case WEIGHT -> measure.weightUnit();
            case CALLS -> "calls";
            case TIME -> measure.totalsAreCycles() ? measure.totalUnit() : measure.weightUnit();
        };
    }
}
