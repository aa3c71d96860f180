package dev.tripcount.diff;

import dev.tripcount.profile.Site;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A branch, loop, indirect call site or hint that behaves differently.
 *
 * @param before a probability, an average or a share, by the kind of change; null for a hint, or if it did not run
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
        Supplier<String> describer) {

    public enum Kind {
        FLIPPED,
        LOST_BIAS,
        GAINED_BIAS,
        SHIFTED,
        STARTED_RUNNING,
        STOPPED_RUNNING,
        MORE_TRIPS,
        FEWER_TRIPS,
        MORE_ENTRIES,
        FEWER_ENTRIES,
        NEW_MAXIMUM,
        LOST_DOMINANT_TARGET,
        GAINED_DOMINANT_TARGET,
        NEW_DOMINANT_TARGET,
        GAINED_TARGET,
        LOST_TARGET,
        REPLACED_TARGET,
        HINT_GAINED,
        HINT_LOST,
        UNMATCHED
    }

    static ShapeChange at(Site<?> now, Kind kind, double before, double after, Supplier<String> describer) {
        return new ShapeChange(kind, now.location(), before, after, now.weight(), true, describer);
    }

    /** @param value the site's probability, average or share in the one run in which it ran */
    static ShapeChange ranInOne(
            Site<?> site, boolean inHead, boolean started, @Nullable Double value, Supplier<String> what) {
        return new ShapeChange(
                started ? Kind.STARTED_RUNNING : Kind.STOPPED_RUNNING,
                site.location(),
                started ? null : value,
                started ? value : null,
                site.weight(),
                inHead,
                () -> "ran only in the " + (started ? "head" : "base") + ": " + what.get());
    }

    ShapeChange withWeight(long other) {
        return new ShapeChange(change, location, before, after, other, inHead, describer);
    }

    /**
     * What happened, as the rest of a sentence that starts with the location. Built on demand, as most are never shown.
     */
    public String message() {
        return describer.get();
    }
}
