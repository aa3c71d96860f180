package dev.tripcount.diff.regression;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Traces sampled rises to the innermost function of the project's own code that explains each. */
final class RiseAttribution {
    /** A callee that accounts for this fraction of a rise is its cause. */
    private static final double MOST_OF_IT = 0.75;
    /** A callee that rose by more than this many times the rise did so for another reason. */
    private static final double TOO_MUCH = 2;
    /** A function with this share of the run has no room to rise. */
    static final double NEARLY_ALL = 0.9;

    private static final double WORTH_LISTING = 0.2;
    private static final int MOST_CALLEES = 10;

    /**
     * @param function the function to report
     * @param rise its own rise; or, if its share cannot show that, the rise of the library frame that it calls
     * @param callees the functions that rose under it, as a flat list, largest rise first
     */
    record Culprit(String function, CostChange rise, List<CostChange> callees) {}

    private final Function<Cost, CostChange> shifts;
    private final CallRelations head;
    private final OwnCode own;

    /** @param shifts gives the change of any cost */
    RiseAttribution(Function<Cost, CostChange> shifts, CallRelations head, OwnCode own) {
        this.shifts = shifts;
        this.head = head;
        this.own = own;
    }

    /** The added work that would raise a share this much, as a fraction of the program before. */
    static double addedWork(CostChange shift) {
        return shift.change() / Math.max(1 - shift.after(), 1 - NEARLY_ALL);
    }

    List<Culprit> of(List<CostChange> rises) {
        Map<String, Culprit> named = new LinkedHashMap<>();
        Set<String> explained = new HashSet<>();
        rises.stream()
                .sorted(Comparator.comparing((CostChange rise) -> !own.has(rise.key()))
                        .thenComparing(
                                rise -> -shifts.apply(Cost.total(rise.key())).after()))
                .forEach(rise -> {
                    if (explained.add(rise.key())) {
                        Culprit culprit = trace(rise, explained);
                        named.putIfAbsent(culprit.function(), culprit);
                    }
                });
        return named.values().stream()
                .sorted(Comparator.comparingDouble(culprit -> -addedWork(culprit.rise())))
                .toList();
    }

    private Culprit trace(CostChange rise, Set<String> explained) {
        List<String> path = new ArrayList<>(List.of(rise.key()));
        for (Optional<String> next = rise.cost().inclusive() ? cause(rise.key(), rise, path) : Optional.empty();
                next.isPresent();
                next = cause(next.get(), rise, path)) {
            path.add(next.get());
        }
        explained.addAll(path);
        String function = path.stream()
                .filter(own::has)
                .reduce((outer, inner) -> inner)
                .or(() -> ownCaller(rise))
                .orElse(path.get(path.size() - 1));
        CostChange shown = shifts.apply(Cost.total(function));
        if (shown.before() > NEARLY_ALL || addedWork(shown) < addedWork(rise) / 2) {
            shown = rise;
        }
        List<CostChange> callees =
                under(shown.key(), addedWork(rise), !shown.key().equals(function));
        explained.add(function);
        callees.forEach(callee -> explained.add(callee.key()));
        List<CostChange> listed = callees.stream()
                .filter(callee -> callee.change() > 2 * callee.noise() || path.contains(callee.key()))
                .sorted(Comparator.comparing((CostChange callee) -> !own.has(callee.key()))
                        .thenComparing(
                                callee -> -shifts.apply(Cost.self(callee.key())).change())
                        .thenComparing(CostChange::key))
                .limit(MOST_CALLEES)
                .sorted(Comparator.comparingDouble(callee -> -callee.change()))
                .toList();
        return new Culprit(function, shown, listed);
    }

    /** The callee that accounts for most of a rise, or half of it where the rest is only noise. */
    private Optional<String> cause(String caller, CostChange rise, List<String> path) {
        double work = addedWork(rise);
        double noise = rise.noise() / Math.max(1 - rise.after(), 1 - NEARLY_ALL);
        double enough = Math.max(work / 2, Math.min(MOST_OF_IT * work, work - noise));
        Map<String, Double> edges = head.callees(caller);
        Function<String, Double> held = callee -> {
            CostChange shift = shifts.apply(Cost.total(callee));
            return addedWork(shift) * Math.min(1, edges.getOrDefault(callee, 0.0) / share(callee));
        };
        return edges.keySet().stream()
                .filter(callee ->
                        !path.contains(callee) && held.apply(callee) >= enough && held.apply(callee) <= TOO_MUCH * work)
                .max(Comparator.comparing(held));
    }

    /** The function's share in the one run that the call edges come from. */
    private double share(String key) {
        return Math.max(
                1e-12,
                head.callers(key).values().stream()
                        .mapToDouble(Double::doubleValue)
                        .sum());
    }

    /** Walks up from library code, through the callers that carry it and rose most. */
    private Optional<String> ownCaller(CostChange rise) {
        Set<String> seen = new HashSet<>(Set.of(rise.key()));
        Optional<String> at = Optional.of(rise.key());
        while (at.isPresent() && !own.has(at.get())) {
            Map<String, Double> callers = head.callers(at.get());
            at = callers.keySet().stream()
                    .filter(caller -> !seen.contains(caller))
                    .max(Comparator.comparing((String caller) -> callers.getOrDefault(caller, 0.0) >= rise.change() / 2)
                            .thenComparing(
                                    caller -> shifts.apply(Cost.total(caller)).change()));
            at.ifPresent(seen::add);
        }
        return at;
    }

    /** The function's direct and indirect callees that account for some of the added work. */
    private List<CostChange> under(String function, double work, boolean itselfToo) {
        List<CostChange> risen = new ArrayList<>();
        Deque<String> queue = new ArrayDeque<>(List.of(function));
        Set<String> seen = new HashSet<>(queue);
        while (!queue.isEmpty()) {
            String key = queue.remove();
            CostChange shift = shifts.apply(Cost.total(key));
            if ((itselfToo || !key.equals(function)) && addedWork(shift) >= WORTH_LISTING * work) {
                risen.add(shift);
            }
            head.callees(key).forEach((callee, share) -> {
                if (share >= WORTH_LISTING * work / 2 && seen.add(callee)) {
                    queue.add(callee);
                }
            });
        }
        return risen;
    }
}
