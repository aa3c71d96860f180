package dev.tripcount.diff;

import dev.tripcount.diff.source.LineMap;
import dev.tripcount.profile.Branch;
import dev.tripcount.profile.IndirectCall;
import dev.tripcount.profile.Loop;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.Site;
import dev.tripcount.profile.Thresholds;
import dev.tripcount.profile.location.Locations;
import dev.tripcount.profile.location.SourceLine;
import java.util.List;
import java.util.function.Function;

/**
 * The changes to branches, loops, call sites and hints that a check reports: those that can slow a program even if no
 * function does more work. {@link SiteDiff} has every change.
 */
public final class Shapes {
    /**
     * How large a change must be to be listed.
     *
     * @param leastRuns how often an entry must have run, in both profiles
     * @param tripFactor the factor by which a loop's average trips must have changed
     * @param flipDistance how far a branch's probability must have moved in crossing one half
     */
    public record Sensitivity(long leastRuns, double tripFactor, double flipDistance) {
        public static final Sensitivity ANY = new Sensitivity(1, LoopChanges.LEAST_FACTOR, 0);
    }

    private final Comparison comparison;
    private final Thresholds rules;
    private final Sensitivity sensitivity;
    private final Matches<Branch> branches;
    private final Matches<Loop> loops;
    private final Matches<IndirectCall> sites;

    Shapes(Comparison comparison, Sensitivity sensitivity) {
        this.comparison = comparison;
        this.rules = comparison.rules();
        this.sensitivity = sensitivity;
        this.branches = match(comparison, Section.BRANCHES, Profile::branches);
        this.loops = match(comparison, Section.LOOPS, Profile::loops);
        this.sites = match(comparison, Section.INDIRECT_CALLS, Profile::indirectCalls);
    }

    private Shapes(Shapes matched, Sensitivity sensitivity) {
        this.comparison = matched.comparison;
        this.rules = matched.rules;
        this.sensitivity = sensitivity;
        this.branches = matched.branches;
        this.loops = matched.loops;
        this.sites = matched.sites;
    }

    /** A section that one run did not record is unknown there, so nothing in it counts as added or removed. */
    private static <T extends Site<T>> Matches<T> match(
            Comparison comparison, Section section, Function<Profile, List<T>> entries) {
        return SiteMatcher.match(
                comparison.base(),
                comparison.head(),
                comparison.edits(),
                comparison.bothRecord(section) ? entries : profile -> List.<T>of());
    }

    /** The same matches at another sensitivity. */
    public Shapes at(Sensitivity other) {
        return new Shapes(this, other);
    }

    public Matches<FunctionWeight> functionMatches() {
        return comparison.functionMatches();
    }

    /** Whether the sources show that one of the head's sites is on a line that the base lacks. */
    public boolean isOnNewLine(Site<?> site) {
        SourceLine place = new Locations(comparison.head().profile()).of(site).source();
        LineMap lines = place == null ? null : comparison.edits().between(null, place.file());
        return place != null && lines != null && lines.change(place.line()) == LineMap.Change.ADDED;
    }

    public Matches<Branch> branchMatches() {
        return branches;
    }

    public Matches<Loop> loopMatches() {
        return loops;
    }

    public Matches<IndirectCall> siteMatches() {
        return sites;
    }

    public Changes<ShapeChange> branches() {
        BranchChanges changes = new BranchChanges(rules);
        return branches.changes(
                (was, now) -> ranEnough(was, now) ? changes.harmful(was, now, sensitivity.flipDistance()) : null);
    }

    /** A loop's run count is its entries or its iterations, whichever is larger. */
    public Changes<ShapeChange> loops() {
        return loops.changes((was, now) -> {
            long runs = Math.max(Math.max(was.entries(), was.iterations()), Math.max(now.entries(), now.iterations()));
            return entered(was) && entered(now) && runs >= sensitivity.leastRuns()
                    ? LoopChanges.trips(was, now, sensitivity.tripFactor())
                    : null;
        });
    }

    public Changes<ShapeChange> indirectCalls() {
        TargetChanges changes = new TargetChanges(comparison.base(), comparison.head(), rules);
        return sites.changes(
                (was, now) -> ranEnough(was, now) && was.mostCommonTarget() != null && now.mostCommonTarget() != null
                        ? changes.harmful(was, now)
                        : null);
    }

    public Changes<ShapeChange> hints() {
        HintChanges<FunctionWeight> inline = new HintChanges<>(
                "an inline",
                FunctionWeight::functionKey,
                FunctionWeight::calls,
                function -> rules.inlineBenefit(function.calls()));
        HintChanges<Loop> unroll = new HintChanges<>("an unroll", Loop::location, Loop::weight, rules::unrollBenefit);
        HintChanges<IndirectCall> devirtualize = new HintChanges<>(
                "a devirtualize", IndirectCall::location, IndirectCall::weight, rules::devirtualizationBenefit);
        boolean bothCountCalls = comparison.base().analysis().hasCallCounts()
                && comparison.head().analysis().hasCallCounts();
        return inline.in(functionMatches(), rules, sensitivity.leastRuns())
                .where(change -> bothCountCalls)
                .plus(unroll.in(loops, rules, sensitivity.leastRuns()))
                .plus(devirtualize.in(sites, rules, sensitivity.leastRuns()));
    }

    /** The branches, loops and indirect call sites that have no counterpart in the other profile. */
    public Changes<ShapeChange> unmatched() {
        return unmatched("branch", branches).plus(unmatched("loop", loops)).plus(unmatched("call site", sites));
    }

    private static <T extends Site<T>> Changes<ShapeChange> unmatched(String noun, Matches<T> matches) {
        return Changes.of(matches.onlyBase())
                .map(site -> alone(noun, site, false))
                .plus(Changes.of(matches.onlyHead()).map(site -> alone(noun, site, true)));
    }

    private static ShapeChange alone(String noun, Site<?> site, boolean inHead) {
        return new ShapeChange(
                ShapeChange.Kind.UNMATCHED,
                site.location(),
                null,
                null,
                site.weight(),
                inHead,
                () -> "is a " + noun + " that only the " + (inHead ? "head" : "base") + " has");
    }

    private boolean ranEnough(Site<?> was, Site<?> now) {
        return Math.min(was.weight(), now.weight()) >= sensitivity.leastRuns();
    }

    private static boolean entered(Loop loop) {
        return LoopChanges.counted(loop) && loop.entries() > 0;
    }
}
