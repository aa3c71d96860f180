package dev.tripcount.diff.regression;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/**
 * Groups each function that rose under its outermost caller that rose and calls it more, so that one cause gives one
 * finding.
 */
final class FindingGroups {
    private static final double LEAST_GROWTH = 1.01;

    private final Map<String, CostChange> risen = new LinkedHashMap<>();
    private final Map<String, String> parents = new HashMap<>();
    private final CallRelations base;
    private final CallRelations head;
    private final double ratio;

    private FindingGroups(List<CostChange> rises, CallRelations base, CallRelations head, double ratio) {
        rises.forEach(rise -> risen.put(rise.key(), rise));
        this.base = base;
        this.head = head;
        this.ratio = ratio;
    }

    /** Each outermost rise with the callees under it, the largest group first. */
    static Map<CostChange, List<CostChange>> of(
            List<CostChange> largestFirst, CallRelations base, CallRelations head, double ratio) {
        FindingGroups nesting = new FindingGroups(largestFirst, base, head, ratio);
        // The smallest are placed first, so that in a cycle the largest is left on top.
        for (int i = largestFirst.size() - 1; i >= 0; i--) {
            nesting.place(largestFirst.get(i).key());
        }
        Map<CostChange, List<CostChange>> groups = new LinkedHashMap<>();
        for (CostChange rise : largestFirst) {
            CostChange top = requireNonNull(nesting.risen.get(nesting.top(rise.key())));
            List<CostChange> callees = groups.computeIfAbsent(top, shift -> new ArrayList<>());
            if (!top.equals(rise)) {
                callees.add(rise);
            }
        }
        return groups;
    }

    /** Walks up the edges that grew. Sampled cost grows all the way to the root, so there only a direct caller counts. */
    private void place(String key) {
        Deque<String> queue = new ArrayDeque<>(List.of(key));
        Set<String> seen = new HashSet<>(queue);
        while (!queue.isEmpty()) {
            for (String caller : grownCallers(queue.remove())) {
                if (risen.containsKey(caller) && !top(caller).equals(key)) {
                    parents.put(key, caller);
                    return;
                }
                if (head.counted() && seen.add(caller)) {
                    queue.add(caller);
                }
            }
        }
    }

    private List<String> grownCallers(String callee) {
        Map<String, Double> before = base.callers(callee);
        Map<String, Double> after = head.callers(callee);
        ToDoubleFunction<String> growth =
                caller -> after.getOrDefault(caller, 0.0) - before.getOrDefault(caller, 0.0) * ratio * LEAST_GROWTH;
        return after.keySet().stream()
                .filter(caller -> growth.applyAsDouble(caller) > 0)
                .sorted(Comparator.comparingDouble(growth).reversed())
                .toList();
    }

    private String top(String key) {
        String top = key;
        while (parents.containsKey(top)) {
            top = parents.get(top);
        }
        return top;
    }
}
