package dev.tripcount.diff;

import dev.tripcount.profile.Loop;
import dev.tripcount.profile.Site;

/**
 * The changes of a {@link SiteDiff} that can slow a program even if no function does more work.
 *
 * @param leastRuns how often an entry must have run, in both profiles
 * @param tripFactor the factor by which a loop's average trips must have grown
 * @param flipDistance how far a branch's probability must have moved in crossing one half
 */
public record Slowdowns(SiteDiff diff, long leastRuns, double tripFactor, double flipDistance) {
    public Changes<ShapeChange> branches() {
        BranchChanges changes = new BranchChanges(
                diff.comparison().rules(), diff.comparison().head().profile().measure());
        return diff.branchMatches()
                .changes((was, now) -> ranEnough(was, now) ? changes.harmful(was, now, flipDistance) : null);
    }

    /** A loop's run count is its entries or its iterations, whichever is larger. */
    public Changes<ShapeChange> loops() {
        return diff.loopMatches()
                .changes((was, now) -> {
                    long runs = Math.max(
                            Math.max(was.entries(), was.iterations()), Math.max(now.entries(), now.iterations()));
                    return entered(was) && entered(now) && runs >= leastRuns
                            ? LoopChanges.trips(was, now, tripFactor)
                            : null;
                })
                .where(change -> change.change() == ShapeChange.Kind.MORE_TRIPS);
    }

    public Changes<ShapeChange> indirectCalls() {
        Comparison both = diff.comparison();
        TargetChanges changes = new TargetChanges(both.base(), both.head(), both.rules());
        return diff.siteMatches()
                .changes((was, now) ->
                        ranEnough(was, now) && was.mostCommonTarget() != null && now.mostCommonTarget() != null
                                ? changes.harmful(was, now)
                                : null);
    }

    public Changes<ShapeChange> lostHints() {
        return diff.hints(leastRuns).where(change -> change.change() == ShapeChange.Kind.HINT_LOST && change.inHead());
    }

    private boolean ranEnough(Site<?> was, Site<?> now) {
        return Math.min(was.weight(), now.weight()) >= leastRuns;
    }

    private static boolean entered(Loop loop) {
        return LoopChanges.counted(loop) && loop.entries() > 0;
    }
}
