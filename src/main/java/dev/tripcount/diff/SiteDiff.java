package dev.tripcount.diff;

import static dev.tripcount.profile.Counts.known;

import dev.tripcount.diff.source.LineMap;
import dev.tripcount.profile.Branch;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.IndirectCall;
import dev.tripcount.profile.Loop;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.Site;
import dev.tripcount.profile.Thresholds;
import dev.tripcount.profile.location.Locations;
import dev.tripcount.profile.location.SourceLine;
import dev.tripcount.profile.text.Words;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Every change to a branch, loop, indirect call site or hint. Swapping the runs gives the opposite of each change.
 * {@link Slowdowns} has those that a check reports.
 */
public final class SiteDiff {
    private final Comparison comparison;
    private final Comparison.Side base;
    private final Comparison.Side head;
    private final Matches<Branch> branches;
    private final Matches<Loop> loops;
    private final Matches<IndirectCall> sites;

    public SiteDiff(Comparison comparison) {
        this.comparison = comparison;
        this.base = comparison.base();
        this.head = comparison.head();
        this.branches = match(Section.BRANCHES, Profile::branches);
        this.loops = match(Section.LOOPS, Profile::loops);
        this.sites = match(Section.INDIRECT_CALLS, Profile::indirectCalls);
    }

    /** A section that one run did not record is unknown there, so nothing in it counts as added or removed. */
    private <T extends Site<T>> Matches<T> match(Section section, Function<Profile, List<T>> entries) {
        return SiteMatcher.match(
                base, head, comparison.edits(), comparison.bothRecord(section) ? entries : profile -> List.<T>of());
    }

    Comparison comparison() {
        return comparison;
    }

    public Matches<FunctionWeight> functionMatches() {
        return comparison.functionMatches();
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

    /** Whether the sources show that one of the head's sites is on a line that the base lacks. */
    public boolean isOnNewLine(Site<?> site) {
        SourceLine place = new Locations(head.profile()).of(site).source();
        LineMap lines = place == null ? null : comparison.edits().between(null, place.file());
        return place != null && lines != null && lines.change(place.line()) == LineMap.Change.ADDED;
    }

    public Changes<ShapeChange> branches() {
        BranchChanges changes =
                new BranchChanges(comparison.rules(), head.profile().measure());
        return paired(branches, SiteDiff::counted, changes::any)
                .plus(alone(branches, SiteDiff::counted, changes::alone));
    }

    public Changes<ShapeChange> loops() {
        return paired(loops, LoopChanges::counted, new LoopChanges(base, head)::any)
                .plus(alone(loops, LoopChanges::counted, LoopChanges::alone));
    }

    public Changes<ShapeChange> indirectCalls() {
        return paired(sites, TargetChanges::counted, new TargetChanges(base, head, comparison.rules())::any);
    }

    /** @param leastRuns how often an entry must have run, in both profiles */
    public Changes<ShapeChange> hints(long leastRuns) {
        Thresholds rules = comparison.rules();
        HintChanges<FunctionWeight> inline = new HintChanges<>(
                "an inline",
                FunctionWeight::functionKey,
                FunctionWeight::calls,
                function -> rules.inlineBenefit(function.calls()));
        HintChanges<Loop> unroll = new HintChanges<>("an unroll", Loop::location, Loop::weight, rules::unrollBenefit);
        HintChanges<IndirectCall> devirtualize = new HintChanges<>(
                "a devirtualize", IndirectCall::location, IndirectCall::weight, rules::devirtualizationBenefit);
        boolean bothCountCalls =
                base.analysis().hasCallCounts() && head.analysis().hasCallCounts();
        return inline.in(functionMatches(), rules, leastRuns)
                .where(change -> bothCountCalls)
                .plus(unroll.in(loops, rules, leastRuns))
                .plus(devirtualize.in(sites, rules, leastRuns));
    }

    public Changes<ShapeChange> hints() {
        return hints(1);
    }

    /** The branches, loops and indirect call sites that have no counterpart in the other profile. */
    public Changes<ShapeChange> unmatched() {
        return unmatched(branches).plus(unmatched(loops)).plus(unmatched(sites));
    }

    private static <T extends Site<T>> Changes<ShapeChange> unmatched(Matches<T> matches) {
        return Changes.of(matches.onlyBase())
                .map(site -> unmatched(site, false))
                .plus(Changes.of(matches.onlyHead()).map(site -> unmatched(site, true)));
    }

    private static ShapeChange unmatched(Site<?> site, boolean inHead) {
        return new ShapeChange(
                ShapeChange.Kind.UNMATCHED,
                site.location(),
                null,
                null,
                site.weight(),
                inHead,
                () -> "is only in the " + (inHead ? "head" : "base")
                        + (site.weight() < 0 ? "" : ", where it ran " + Words.count(site.weight(), "time")));
    }

    /** How many paired sites cannot be compared because one run lacks a count. */
    public long leftOut() {
        return leftOut(branches, SiteDiff::counted)
                + leftOut(loops, LoopChanges::counted)
                + leftOut(sites, TargetChanges::counted);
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

    /** Leaves out the functions in which the other run has an unmatched site too, which may be the same one, moved. */
    private <T extends Site<T>> Changes<ShapeChange> alone(
            Matches<T> matches, Predicate<T> counted, BiFunction<T, Boolean, @Nullable ShapeChange> change) {
        Set<String> inBase = functionsOf(base, matches.onlyBase());
        Set<String> inHead = functionsOf(head, matches.onlyHead());
        return Changes.of(matches.onlyBase())
                .where(site -> counted.test(site) && !inHead.contains(function(base, site)))
                .<ShapeChange>map(site -> change.apply(site, false))
                .plus(Changes.of(matches.onlyHead())
                        .where(site -> counted.test(site) && !inBase.contains(function(head, site)))
                        .map(site -> change.apply(site, true)));
    }

    private static Set<String> functionsOf(Comparison.Side side, List<? extends Site<?>> some) {
        return some.stream().map(site -> function(side, site)).collect(Collectors.toSet());
    }

    private static String function(Comparison.Side side, Site<?> site) {
        FunctionCounts owner = side.profile().owner(site.location());
        return owner == null ? site.location() : side.key(owner);
    }

    private static boolean counted(Branch branch) {
        return known(branch.weight());
    }
}
