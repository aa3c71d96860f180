package dev.tripcount.rule;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * A function whose calls or own work changed, with what changed under it.
 *
 * @param own its own change, whose {@code added} leaves the callees out
 * @param added what it and its callees add to the whole, less what only moved among them
 * @param callees the largest change first
 */
record Culprit(Shift own, double added, List<Shift> callees) {
    /** A part with this much of a change is the change. */
    static final double MOST = 0.75;

    String key() {
        return own.key();
    }

    Stream<Shift> members() {
        return Stream.concat(Stream.of(own), callees.stream());
    }

    int sign() {
        return added > 0 ? 1 : -1;
    }

    /** The member that changed most, by which later commits tell whether the change still stands. */
    Shift heaviest() {
        return own.cost().inclusive()
                ? own
                : members()
                        .max(Comparator.comparingDouble(it -> sign() * it.added()))
                        .orElseThrow();
    }
}
