package dev.tripcount.rule;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds culprits where calls are counted. A function that costs more because it is called more passes the blame to the
 * caller that does so. Falls go up the same way, so work that was renamed, extracted or inlined cancels out.
 */
final class CallAttribution {
    private final Shifts shifts;
    private final RunPair runs;
    private final Map<String, Shift> changed = new LinkedHashMap<>();
    private final Map<String, List<String>> children = new HashMap<>();
    private final Map<String, String> parents = new HashMap<>();

    private CallAttribution(Shifts shifts, RunPair runs) {
        this.shifts = shifts;
        this.runs = runs;
    }

    static List<Culprit> of(Shifts shifts, RunPair runs) {
        CallAttribution tree = new CallAttribution(shifts, runs);
        shifts.whole().changed().forEach(cost -> tree.changed.put(cost.key(), shifts.of(cost)));
        tree.pairRenames();
        if (runs.linked()) {
            tree.changed.values().forEach(tree::climb);
        }
        return tree.changed.keySet().stream()
                .map(tree::root)
                .distinct()
                .map(tree::culprit)
                .toList();
    }

    private void climb(Shift shift) {
        int sign = shift.added() > 0 ? 1 : -1;
        String at = shift.key();
        // The amount that changed, and how large it was: first a cost, then the calls along each edge.
        double change = shift.added();
        double was = shift.before();
        boolean calledMore = true;
        while (!parents.containsKey(at)) {
            double calls = runs.base().calls(at);
            double byCalls = calls == 0 || was == 0
                    ? (calls == 0 ? change : 0)
                    : was * (runs.head().calls(at) / calls - 1);
            calledMore &= sign * byCalls >= sign * change / 2;
            String caller = calledMore || !runs.owns(at) ? caller(at, sign, calledMore) : null;
            if (caller == null) {
                return;
            }
            link(at, caller);
            was = runs.base().callers(at).getOrDefault(caller, 0.0);
            change = runs.head().callers(at).getOrDefault(caller, 0.0) - was;
            if (!calledMore && runs.owns(caller)) {
                return;
            }
            at = caller;
        }
    }

    /** The caller whose calls changed most. A library also costs more when it is given more, which shows in its cost. */
    private @Nullable String caller(String key, int sign, boolean byCalls) {
        Map<String, Double> before =
                byCalls ? runs.base().callers(key) : runs.base().costByCaller(key);
        Map<String, Double> after =
                byCalls ? runs.head().callers(key) : runs.head().costByCaller(key);
        ToDoubleFunction<String> change =
                caller -> sign * (after.getOrDefault(caller, 0.0) - before.getOrDefault(caller, 0.0));
        return (sign > 0 ? after : before)
                .keySet().stream()
                        .filter(caller -> change.applyAsDouble(caller) > 0
                                && !root(caller).equals(key))
                        .max(Comparator.comparingDouble(change))
                        .orElse(null);
    }

    /** A function that vanished goes with the new one that has its callers, if they are known, and is closest in cost. */
    private void pairRenames() {
        List<Shift> fresh =
                changed.values().stream().filter(it -> it.before() == 0).collect(Collectors.toList());
        for (Shift gone :
                changed.values().stream().filter(it -> it.after() == 0).toList()) {
            Set<String> callers = runs.base().callers(gone.key()).keySet();
            fresh.stream()
                    .filter(it -> !runs.linked()
                            || runs.head().callers(it.key()).keySet().equals(callers))
                    .min(Comparator.comparingDouble(it -> Math.abs(it.added() + gone.added())))
                    .filter(it -> Math.abs(it.added() + gone.added()) < Math.max(it.added(), -gone.added()) / 2)
                    .ifPresent(successor -> {
                        fresh.remove(successor);
                        link(gone.key(), successor.key());
                    });
        }
    }

    private void link(String child, String parent) {
        parents.put(child, parent);
        children.computeIfAbsent(parent, key -> new ArrayList<>()).add(child);
    }

    private String root(String key) {
        String root = key;
        while (parents.containsKey(root)) {
            root = parents.get(root);
        }
        return root;
    }

    /** The changes in and under a function. */
    private List<Shift> under(String key) {
        List<String> keys = new ArrayList<>(List.of(key));
        for (int i = 0; i < keys.size(); i++) {
            keys.addAll(children.getOrDefault(keys.get(i), List.of()));
        }
        return keys.stream().map(changed::get).filter(Objects::nonNull).toList();
    }

    private double sum(String key) {
        return under(key).stream().mapToDouble(Shift::added).sum();
    }

    /** A caller whose own work is the same is not named where one callee has the change. It is then the reason. */
    private Culprit culprit(String root) {
        double added = sum(root);
        int sign = added > 0 ? 1 : -1;
        Shift named = shifts.of(Cost.self(root));
        while (!named.clears(sign) || !runs.owns(named.key())) {
            boolean own = runs.owns(named.key());
            List<String> holders = children.getOrDefault(named.key(), List.of()).stream()
                    .filter(child -> sign * sum(child) > sign * added * (1 - Culprit.MOST))
                    .toList();
            if (holders.size() != 1
                    || sign * sum(holders.get(0)) < sign * added * Culprit.MOST
                    || (own ? !runs.owns(holders.get(0)) : named.clears(sign))) {
                break;
            }
            named = shifts.of(Cost.self(holders.get(0)));
        }
        String key = named.key();
        return new Culprit(
                named,
                added,
                under(key).stream()
                        .filter(it -> !it.key().equals(key) && it.added() / added > 0.001)
                        .sorted(Comparator.comparingDouble(it -> -sign * it.added()))
                        .toList());
    }
}
