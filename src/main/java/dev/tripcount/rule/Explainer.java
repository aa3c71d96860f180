package dev.tripcount.rule;

import static java.util.Objects.requireNonNull;

import dev.tripcount.diff.Changes;
import dev.tripcount.diff.FunctionWeight;
import dev.tripcount.diff.ShapeChange;
import dev.tripcount.diff.SiteDiff;
import dev.tripcount.diff.Slowdowns;
import dev.tripcount.profile.Branch;
import dev.tripcount.profile.Loop;
import dev.tripcount.profile.text.Scale;
import dev.tripcount.profile.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** Explains why a function does more work, from whatever both runs recorded. */
final class Explainer {
    private static final int MOST_OF_A_KIND = 3;
    private static final double LEAST_GROWTH = 1.01;
    private static final double FLIP_DISTANCE = 0.2;

    private final CallRelations base;
    private final CallRelations head;
    private final Map<String, List<ShapeChange>> loops;
    private final Map<String, List<ShapeChange>> branches;
    private final Map<String, List<ShapeChange>> sites;
    private final List<Loop> newLoops;
    private final List<Branch> newBranches;

    /** @param keys the only functions that will be explained */
    Explainer(RunPair runs, Set<String> keys) {
        SiteDiff diff = runs.sites();
        Slowdowns slowdowns = new Slowdowns(diff, 1, LEAST_GROWTH, FLIP_DISTANCE);
        Comparator<ShapeChange> heaviest =
                Comparator.comparingLong(ShapeChange::weight).reversed();
        this.base = runs.base();
        this.head = runs.head();
        Predicate<String> wanted = head.mayBeIn(keys);
        this.loops = byFunction(
                slowdowns.loops(),
                wanted,
                Comparator.comparingDouble(Explainer::addedTrips).reversed().thenComparing(heaviest));
        this.branches = byFunction(slowdowns.branches(), wanted, heaviest);
        this.sites = byFunction(slowdowns.indirectCalls(), wanted, heaviest);
        this.newLoops = Changes.of(diff.loopMatches().onlyHead())
                .where(loop -> wanted.test(loop.location()))
                .largestFirst(Loop::weight);
        // Only the sources can distinguish a new branch from one that the compiler laid out differently.
        this.newBranches = Changes.of(diff.branchMatches().onlyHead())
                .where(branch -> wanted.test(branch.location()) && diff.isOnNewLine(branch))
                .largestFirst(Branch::weight);
    }

    private static double addedTrips(ShapeChange loop) {
        return (double) loop.weight() * (1 - requireNonNull(loop.before()) / requireNonNull(loop.after()));
    }

    private Map<String, List<ShapeChange>> byFunction(
            Changes<ShapeChange> changes, Predicate<String> wanted, Comparator<ShapeChange> order) {
        return changes.stream()
                .filter(change -> wanted.test(change.location()))
                .sorted(order)
                .collect(Collectors.groupingBy(change -> head.keyAt(change.location())));
    }

    List<Explanation> explain(String key) {
        List<Explanation> reasons = new ArrayList<>(callers(key));
        perCall(key).ifPresent(reasons::add);
        reasons.addAll(LibraryCalls.explain(base, head, key));
        reasons.addAll(shapes(Explanation.Kind.LOOP, "The loop ", loops, key));
        newLoops.stream()
                .filter(loop ->
                        loop.iterations() > 0 && head.keyAt(loop.location()).equals(key))
                .limit(MOST_OF_A_KIND)
                .forEach(loop -> reasons.add(new Explanation(
                        Explanation.Kind.LOOP,
                        loop.location(),
                        "The loop " + readable(loop.location()) + " is new, and made "
                                + Words.count(loop.iterations(), "trip") + ".")));
        reasons.addAll(shapes(Explanation.Kind.BRANCH, "The branch ", branches, key));
        newBranches.stream()
                .filter(branch ->
                        branch.weight() > 0 && head.keyAt(branch.location()).equals(key))
                .limit(MOST_OF_A_KIND)
                .forEach(branch -> reasons.add(new Explanation(
                        Explanation.Kind.BRANCH,
                        branch.location(),
                        "The branch " + readable(branch.location()) + " is new, and ran "
                                + Words.count(branch.weight(), "time") + ".")));
        reasons.addAll(shapes(Explanation.Kind.INDIRECT_CALL, "The call site ", sites, key));
        return reasons;
    }

    private List<Explanation> callers(String key) {
        Map<String, Double> before = base.callers(key);
        Map<String, Double> after = head.callers(key);
        ToDoubleFunction<String> was = caller -> before.getOrDefault(caller, 0.0);
        ToDoubleFunction<String> now = caller -> after.getOrDefault(caller, 0.0);
        return after.keySet().stream()
                .filter(caller -> before.containsKey(caller) || !base.isPartial())
                .filter(caller -> now.applyAsDouble(caller) > was.applyAsDouble(caller) * LEAST_GROWTH)
                .sorted(Comparator.comparingDouble(caller -> was.applyAsDouble(caller) - now.applyAsDouble(caller)))
                .limit(MOST_OF_A_KIND)
                .map(caller -> caller(
                        requireNonNull(head.function(caller)), was.applyAsDouble(caller), now.applyAsDouble(caller)))
                .toList();
    }

    private Explanation caller(FunctionWeight caller, double before, double after) {
        String name = Describer.name(caller.name());
        String message = head.counted()
                ? name
                        + (before == 0 ? " now calls it: " : " calls it more: " + Words.number(before) + " → ")
                        + Words.number(after)
                        + (after == 1 ? " call." : " calls.")
                : "More of the run is spent in it under " + name + ": " + Words.percent(before) + " → "
                        + Words.percent(after) + ".";
        return new Explanation(Explanation.Kind.CALLER, caller.functionKey(), message);
    }

    private Optional<Explanation> perCall(String key) {
        FunctionWeight was = base.function(key);
        FunctionWeight now = head.function(key);
        if (was == null || now == null || was.calls() <= 0 || now.calls() <= 0) {
            return Optional.empty();
        }
        double before = (double) was.weight() / (double) was.calls();
        double after = (double) now.weight() / (double) now.calls();
        double callsBefore = (double) was.calls() / base.work();
        double callsAfter = (double) now.calls() / head.work();
        String calls = Words.number(callsBefore) + (callsBefore == callsAfter ? "" : " → " + Words.number(callsAfter));
        if (after > before * LEAST_GROWTH) {
            return Optional.of(new Explanation(
                    Explanation.Kind.PER_CALL,
                    now.functionKey(),
                    "Each call does more: "
                            + Scale.change(
                                    before, after, head.profile().measure().unitInWords()) + ", over " + calls
                            + (calls.equals("1") ? " call." : " calls.")));
        }
        return callsAfter > callsBefore && head.callers(key).isEmpty()
                ? Optional.of(new Explanation(
                        Explanation.Kind.CALLER, now.functionKey(), "It is called more: " + calls + " calls."))
                : Optional.empty();
    }

    private List<Explanation> shapes(
            Explanation.Kind kind, String subject, Map<String, List<ShapeChange>> changes, String key) {
        return changes.getOrDefault(key, List.of()).stream()
                .limit(MOST_OF_A_KIND)
                .map(change -> new Explanation(
                        kind, change.location(), subject + readable(change.location()) + " " + change.message() + "."))
                .toList();
    }

    private String readable(String location) {
        return Describer.place(head.profile(), location);
    }
}
