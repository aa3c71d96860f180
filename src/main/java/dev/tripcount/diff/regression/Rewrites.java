package dev.tripcount.diff.regression;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/**
 * Finds code that was rewritten in several steps at once, such as a rename with a split: new functions that together have
 * the callers and the cost of some that have vanished.
 */
final class Rewrites {
    /** How far apart two costs may be and still be the same code's. */
    static final double SAME_COST = 0.25;

    private final CostChanges shifts;
    private final CallRelations base;
    private final CallRelations head;
    private final boolean inclusive;
    private final Map<String, Set<String>> anchors = new HashMap<>();

    /** @param inclusive whether costs include callees */
    Rewrites(CostChanges shifts, CallRelations base, CallRelations head, boolean inclusive) {
        this.shifts = shifts;
        this.base = base;
        this.head = head;
        this.inclusive = inclusive;
    }

    boolean isNew(String key) {
        return before(key) == 0 && after(key) > 0;
    }

    boolean vanished(String key) {
        return before(key) > 0 && after(key) == 0;
    }

    /** The nearest callers that both runs have, of a function that is new or has vanished. */
    Set<String> anchors(String key) {
        return anchors.computeIfAbsent(key, unknown -> {
            Set<String> found = reach(key, isNew(key) ? head::callers : base::callers, it -> !lasts(it));
            found.removeIf(it -> !lasts(it));
            return found;
        });
    }

    /** A function's neighbours in one direction, followed transitively through those that pass a test. */
    static Set<String> reach(String key, Function<String, Map<String, Double>> edges, Predicate<String> through) {
        Set<String> found = new HashSet<>();
        Deque<String> queue = new ArrayDeque<>(List.of(key));
        while (!queue.isEmpty()) {
            edges.apply(queue.remove()).keySet().stream()
                    .filter(next -> found.add(next) && through.test(next))
                    .forEach(queue::add);
        }
        return found;
    }

    /**
     * The functions that were replaced by a new one and other new ones with the same callers; empty if their costs do
     * not agree.
     *
     * @param open leaves out functions that have been explained otherwise
     * @param callCost the call overhead that a new function may add
     */
    List<String> predecessors(CostChange rise, Predicate<String> open, ToDoubleFunction<String> callCost) {
        Set<String> callers = isNew(rise.key()) ? anchors(rise.key()) : Set.of();
        List<String> added = under(callers, head, key -> isNew(key) && open.test(key));
        List<String> gone = under(callers, base, key -> vanished(key) && open.test(key));
        if (gone.isEmpty()) {
            return gone;
        }
        double was = gone.stream()
                .mapToDouble(key -> shifts.level(cost(key)).value())
                .sum();
        double now = added.stream().mapToDouble(this::after).sum() / (inclusive ? 1 : shifts.ratio());
        double calls = Math.min(added.stream().mapToDouble(callCost).sum(), SAME_COST * was);
        BaselineLevel level = shifts.level(cost(gone.get(0))).at(was);
        boolean agree = Math.abs(now - was) <= SAME_COST * now
                && (now - calls <= was
                        || !shifts.significance()
                                .shift(rise.cost(), level, now - calls)
                                .clears());
        return agree ? gone : List.of();
    }

    /** For inclusive costs, only the direct callees, since their costs include the rest. */
    private List<String> under(Set<String> callers, CallRelations run, Predicate<String> wanted) {
        return callers.stream()
                .flatMap(caller -> reach(caller, run::callees, key -> !inclusive && !lasts(key)).stream())
                .distinct()
                .filter(key -> wanted.test(key) && anchors(key).equals(callers))
                .sorted()
                .toList();
    }

    private boolean lasts(String key) {
        return !isNew(key) && !vanished(key);
    }

    private Cost cost(String key) {
        return new Cost(key, inclusive);
    }

    private double before(String key) {
        return shifts.evidence().newest(cost(key));
    }

    private double after(String key) {
        return shifts.evidence().after(cost(key));
    }
}
