package dev.tripcount.advice;

import static java.util.Objects.requireNonNull;

import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.location.Location;
import java.util.List;
import java.util.Set;

/**
 * One suggested optimisation.
 *
 * @param operations what it would save, in instructions or bytecodes
 * @param inCounts whether that cost is part of the run's weight; a mispredicted branch, say, takes time but no
 *     instruction
 * @param action what to try
 * @param related the keys of the other functions that the change would move work into or out of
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

    /**
     * One bar of the evidence chart.
     *
     * @param main whether this is the part that the advice is about
     */
    public record Bar(String label, double share, boolean main) {}

    public FunctionCounts function() {
        return requireNonNull(place.function());
    }

    /** The advice's position in its function, in a form that survives a rebuild or an edit above the function. */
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
