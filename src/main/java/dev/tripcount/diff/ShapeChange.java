package dev.tripcount.diff;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A branch, loop, indirect call site or hint that behaves differently.
 *
 * @param before a probability, an average or a share, by the kind of change; null for a hint
 * @param weight how often it ran, which orders lists
 * @param inHead whether the location is the head's, rather than one that only the base has
 */
public record ShapeChange(
        Kind change,
        String location,
        @Nullable Double before,
        @Nullable Double after,
        long weight,
        boolean inHead,
        Supplier<String> wording) {

    public enum Kind {
        FLIPPED,
        LOST_BIAS,
        MORE_TRIPS,
        FEWER_TRIPS,
        LOST_DOMINANT_TARGET,
        NEW_DOMINANT_TARGET,
        GAINED_TARGET,
        HINT_GAINED,
        HINT_LOST,
        UNMATCHED
    }

    /** What happened, as the rest of a sentence that starts with the location. Worded on demand, as most are never shown. */
    public String message() {
        return wording.get();
    }
}
