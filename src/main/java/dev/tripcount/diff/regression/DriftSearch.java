package dev.tripcount.diff.regression;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds what has drifted up on main, and keeps one drift for each cause. */
final class DriftSearch {
    private static final int MOST = 50;

    private DriftSearch() {}

    /** Drifts in self costs. If most of the heaviest functions drifted, reports the program's total instead. */
    static List<Drift> ofCounts(CostChanges shifts) {
        List<Drift> functions = find(shifts, cost -> !cost.inclusive());
        Optional<Drift> total =
                Drift.in(shifts.evidence().totalsPerWork(), Cost.self(CostChange.TOTAL), shifts.significance());
        long heavy = functions.stream()
                .filter(drift -> shifts.heaviest().contains(drift.shift().cost()))
                .count();
        if (total.isPresent() && heavy > 2 && 2 * heavy > shifts.heaviest().size()) {
            return List.of(total.get());
        }
        double accountedFor =
                functions.stream().mapToDouble(drift -> drift.shift().change()).sum();
        return Stream.concat(
                        total
                                .filter(drift -> drift.shift().change() - accountedFor
                                        >= drift.shift().least())
                                .stream(),
                        functions.stream().limit(MOST))
                .toList();
    }

    /** Drifts in shares. The caller of a drifting function drifts with it, and is left out. */
    static List<Drift> ofShares(CostChanges shifts, Predicate<Cost> suspects, CallRelations head) {
        List<Drift> all = find(shifts, suspects);
        Map<String, Double> work = all.stream()
                .collect(Collectors.toMap(
                        it -> it.shift().key(), it -> RiseAttribution.addedWork(it.shift()), Math::max));
        return all.stream()
                .filter(drift -> head.callees(drift.shift().key()).keySet().stream()
                        .noneMatch(
                                callee -> work.getOrDefault(callee, 0.0) > RiseAttribution.addedWork(drift.shift()) / 2
                                        && shifts.evidence().after(Cost.total(callee))
                                                <= drift.shift().after() * 1.05
                                        && !head.callees(callee)
                                                .containsKey(drift.shift().key())))
                .limit(MOST)
                .toList();
    }

    private static List<Drift> find(CostChanges shifts, Predicate<Cost> wanted) {
        Evidence evidence = shifts.evidence();
        return shifts.costs().stream()
                .filter(cost -> evidence.after(cost) >= shifts.significance().floor() && wanted.test(cost))
                .flatMap(cost -> {
                    double[] values = Arrays.copyOf(evidence.history(cost), evidence.runs() + 1);
                    values[evidence.runs()] = evidence.after(cost);
                    return Drift.in(values, cost, shifts.significance()).stream();
                })
                .sorted(Comparator.comparingDouble(
                                (Drift drift) -> -drift.shift().change())
                        .thenComparing(drift -> drift.shift().key()))
                .toList();
    }
}
