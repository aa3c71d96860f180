package dev.tripcount.diff;

import org.jspecify.annotations.Nullable;

/**
 * A function that differs between two runs.
 *
 * @param before null for a function that appeared
 * @param after null for a function that vanished
 * @param relative the change as a fraction of {@code before}; null if that is null or 0
 */
public record FunctionChange(
        String function,
        String functionKey,
        Kind change,
        @Nullable Number before,
        @Nullable Number after,
        Number delta,
        @Nullable Double relative) {

    public enum Kind {
        ROSE,
        FELL,
        APPEARED,
        VANISHED
    }

    /** A sort key for the absolute change: the bits of a non-negative double sort as the double does. */
    public long magnitude() {
        return Double.doubleToLongBits(Math.abs(delta.doubleValue()));
    }
}
