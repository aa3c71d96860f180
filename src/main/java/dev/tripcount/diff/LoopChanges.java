package dev.tripcount.diff;

import static dev.tripcount.profile.Counts.known;
import static java.util.Objects.requireNonNull;

import dev.tripcount.diff.ShapeChange.Kind;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Loop;
import dev.tripcount.profile.text.Words;
import org.jspecify.annotations.Nullable;

/** Classifies how a loop changed between two runs. The loop's entries and iterations must be known. */
record LoopChanges(Comparison.Side base, Comparison.Side head) {
    static final double LEAST_FACTOR = 1.01;

    /** The maximum comes from a single entry, so it is far noisier than an average. */
    private static final double LEAST_FACTOR_OF_MAXIMUM = 2;

    static boolean counted(Loop loop) {
        return known(loop.entries()) && known(loop.iterations());
    }

    /** A change in the average trip count of a loop that both runs entered. */
    static @Nullable ShapeChange trips(Loop was, Loop now, double factor) {
        double before = average(was);
        double after = average(now);
        if (!differ(before, after, factor)) {
            return null;
        }
        return ShapeChange.at(
                now,
                after > before ? Kind.MORE_TRIPS : Kind.FEWER_TRIPS,
                before,
                after,
                () -> "runs " + (after > before ? "longer" : "shorter") + ": it averaged " + Words.number(before)
                        + " trips, and now " + Words.number(after));
    }

    @Nullable
    ShapeChange any(Loop was, Loop now) {
        if (was.entries() == 0 || now.entries() == 0) {
            return enteredInOne(now, true, was.entries() == 0 ? now : was, was.entries() == 0);
        }
        ShapeChange change = trips(was, now, LEAST_FACTOR);
        change = change == null ? entries(was, now) : change;
        return change == null ? maximum(was, now) : change;
    }

    /** For a loop that only one run lists, since collectors omit loops that were never entered. */
    static @Nullable ShapeChange alone(Loop loop, boolean inHead) {
        return enteredInOne(loop, inHead, loop, inHead);
    }

    private static @Nullable ShapeChange enteredInOne(Loop place, boolean inHead, Loop ran, boolean started) {
        return ran.entries() == 0
                ? null
                : ShapeChange.ranInOne(
                        place,
                        inHead,
                        started,
                        average(ran),
                        () -> Words.count(ran.iterations(), "trip") + " in "
                                + Words.count(ran.entries(), "entry", "entries"));
    }

    /** Compares entries per call if calls are known, so that calling a function more does not flag all its loops. */
    private @Nullable ShapeChange entries(Loop was, Loop now) {
        long callsBefore = calls(base, was);
        long callsAfter = calls(head, now);
        boolean perCall = callsBefore > 0 && callsAfter > 0;
        double before = (double) was.entries() / (perCall ? (double) callsBefore : base.work());
        double after = (double) now.entries() / (perCall ? (double) callsAfter : head.work());
        if (!differ(before, after, LEAST_FACTOR)) {
            return null;
        }
        String ofWork = base.work() == head.work() ? "" : " for each unit of work";
        return ShapeChange.at(
                now,
                after > before ? Kind.MORE_ENTRIES : Kind.FEWER_ENTRIES,
                before,
                after,
                () -> "is entered " + (after > before ? "more" : "less") + " often: its entries"
                        + (perCall ? " for each call" : ofWork) + " went from " + Words.number(before) + " to "
                        + Words.number(after));
    }

    private static @Nullable ShapeChange maximum(Loop was, Loop now) {
        double before = (double) was.maxIterations();
        double after = (double) now.maxIterations();
        return known(was.maxIterations())
                        && known(now.maxIterations())
                        && differ(before, after, LEAST_FACTOR_OF_MAXIMUM)
                ? ShapeChange.at(
                        now,
                        Kind.NEW_MAXIMUM,
                        before,
                        after,
                        () -> "has the same average, but made at most " + Words.count(was.maxIterations(), "trip")
                                + ", and now " + Words.count(now.maxIterations()))
                : null;
    }

    private static long calls(Comparison.Side side, Loop loop) {
        FunctionCounts owner = side.profile().owner(loop.location());
        return owner == null ? 0 : owner.calls();
    }

    private static boolean differ(double before, double after, double factor) {
        return before != after && Math.max(before, after) >= factor * Math.min(before, after);
    }

    private static double average(Loop loop) {
        return requireNonNull(loop.averageIterations());
    }
}
