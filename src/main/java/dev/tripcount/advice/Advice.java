package dev.tripcount.advice;

import static java.util.Objects.requireNonNull;

import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.location.Location;
import java.util.List;
import java.util.Set;

/**
 * One change that may be worth making.
 *
 * @param operations what it would save, in instructions or bytecodes
 * @param inCounts whether the run's weight holds that; a missed branch, say, takes time but no instruction
 * @param action what to try
 * @param related the keys of the functions, besides its own, into which or from which the change would move work
 */
public record Advice(
        Kind kind,
        Location place,
        double operations,
        boolean inCounts,
        String reason,
        String action,
        List<Bar> evidence,
        Set<String> related) {
    public enum Kind {
        INLINE,
        UNROLL,
        DEVIRTUALIZE,
        BRANCH
    }

    /** @param main whether it is the part that the advice is about */
    public record Bar(String label, double share, boolean main) {}

    public FunctionCounts function() {
        return requireNonNull(place.function());
    }

    /** Its place within its function, in a form that a rebuild, or an edit above the function, does not change. */
    public String anchor() {
        int start = function().symbol().line();
        if (kind == Kind.INLINE || place.source() == null || !place.position().startsWith(place.line() + ":")) {
            return place.position();
        }
        return place.source().file().equals(function().symbol().file())
                ? "+" + (place.line() - start)
                : place.source().label();
    }
}
