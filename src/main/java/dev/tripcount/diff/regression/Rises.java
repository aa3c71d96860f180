package dev.tripcount.diff.regression;

import dev.tripcount.diff.Shapes;
import dev.tripcount.diff.regression.RiseAttribution.Culprit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The cost changes that met the thresholds, sorted into causes, moves and improvements.
 *
 * @param moved for each function to which cost only moved, where it came from
 * @param accountedFor how much of the program's rise all these explain
 */
record Rises(List<Culprit> culprits, Map<String, List<String>> moved, List<CostChange> falls, double accountedFor) {
    /** The false-alarm budget is spent on the project's own functions, so the many other frames need this margin. */
    private static final double OUTSIDERS_MARGIN = 1.5;

    /** For runs without stacks, whose callers' totals cannot be compared. */
    static Rises bySelfCost(CostChanges shifts, CallRelations base, CallRelations head, Shapes shapes) {
        List<CostChange> all =
                shifts.rises().stream().filter(rise -> !rise.cost().inclusive()).toList();
        Moves moves = new Moves(all, shifts, base, head, shapes.siteMatches());
        List<CostChange> real =
                all.stream().filter(rise -> !moves.sources().containsKey(rise)).toList();
        List<Culprit> culprits = new ArrayList<>();
        FindingGroups.of(real, base, head, shifts.ratio())
                .forEach((top, callees) -> culprits.add(new Culprit(top.key(), top, callees)));
        Map<String, List<String>> moved = new LinkedHashMap<>();
        moves.sources().forEach((rise, sources) -> moved.put(rise.key(), sources));
        return new Rises(
                culprits,
                moved,
                shifts.falls().stream()
                        .filter(fall -> !fall.cost().inclusive() && !moves.gave(fall.key()))
                        .toList(),
                real.stream().mapToDouble(CostChange::change).sum() + moves.callCosts());
    }

    static Rises byTotalCost(CostChanges shifts, CallRelations base, CallRelations head, OwnCode own) {
        Predicate<Cost> suspects = own.suspects(shifts);
        MovedSamples moves = new MovedSamples(shifts, base, head, own);
        Map<String, List<String>> moved = new LinkedHashMap<>();
        Set<String> gave = new HashSet<>();
        List<CostChange> real = new ArrayList<>();
        for (CostChange rise : shifts.rises()) {
            // Work that the commit added shows in every repeat, so ignore a function that this one lacks.
            boolean stray = head.function(rise.key()) == null;
            if (stray || (!suspects.test(rise.cost()) && rise.change() < OUTSIDERS_MARGIN * rise.least())) {
                continue;
            }
            moves.source(rise)
                    .ifPresentOrElse(
                            source -> {
                                gave.add(source);
                                if (own.has(rise.key()) && !source.equals(rise.key())) {
                                    moved.putIfAbsent(rise.key(), List.of(source));
                                }
                            },
                            () -> real.add(rise));
        }
        List<Culprit> culprits = new RiseAttribution(shifts::of, head, own).of(real);
        culprits.forEach(culprit -> moved.remove(culprit.function()));
        double added = culprits.stream()
                .mapToDouble(it -> RiseAttribution.addedWork(it.rise()))
                .sum();
        // A slowdown lowers every other share, which is no improvement.
        List<CostChange> fallen = shifts.falls().stream()
                .filter(fall -> fall.cost().inclusive() && own.has(fall.key()) && !gave.contains(fall.key()))
                .filter(fall -> fall.before() - fall.after() * (1 + added) >= fall.least())
                .toList();
        List<CostChange> innermost = fallen.stream()
                .filter(fall -> fallen.stream()
                        .noneMatch(inner -> inner.before() < fall.before() + fall.noise()
                                && inner.change() < fall.change() / 2
                                && base.callees(fall.key()).containsKey(inner.key())))
                .toList();
        return new Rises(culprits, moved, innermost, added);
    }
}
