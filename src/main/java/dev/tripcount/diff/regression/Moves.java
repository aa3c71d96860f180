package dev.tripcount.diff.regression;

import dev.tripcount.diff.FunctionWeight;
import dev.tripcount.diff.Matches;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.IndirectCall;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds rises in self cost that only moved from other functions. Each must match a fall in a related function. */
final class Moves {
    /** The overhead of one call, by unit, which extracting a function adds. */
    private static final Map<String, Integer> CALL_COSTS = Map.of("events", 1, "bytecodes", 12, "instructions", 30);

    /** Unrelated functions often have the same small number of calls, such as one, so fewer prove nothing. */
    private static final int FEWEST_TELLING_CALLS = 10;

    private final CostChanges shifts;
    private final CallRelations base;
    private final CallRelations head;
    private final Rewrites rewrites;
    private final Map<String, Double> spent = new HashMap<>();
    private final Map<String, Set<String>> rivals = new HashMap<>();
    private final Map<CostChange, List<String>> sources = new LinkedHashMap<>();
    private double callCosts;

    Moves(
            List<CostChange> rises,
            CostChanges shifts,
            CallRelations base,
            CallRelations head,
            Matches<IndirectCall> sites) {
        this.shifts = shifts;
        this.base = base;
        this.head = head;
        this.rewrites = new Rewrites(shifts, base, head, false);
        if (!rises.isEmpty()) {
            findRivals(rises, sites);
            List<String> fallen = shifts.costs().stream()
                    .filter(cost -> !cost.inclusive()
                            && shifts.evidence().after(cost) < shifts.evidence().newest(cost))
                    .map(Cost::key)
                    .filter(key -> left(key) >= shifts.significance().floor() / 2)
                    .sorted()
                    .toList();
            List<CostChange> open =
                    rises.stream().filter(rise -> !rename(rise, fallen)).toList();
            List<CostChange> rest = rewritten(open);
            rest.forEach(rise -> explain(rise, fallen, rest));
        }
    }

    /** The functions from which each moved rise came. */
    Map<CostChange, List<String>> sources() {
        return sources;
    }

    boolean gave(String key) {
        return spent.containsKey(key);
    }

    /** What the calls of extracted functions add to the program. */
    double callCosts() {
        return callCosts;
    }

    private void findRivals(List<CostChange> rises, Matches<IndirectCall> sites) {
        Set<String> risen = rises.stream().map(CostChange::key).collect(Collectors.toSet());
        for (Matches.Pair<IndirectCall> pair : sites.pairs()) {
            head.targets(pair.head()).stream()
                    .filter(risen::contains)
                    .forEach(target -> rivals.computeIfAbsent(target, key -> new TreeSet<>())
                            .addAll(base.targets(pair.base())));
        }
    }

    /** Detects a rename: a new function with the cost and the callers of one that has vanished. */
    private boolean rename(CostChange rise, List<String> fallen) {
        if (!rewrites.isNew(rise.key())) {
            return false;
        }
        Set<String> callers = rewrites.anchors(rise.key());
        return fallen.stream()
                .filter(key -> rewrites.vanished(key) && sameCost(key, rise))
                .sorted(Comparator.comparingDouble(key -> Math.abs(left(key) - net(rise))))
                .filter(key -> rewrites.anchors(key).equals(callers))
                .findFirst()
                .filter(key -> take(rise, List.of(key), 0))
                .isPresent();
    }

    /** Sets aside the rises that are parts of a rewrite, and returns the rest. */
    private List<CostChange> rewritten(List<CostChange> rises) {
        Set<String> renamed = new HashSet<>(spent.keySet());
        sources.keySet().forEach(rise -> renamed.add(rise.key()));
        List<CostChange> rest = new ArrayList<>();
        for (CostChange rise : rises) {
            List<String> gone = rewrites.predecessors(rise, key -> !renamed.contains(key), this::costOfCalls);
            if (gone.isEmpty()) {
                rest.add(rise);
            } else {
                gone.forEach(key -> spent.merge(key, left(key), Double::sum));
                sources.put(rise, gone);
                callCosts += costOfCalls(rise.key());
            }
        }
        return rest;
    }

    private void explain(CostChange rise, List<String> fallen, List<CostChange> rises) {
        String key = rise.key();
        // A function may have been split, or inlined, by several levels at once.
        Set<String> related = new TreeSet<>(Rewrites.reach(key, base::callees, rewrites::vanished));
        related.addAll(Rewrites.reach(key, head::callers, rewrites::isNew));
        related.addAll(rivals.getOrDefault(key, Set.of()));
        related.addAll(calledAlike(rise, fallen, rises));
        if (!take(rise, related, rewrites.isNew(key) ? costOfCalls(key) : 0) && related.isEmpty()) {
            neighbour(rise, fallen).ifPresent(other -> take(rise, List.of(other), costOfCalls(key)));
        }
    }

    /**
     * The functions that a new one replaced or was split from: the same callers called them just as often, and they
     * have vanished or their costs agree. Empty if another new function fits equally well.
     */
    private List<String> calledAlike(CostChange rise, List<String> fallen, List<CostChange> rises) {
        Map<String, Double> calls = head.callers(rise.key());
        boolean telling = head.counted()
                && rewrites.isNew(rise.key())
                && calls.values().stream()
                                .mapToDouble(count -> count * head.work())
                                .sum()
                        >= FEWEST_TELLING_CALLS;
        List<String> alike = fallen.stream()
                .filter(key -> telling
                        && (rewrites.vanished(key) || sameCost(key, rise))
                        && base.callers(key).equals(calls))
                .toList();
        boolean contested = !alike.isEmpty()
                && rises.stream()
                        .anyMatch(other -> !other.equals(rise)
                                && rewrites.isNew(other.key())
                                && head.callers(other.key()).equals(calls));
        return contested ? List.of() : alike;
    }

    /** Without call edges, a function was extracted or inlined if the other one is in its file, and the costs agree. */
    private Optional<String> neighbour(CostChange rise, List<String> fallen) {
        String file = file(head, rise.key());
        return fallen.stream()
                .filter(key ->
                        file != null && (rewrites.isNew(rise.key()) || rewrites.vanished(key)) && sameCost(key, rise))
                .filter(key -> file != null && file.equals(file(rewrites.vanished(key) ? base : head, key)))
                .min(Comparator.comparingDouble(key -> Math.abs(left(key) - net(rise))));
    }

    private static @Nullable String file(CallRelations run, String key) {
        FunctionWeight weight = run.function(key);
        FunctionCounts function = weight == null ? null : run.profile().function(weight.functionKey());
        String path = function == null ? null : function.symbol().file();
        return path == null ? null : path.substring(path.lastIndexOf('/') + 1);
    }

    private double costOfCalls(String key) {
        FunctionWeight function = head.function(key);
        return function == null
                        || !rewrites.isNew(key)
                        || !shifts.significance().exact()
                ? 0
                : (double) Math.max(0, function.calls())
                        * CALL_COSTS.getOrDefault(head.profile().measure().weightUnit(), 0)
                        / head.work();
    }

    /** Offsets a rise against the candidates' falls, provided that the remainder is not a regression. */
    private boolean take(CostChange rise, Collection<String> candidates, double costOfCalls) {
        Map<String, Double> taken = new LinkedHashMap<>();
        double remainder = net(rise);
        for (String key : candidates.stream()
                .sorted(Comparator.comparingDouble(this::left).reversed())
                .toList()) {
            double amount = Math.min(left(key), remainder);
            if (amount > 0) {
                taken.put(key, amount);
                remainder -= amount;
            }
        }
        double moved = net(rise) - remainder;
        // Call overhead cannot be most of a rise: then the function is new work, whatever its caller lost.
        double calls = Math.min(Math.min(costOfCalls, remainder), 2 * moved);
        BaselineLevel raised = shifts.level(rise.cost()).at(rise.before() + moved + calls);
        // Require half of the rise to be matched, since sampling noise could hide a remainder that is most of it.
        if (moved + calls < net(rise) / 2
                || shifts.significance()
                        .shift(rise.cost(), raised, raised.value() + remainder - calls)
                        .clears()) {
            return false;
        }
        taken.forEach((key, amount) -> spent.merge(key, amount, Double::sum));
        sources.put(rise, List.copyOf(taken.keySet()));
        callCosts += calls;
        return true;
    }

    private boolean sameCost(String key, CostChange rise) {
        return Math.abs(left(key) - net(rise)) <= Rewrites.SAME_COST * net(rise) + costOfCalls(rise.key());
    }

    private double net(CostChange rise) {
        return Math.min(rise.after(), rise.after() / shifts.ratio()) - rise.before();
    }

    /** How far a function fell, relative to all functions, minus what other rises have already been offset against. */
    private double left(String key) {
        Cost cost = Cost.self(key);
        double fall = shifts.evidence().knows(cost)
                ? shifts.level(cost).value() - shifts.evidence().after(cost) / shifts.ratio()
                : 0;
        return Math.max(0, fall) - spent.getOrDefault(key, 0.0);
    }
}
