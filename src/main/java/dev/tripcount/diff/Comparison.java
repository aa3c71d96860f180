package dev.tripcount.diff;

import static dev.tripcount.profile.Counts.known;

import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.ProfileException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What changed from a base profile to a head profile. */
public final class Comparison {
    /** A profile, and the units of work that its counts are divided by. */
    public record Side(Analysis analysis, List<FunctionWeight> functions, double work) {
        public Side(Analysis analysis, double work) {
            this(analysis, FunctionWeight.of(analysis), work);
        }
        /** Stays a whole number where it can, since a double is exact only to 2^53. */
        Number perWork(long count) {
            if (work == 1) {
                return count;
            }
            return (double) count / work;
        }
    }

    private final Side base;
    private final Side head;
    private final Matches<FunctionWeight> functions;

    /** @throws ProfileException if the two profiles' weights are of different kinds */
    public Comparison(Side base, Side head) {
        requireComparable(
                base.analysis().profile().measure(), head.analysis().profile().measure());
        this.base = base;
        this.head = head;
        this.functions = Matches.byKey(base.functions(), head.functions());
    }

    private static void requireComparable(Measure base, Measure head) {
        // Each format counts its own kinds of event, whereas a named unit means the same in all of them.
        boolean sameKind = base.weightUnit().equals(head.weightUnit())
                && (base.unit() != null || base.format().equals(head.format()))
                && (base.metric() == null
                        || head.metric() == null
                        || base.metric().equals(head.metric()))
                && base.samplingRate() == head.samplingRate();
        if (!sameKind) {
            throw new ProfileException("These runs cannot be compared: the base is " + base.describe()
                    + ", the head is " + head.describe() + ". Pick two runs with the same unit and kind of weight.");
        }
    }

    public Number totalBefore() {
        return base.perWork(base.analysis().ranking().total());
    }

    public Number totalAfter() {
        return head.perWork(head.analysis().ranking().total());
    }

    /** Σ min(share in base, share in head): 1 for the same shape, 0 for nothing in common, null without weights. */
    public @Nullable Double overlap() {
        double baseTotal = (double) base.analysis().ranking().total();
        double headTotal = (double) head.analysis().ranking().total();
        if (baseTotal == 0 || headTotal == 0) {
            return null;
        }
        double sum = functions.pairs().stream()
                .filter(pair -> known(pair.base().weight()) && known(pair.head().weight()))
                .mapToDouble(pair -> Math.min(
                        (double) pair.base().weight() / baseTotal,
                        (double) pair.head().weight() / headTotal))
                .sum();
        return sum > 1 - 1e-12 ? 1 : sum;
    }

    /** Whether both runs know this quantity for some function. */
    public boolean knows(Basis basis) {
        return Stream.of(base, head)
                .allMatch(side -> side.functions().stream().anyMatch(function -> known(basis.of(function))));
    }

    /** A function whose value is unknown in either run is left out. */
    public Changes<FunctionChange> functions(Basis basis) {
        return functions.changes(
                (was, now) -> changed(now, basis.of(was), basis.of(now)),
                gone -> vanished(gone, basis.of(gone)),
                added -> appeared(added, basis.of(added)));
    }

    private @Nullable FunctionChange changed(FunctionWeight function, long before, long after) {
        Number delta = delta(before, after);
        if (!known(before) || !known(after) || delta.doubleValue() == 0) {
            return null;
        }
        FunctionChange.Kind kind = delta.doubleValue() > 0 ? FunctionChange.Kind.ROSE : FunctionChange.Kind.FELL;
        return change(function, kind, base.perWork(before), head.perWork(after), delta);
    }

    private @Nullable FunctionChange vanished(FunctionWeight function, long before) {
        return known(before)
                ? change(function, FunctionChange.Kind.VANISHED, base.perWork(before), null, delta(before, 0))
                : null;
    }

    private @Nullable FunctionChange appeared(FunctionWeight function, long after) {
        return known(after)
                ? change(function, FunctionChange.Kind.APPEARED, null, head.perWork(after), delta(0, after))
                : null;
    }

    private Number delta(long before, long after) {
        if (base.work() == 1 && head.work() == 1) {
            return after - before;
        }
        return head.perWork(after).doubleValue() - base.perWork(before).doubleValue();
    }

    private static FunctionChange change(
            FunctionWeight function,
            FunctionChange.Kind kind,
            @Nullable Number before,
            @Nullable Number after,
            Number delta) {
        Double relative =
                before == null || before.doubleValue() == 0 ? null : delta.doubleValue() / before.doubleValue();
        return new FunctionChange(function.name(), function.functionKey(), kind, before, after, delta, relative);
    }

    public Shapes shapes(Shapes.Sensitivity sensitivity) {
        return new Shapes(base.analysis(), head.analysis(), functions, sensitivity);
    }
}
