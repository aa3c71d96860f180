package dev.tripcount.rule;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds culprits in sampled stacks: the innermost function of the project's own code that holds a change. */
final class StackAttribution {
    /** A callee with this much of a change is listed. */
    private static final double WORTH_LISTING = 0.2;

    private final Shifts shifts;
    private final RunPair runs;
    private final Cost start;
    private final int sign;
    private final CallRelations run;

    private StackAttribution(Shifts shifts, RunPair runs, Cost start) {
        this.shifts = shifts;
        this.runs = runs;
        this.start = start;
        this.sign = shifts.added(start) > 0 ? 1 : -1;
        this.run = runs.showing(sign);
    }

    static List<Culprit> of(Shifts shifts, RunPair runs) {
        Map<String, Culprit> named = new LinkedHashMap<>();
        for (Cost cost : shifts.whole().changed()) {
            Culprit found = new StackAttribution(shifts, runs, cost).culprit();
            named.merge(
                    found.key(),
                    found,
                    (one, other) -> new Culprit(
                            one.own(),
                            one.added() + other.added(),
                            Stream.concat(one.callees().stream(), other.callees().stream())
                                    .distinct()
                                    .toList()));
        }
        return List.copyOf(named.values());
    }

    private Culprit culprit() {
        List<String> path = new ArrayList<>(List.of(start.key()));
        Optional<String> next = start.inclusive() ? holder(path) : Optional.empty();
        for (; next.isPresent(); next = holder(path)) {
            path.add(next.get());
        }
        String function = path.stream()
                .filter(runs::owns)
                .reduce((outer, inner) -> inner)
                .or(this::ownCaller)
                .orElse(path.get(path.size() - 1));
        double added = shifts.added(start);
        boolean self = !start.inclusive() && function.equals(start.key());
        List<Shift> callees =
                self ? List.of() : under(path.contains(function) ? function : start.key(), function, added);
        Shift shown = shifts.of(self ? start : Cost.total(function));
        return new Culprit(shown.adding(added - sum(callees.stream())), added, callees);
    }

    private double sum(Stream<Shift> callees) {
        return callees.filter(it -> runs.owns(it.key()))
                .mapToDouble(Shift::added)
                .sum();
    }

    /** The callee that holds most of a function's change, unless the rest of the function changed as fast. */
    private Optional<String> holder(List<String> path) {
        Cost caller = Cost.total(path.get(path.size() - 1));
        double change = sign * shifts.added(caller);
        double size = Math.max(shifts.evidence().before(caller), 1e-9);
        Map<String, Double> edges = run.callees(caller.key());
        return edges.keySet().stream()
                .filter(callee -> !path.contains(callee))
                .max(Comparator.comparingDouble(
                        callee -> sign * part(callee, edges) * shifts.added(Cost.total(callee))))
                .filter(callee -> {
                    double held = sign * part(callee, edges) * shifts.added(Cost.total(callee)) / change;
                    double was = part(callee, edges) * shifts.evidence().before(Cost.total(callee)) / size;
                    return held > 0.5
                            && held < 2
                            && (1 - held < (1 - was) / 2 || Math.min(held, was) > Suspects.NEARLY_ALL);
                });
    }

    /** How much of a callee lies under one caller. */
    private double part(String callee, Map<String, Double> edges) {
        return edges.getOrDefault(callee, 0.0)
                / run.callers(callee).values().stream()
                        .mapToDouble(share -> share)
                        .sum();
    }

    /** Walks up from library code, along the edges that changed most. */
    private Optional<String> ownCaller() {
        Set<String> seen = new HashSet<>(Set.of(start.key()));
        Optional<String> at = Optional.of(start.key());
        while (at.isPresent() && !runs.owns(at.get())) {
            Map<String, Double> formerly = runs.showing(-sign).callers(at.get());
            at = run.callers(at.get()).entrySet().stream()
                    .filter(edge -> !seen.contains(edge.getKey()))
                    .max(Comparator.comparingDouble(
                            edge -> edge.getValue() * Math.pow(shifts.whole().scale(), sign)
                                    - formerly.getOrDefault(edge.getKey(), 0.0)))
                    .map(Map.Entry::getKey);
            at.ifPresent(seen::add);
        }
        return at;
    }

    /** The direct and indirect callees that changed too. Each adds what no listed callee of its own does. */
    private List<Shift> under(String from, String function, double added) {
        List<String> keys = new ArrayList<>(List.of(from));
        for (int i = 0; i < keys.size(); i++) {
            run.callees(keys.get(i)).forEach((callee, share) -> {
                if (share > Math.abs(added) / Math.max(1, shifts.whole().scale()) * WORTH_LISTING / 2
                        && shifts.added(Cost.total(callee)) / added >= WORTH_LISTING
                        && !keys.contains(callee)) {
                    keys.add(callee);
                }
            });
        }
        keys.remove(function);
        return keys.stream()
                .map(key -> shifts.of(Cost.total(key)))
                .sorted(Comparator.comparingDouble(it -> -sign * it.added()))
                .map(it -> {
                    double inner = run.callees(it.key()).keySet().stream()
                            .filter(callee -> keys.contains(callee) && (runs.owns(callee) || !runs.owns(it.key())))
                            .mapToDouble(callee -> shifts.added(Cost.total(callee)))
                            .sum();
                    return it.adding(added * Math.max(0, Math.min(1, (it.added() - inner) / added)));
                })
                .toList();
    }
}
