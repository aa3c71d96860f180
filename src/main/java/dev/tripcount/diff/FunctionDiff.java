package dev.tripcount.diff;

import static dev.tripcount.profile.Counts.known;

import dev.tripcount.profile.Keyed;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares two runs' functions by one quantity. A function whose value is unknown in either run is left out of every
 * figure.
 */
public final class FunctionDiff {
    /**
     * @param overlap Σ min(share in base, share in head): 1 for the same shape, 0 for nothing in common, null without counts
     * @param leftOut the names of the functions that are in none of the figures, sorted
     */
    public record Totals(
            Number before, Number after, @Nullable Double overlap, List<String> leftOut) {}

    /** Units of work are decimals and sums of them, so 100 ÷ 1.1 and 300 ÷ 3.3 differ in their last bits. */
    private static final double ROUNDING = 1e-14;

    private final Comparison comparison;
    private final Comparison.Side base;
    private final Comparison.Side head;
    private final Matches<FunctionWeight> functions;
    private final Basis basis;
    private final Map<String, Integer> baseGaps;
    private final Map<String, Integer> headGaps;

    FunctionDiff(Comparison comparison, Basis basis) {
        this.comparison = comparison;
        this.base = comparison.base();
        this.head = comparison.head();
        this.functions = comparison.functionMatches();
        this.basis = basis;
        this.baseGaps = gaps(base, basis);
        this.headGaps = gaps(head, basis);
    }

    /** For each function key, how many of the counts that make up its weight are missing. */
    private static Map<String, Integer> gaps(Comparison.Side side, Basis basis) {
        Map<String, Integer> gaps = new HashMap<>();
        if (basis == Basis.WEIGHT) {
            side.analysis()
                    .ranking()
                    .gaps()
                    .forEach((function, lacking) -> gaps.merge(side.key(function), lacking, Integer::sum));
        }
        return gaps;
    }

    /** The difference of two quotients; 0 if it is only rounding error. */
    public static double difference(double before, double after) {
        return Math.abs(after - before) <= ROUNDING * Math.max(before, after) ? 0 : after - before;
    }

    public Changes<FunctionChange> changes() {
        return functions.changes(this::changed, this::vanished, this::appeared);
    }

    private boolean counted(FunctionWeight function) {
        return known(basis.of(function));
    }

    private boolean comparable(FunctionWeight was, FunctionWeight now) {
        return counted(was) && counted(now) && Objects.equals(baseGaps.get(was.key()), headGaps.get(now.key()));
    }

    private @Nullable FunctionChange changed(FunctionWeight was, FunctionWeight now) {
        Number delta = delta(basis.of(was), basis.of(now));
        if (delta.doubleValue() == 0 || !comparable(was, now)) {
            return null;
        }
        FunctionChange.Kind kind = delta.doubleValue() > 0 ? FunctionChange.Kind.ROSE : FunctionChange.Kind.FELL;
        return change(now, kind, base.perWork(basis.of(was)), head.perWork(basis.of(now)), delta);
    }

    private @Nullable FunctionChange vanished(FunctionWeight function) {
        long before = basis.of(function);
        return known(before)
                ? change(function, FunctionChange.Kind.VANISHED, base.perWork(before), null, delta(before, 0))
                : null;
    }

    private @Nullable FunctionChange appeared(FunctionWeight function) {
        long after = basis.of(function);
        return known(after)
                ? change(function, FunctionChange.Kind.APPEARED, null, head.perWork(after), delta(0, after))
                : null;
    }

    private Number delta(long before, long after) {
        if (base.work() == 1 && head.work() == 1) {
            return after - before;
        }
        return difference((double) before / base.work(), (double) after / head.work());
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

    public Totals totals() {
        List<FunctionWeight> before = new ArrayList<>();
        List<FunctionWeight> after = new ArrayList<>();
        List<String> leftOut = new ArrayList<>();
        for (Matches.Pair<FunctionWeight> pair : functions.pairs()) {
            if (comparable(pair.base(), pair.head())) {
                before.add(pair.base());
                after.add(pair.head());
            } else {
                leftOut.add(pair.head().name());
            }
        }
        int paired = before.size();
        functions.onlyBase().stream().filter(this::counted).forEach(before::add);
        functions.onlyHead().stream().filter(this::counted).forEach(after::add);
        Stream.concat(functions.onlyBase().stream(), functions.onlyHead().stream())
                .filter(function -> !counted(function))
                .forEach(function -> leftOut.add(function.name()));
        Collections.sort(leftOut);

        Double overlap = overlap(values(before).toArray(), values(after).toArray(), paired);
        if (basis == Basis.TIME && !head.profile().measure().totalsAreCycles()) {
            // Including all callees, a program costs the sum of the self costs.
            Totals weights = comparison.by(Basis.WEIGHT).totals();
            return new Totals(weights.before(), weights.after(), overlap, leftOut);
        }
        return new Totals(total(base, before), total(head, after), overlap, leftOut);
    }

    /** @param paired how many leading values belong to the same function on both sides */
    private static @Nullable Double overlap(long[] before, long[] after, int paired) {
        double baseTotal = sum(LongStream.of(before).asDoubleStream());
        double headTotal = sum(LongStream.of(after).asDoubleStream());
        if (baseTotal == 0 || headTotal == 0) {
            return null;
        }
        double sum = sum(IntStream.range(0, paired)
                .mapToDouble(i -> Math.min((double) before[i] / baseTotal, (double) after[i] / headTotal)));
        return sum > 1 - 1e-12 ? 1 : sum;
    }

    /** Sorted, so that swapping the runs, which reorders the pairs, rounds the same way. */
    private static double sum(DoubleStream values) {
        return values.sorted().sum();
    }

    /**
     * Cycle counts include callees, so only the outermost functions are summed. Mutual recursion has no outermost
     * function, so the largest count is a lower bound.
     */
    private Number total(Comparison.Side side, List<FunctionWeight> counted) {
        if (basis != Basis.TIME) {
            return side.perWork(sum(counted));
        }
        Number outermost = sum(
                counted.stream().filter(function -> outermost(side, function)).toList());
        Number longest = values(counted).max().orElse(0);
        return side.perWork(outermost.doubleValue() >= longest.doubleValue() ? outermost : longest);
    }

    private static boolean outermost(Comparison.Side side, FunctionWeight function) {
        int index = Keyed.indexOf(side.profile().functions(), function.functionKey());
        return side.analysis().callGraph().into(index).stream().allMatch(edge -> edge.caller() == index);
    }

    private LongStream values(List<FunctionWeight> some) {
        return some.stream().mapToLong(basis::of);
    }

    /** An integer, unless it exceeds 2^63. */
    private Number sum(List<FunctionWeight> some) {
        try {
            return values(some).reduce(0, Math::addExact);
        } catch (ArithmeticException overflow) {
            return values(some).asDoubleStream().sum();
        }
    }
}
