package dev.tripcount.diff;

import static java.util.Objects.requireNonNull;

import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.Branch;
import dev.tripcount.profile.IndirectCall;
import dev.tripcount.profile.Loop;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Site;
import dev.tripcount.profile.Thresholds;
import dev.tripcount.profile.Words;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The changes of shape between two profiles. They matter even where no function does more work. */
public final class Shapes {
    /**
     * How large a change must be to be listed.
     *
     * @param leastRuns how often an entry must have run, in both profiles
     * @param tripFactor by which a loop's average trips must have changed
     * @param flipDistance how far a branch's probability must have moved in crossing one half
     */
    public record Sensitivity(long leastRuns, double tripFactor, double flipDistance) {
        public static final Sensitivity ANY = new Sensitivity(1, 1.01, 0);
    }

    private final Profile base;
    private final Profile head;
    private final Thresholds rules;
    private final Sensitivity sensitivity;
    private final Matches<FunctionWeight> functions;
    private final Matches<Branch> branches;
    private final Matches<Loop> loops;
    private final Matches<IndirectCall> sites;

    Shapes(Analysis base, Analysis head, Matches<FunctionWeight> functions, Sensitivity sensitivity) {
        this.base = base.profile();
        this.head = head.profile();
        this.rules = head.thresholds();
        this.sensitivity = sensitivity;
        this.functions = functions;
        this.branches = SiteMatcher.match(this.base, this.head, Profile::branches);
        this.loops = SiteMatcher.match(this.base, this.head, Profile::loops);
        this.sites = SiteMatcher.match(this.base, this.head, Profile::indirectCalls);
    }

    private Shapes(Shapes matched, Sensitivity sensitivity) {
        this.base = matched.base;
        this.head = matched.head;
        this.rules = matched.rules;
        this.sensitivity = sensitivity;
        this.functions = matched.functions;
        this.branches = matched.branches;
        this.loops = matched.loops;
        this.sites = matched.sites;
    }

    /** The same matches, looked at more or less closely. */
    public Shapes at(Sensitivity other) {
        return new Shapes(this, other);
    }

    public Matches<FunctionWeight> functionMatches() {
        return functions;
    }

    public Matches<Loop> loopMatches() {
        return loops;
    }

    public Matches<IndirectCall> siteMatches() {
        return sites;
    }

    public Changes<ShapeChange> branches() {
        return branches.changes(this::branch);
    }

    public Changes<ShapeChange> loops() {
        return loops.changes(this::loop);
    }

    public Changes<ShapeChange> indirectCalls() {
        return sites.changes(this::site);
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
        return inline.in(functions, rules, sensitivity.leastRuns())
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

    private boolean ranEnough(long before, long after) {
        return Math.min(before, after) >= sensitivity.leastRuns();
    }

    private @Nullable ShapeChange branch(Branch was, Branch now) {
        if (!ranEnough(was.weight(), now.weight())) {
            return null;
        }
        double before = requireNonNull(was.takenProbability());
        double after = requireNonNull(now.takenProbability());
        boolean flipped =
                (before - 0.5) * (after - 0.5) < 0 && Math.abs(after - before) >= sensitivity.flipDistance() - 1e-12;
        if (!flipped
                && !(Boolean.TRUE.equals(rules.predictable(was)) && Boolean.FALSE.equals(rules.predictable(now)))) {
            return null;
        }
        return change(
                flipped ? ShapeChange.Kind.FLIPPED : ShapeChange.Kind.LOST_BIAS,
                now,
                before,
                after,
                () -> (flipped ? "flipped" : "is no longer predictable") + ": it was taken " + Words.percent(before)
                        + " of the time, and now " + Words.percent(after));
    }

    /** A loop ran as often as it was entered or went round, whichever is more. */
    private @Nullable ShapeChange loop(Loop was, Loop now) {
        Double before = was.averageIterations();
        Double after = now.averageIterations();
        if (before == null || after == null || before.equals(after) || was.entries() == 0 || now.entries() == 0) {
            return null;
        }
        long runs = Math.max(Math.max(was.entries(), was.iterations()), Math.max(now.entries(), now.iterations()));
        if (runs < sensitivity.leastRuns()
                || Math.max(before, after) < sensitivity.tripFactor() * Math.min(before, after)) {
            return null;
        }
        return change(
                after > before ? ShapeChange.Kind.MORE_TRIPS : ShapeChange.Kind.FEWER_TRIPS,
                now,
                before,
                after,
                () -> "runs " + (after > before ? "longer" : "shorter") + ": it averaged " + Words.number(before)
                        + " trips, and now " + Words.number(after));
    }

    private @Nullable ShapeChange site(IndirectCall was, IndirectCall now) {
        Double before = was.topShare();
        Double after = now.topShare();
        String oldTop = was.mostCommonTarget();
        String newTop = now.mostCommonTarget();
        if (before == null
                || after == null
                || oldTop == null
                || newTop == null
                || !ranEnough(was.weight(), now.weight())) {
            return null;
        }

        if (before > rules.devirtualizeShare() && after <= rules.devirtualizeShare()) {
            return change(
                    ShapeChange.Kind.LOST_DOMINANT_TARGET,
                    now,
                    before,
                    after,
                    () -> "lost its dominant target: " + base.targetName(oldTop) + " took " + Words.percent(before)
                            + " of the calls, and the top target now takes " + Words.percent(after));
        }
        if (before > rules.devirtualizeShare()
                && !oldTop.equals(newTop)
                && !NormalForm.ofTarget(base, oldTop).equals(NormalForm.ofTarget(head, newTop))) {
            return change(
                    ShapeChange.Kind.NEW_DOMINANT_TARGET,
                    now,
                    before,
                    after,
                    () -> "changed its dominant target from " + base.targetName(oldTop) + " to "
                            + head.targetName(newTop));
        }
        if (was.targets().hasEveryKeyOf(now.targets())) {
            return null;
        }
        Set<String> oldTargets = was.targets().items().stream()
                .map(target -> NormalForm.ofTarget(base, target.key()))
                .collect(Collectors.toSet());
        return now.targets().largestFirst().stream()
                .filter(target -> target.count() > 0 && !oldTargets.contains(NormalForm.ofTarget(head, target.key())))
                .findFirst()
                .map(target -> change(
                        ShapeChange.Kind.GAINED_TARGET,
                        now,
                        before,
                        after,
                        () -> "gained the target " + head.targetName(target.key()) + ", which takes "
                                + Words.percent((double) target.count() / (double) now.totalCalls()) + " of the calls"))
                .orElse(null);
    }

    private static ShapeChange change(
            ShapeChange.Kind kind, Site<?> now, double before, double after, Supplier<String> wording) {
        return new ShapeChange(kind, now.location(), before, after, now.weight(), true, wording);
    }
}
