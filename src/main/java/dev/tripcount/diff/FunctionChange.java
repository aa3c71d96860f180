package dev.tripcount.diff;

import org.jspecify.annotations.Nullable;

/**
 * A function that differs between two runs.
 *
 * @param before null for a function that appeared
 * @param after null for a function that vanished
 * @param relative the change as a fraction of {@code before}, where there was something before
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

    /** Orders changes by their size either way: the bits of a double that is not negative sort as the double does. */
    public long magnitude() {
        return Double.doubleToLongBits(Math.abs(delta.doubleValue()));
    }
}
