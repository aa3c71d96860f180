package dev.tripcount.diff;

import static dev.tripcount.profile.Counts.known;

import dev.tripcount.profile.Branch;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Loop;
import dev.tripcount.profile.Site;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Every change to a branch, loop, indirect call site or hint. Swapping the runs gives the opposite of each change. */
public final class SiteDiff {
    private final Comparison comparison;
    private final Comparison.Side base;
    private final Comparison.Side head;
    private final Shapes shapes;

    public SiteDiff(Comparison comparison) {
        this.comparison = comparison;
        this.base = comparison.base();
        this.head = comparison.head();
        this.shapes = comparison.shapes(Shapes.Sensitivity.ANY);
    }

    public Changes<ShapeChange> branches() {
        return paired(shapes.branchMatches(), SiteDiff::counted, new BranchChanges(comparison.rules())::any);
    }

    public Changes<ShapeChange> loops() {
        Matches<Loop> loops = shapes.loopMatches();
        return paired(loops, LoopChanges::counted, new LoopChanges(comparison.base(), comparison.head())::any)
                .plus(alone(loops.onlyBase(), false, functionsOf(head, loops.onlyHead())))
                .plus(alone(loops.onlyHead(), true, functionsOf(base, loops.onlyBase())));
    }

    public Changes<ShapeChange> indirectCalls() {
        return paired(
                shapes.siteMatches(), TargetChanges::counted, new TargetChanges(base, head, comparison.rules())::any);
    }

    public Changes<ShapeChange> hints() {
        return shapes.hints();
    }

    public Changes<ShapeChange> unmatched() {
        return shapes.unmatched();
    }

    /** How many paired sites cannot be compared because one run lacks a count. */
    public long leftOut() {
        return leftOut(shapes.branchMatches(), SiteDiff::counted)
                + leftOut(shapes.loopMatches(), LoopChanges::counted)
                + leftOut(shapes.siteMatches(), TargetChanges::counted);
    }

    /** A change's weight is its site's larger weight, so that the order does not depend on which run is the base. */
    private static <T extends Site<T>> Changes<ShapeChange> paired(
            Matches<T> matches, Predicate<T> counted, BiFunction<T, T, @Nullable ShapeChange> difference) {
        return matches.changes((was, now) -> {
            ShapeChange change = counted.test(was) && counted.test(now) ? difference.apply(was, now) : null;
            return change == null ? null : change.withWeight(Math.max(was.weight(), now.weight()));
        });
    }

    private static <T> long leftOut(Matches<T> matches, Predicate<T> counted) {
        return matches.pairs().stream()
                .filter(pair -> !counted.test(pair.base()) || !counted.test(pair.head()))
                .count();
    }

    /** @param unsure the functions in which the other run has an unmatched loop too, which may be the same one, moved */
    private Changes<ShapeChange> alone(List<Loop> loops, boolean inHead, Set<String> unsure) {
        return Changes.of(loops)
                .where(loop -> LoopChanges.counted(loop) && !unsure.contains(function(inHead ? head : base, loop)))
                .map(loop -> LoopChanges.alone(loop, inHead));
    }

    private static Set<String> functionsOf(Comparison.Side side, List<Loop> loops) {
        return loops.stream().map(loop -> function(side, loop)).collect(Collectors.toSet());
    }

    private static String function(Comparison.Side side, Loop loop) {
        FunctionCounts owner = side.profile().owner(loop.location());
        return owner == null ? loop.location() : side.key(owner);
    }

    private static boolean counted(Branch branch) {
        return known(branch.weight());
    }
}
