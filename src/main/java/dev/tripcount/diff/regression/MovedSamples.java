package dev.tripcount.diff.regression;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Detects rises whose samples only moved from another function, through JIT inlining or a refactoring. New work dilutes
 * every other function's share equally, whereas moved samples are missing from one place.
 */
final class MovedSamples {
    private static final double CLEAR_FALL_IN_ERRORS = 2;
    private static final int MOST_LEVELS = 200;

    /** @param around whether this cost includes the one that rose, so that only its remainder can be the source */
    private record Source(Cost cost, boolean around) {}

    private final CostChanges shifts;
    private final CallRelations base;
    private final CallRelations head;
    private final OwnCode own;
    private final Rewrites rewrites;

    MovedSamples(CostChanges shifts, CallRelations base, CallRelations head, OwnCode own) {
        this.shifts = shifts;
        this.base = base;
        this.head = head;
        this.own = own;
        this.rewrites = new Rewrites(shifts, base, head, true);
    }

    /** The function that the rise came from, or within which it moved. */
    Optional<String> source(CostChange rise) {
        return sources(rise).stream()
                .filter(source -> shifts.evidence().knows(source.cost()) && gave(source, rise))
                .map(source -> source.cost().key())
                .findFirst()
                .or(() -> formerName(rise))
                .or(() -> formerCaller(rise))
                .or(() -> rewrites.predecessors(rise, key -> true, key -> 0).stream()
                        .findFirst());
    }

    private List<Source> sources(CostChange rise) {
        String key = rise.key();
        List<Source> sources = new ArrayList<>();
        if (!rise.cost().inclusive()) {
            base.callees(key).keySet().forEach(callee -> sources.add(new Source(Cost.total(callee), false)));
            sources.add(new Source(Cost.total(key), true));
        }
        Set<String> seen = new HashSet<>(Set.of(key));
        boolean nearest = true;
        for (String caller = mainCaller(key, seen);
                !caller.isEmpty() && seen.size() < MOST_LEVELS;
                caller = mainCaller(caller, seen)) {
            if (nearest) {
                sources.add(new Source(Cost.self(caller), false));
                // Library code may be compiled into one piece, whose samples all go to any part of it.
                base.callees(caller).keySet().stream()
                        .filter(other -> !seen.contains(other) && !own.has(key) && !own.has(other))
                        .forEach(other -> sources.add(new Source(Cost.total(other), false)));
            }
            sources.add(new Source(Cost.total(caller), true));
            nearest = nearest && shifts.level(Cost.total(caller)).value() < rise.before() + rise.change() / 2;
        }
        return sources;
    }

    /** Empty if there is none. */
    private String mainCaller(String key, Set<String> seen) {
        String caller = head.callers(key).entrySet().stream()
                .filter(edge -> !seen.contains(edge.getKey()))
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse("");
        seen.add(caller);
        return caller;
    }

    private boolean gave(Source source, CostChange rise) {
        double[] risen = shifts.evidence().history(rise.cost());
        double[] rest = shifts.evidence().history(source.cost());
        double[] both = rest.clone();
        for (int i = 0; i < rest.length; i++) {
            rest[i] = source.around() ? Math.max(0, rest[i] - risen[i]) : rest[i];
            both[i] = source.around() ? both[i] : Math.min(1, both[i] + risen[i]);
        }
        double after = Math.max(0, shifts.evidence().after(source.cost()) - (source.around() ? rise.after() : 0));
        Significance significance = shifts.significance();
        BaselineLevel level = significance.level(rest);
        if (level.value() < rise.change() / 2 || rise.before() >= 1) {
            return false;
        }
        double thinned = level.value() * (1 - rise.after()) / (1 - rise.before());
        double missingIfMoved = thinned - (level.value() - rise.change());
        double missing = thinned - after;
        BaselineLevel together = significance.level(both);
        double error =
                Math.min(significance.noise(level, level.value()), significance.noise(together, together.value()));
        // A source that is all the rest of the run shrinks equally for new and moved work, so it proves nothing.
        if (missingIfMoved <= error || missing <= CLEAR_FALL_IN_ERRORS * error) {
            return false;
        }
        double moved = rise.change() * missing / missingIfMoved;
        // Where far more is missing than has risen, something else has happened to the source.
        boolean fits = missing < 2 * rise.change()
                && rise.change() - moved
                        < Math.min(
                                Math.max(rise.least(), 2 * error * rise.change() / missingIfMoved), rise.change() / 2);
        return fits
                && !significance
                        .shift(rise.cost(), together, Math.min(1, after + rise.after()))
                        .clears();
    }

    /**
     * Detects a rename: a function that lost what this one gained, has the same callers, and has vanished or has the
     * same callees.
     */
    private Optional<String> formerName(CostChange rise) {
        if (rise.before() >= rise.after() / 2) {
            return Optional.empty();
        }
        Set<String> callers = head.callers(rise.key()).keySet();
        Set<String> callees = head.callees(rise.key()).keySet();
        return shifts.costs().stream()
                .filter(cost -> cost.inclusive() == rise.cost().inclusive()
                        && shifts.evidence().newest(cost) > 0)
                .filter(cost -> shifts.evidence().after(cost) == 0
                        || (cost.inclusive()
                                && !Collections.disjoint(
                                        callees, base.callees(cost.key()).keySet())
                                && shifts.evidence().after(cost) + rise.after() > RiseAttribution.NEARLY_ALL))
                .filter(cost -> {
                    CostChange fall = shifts.of(cost);
                    return Math.abs(fall.change() + rise.change())
                            < Math.min(rise.change() / 2, Math.max(rise.least(), fall.least()));
                })
                .map(Cost::key)
                .filter(key -> lasting(base.callers(key).keySet()).equals(lasting(callers)))
                .sorted()
                .findFirst();
    }

    /** The callers that matter in both runs. Others may have been renamed too, or appear only in a stray sample. */
    private Set<String> lasting(Set<String> callers) {
        return callers.stream()
                .filter(key -> Math.min(
                                shifts.evidence().newest(Cost.total(key)),
                                shifts.evidence().after(Cost.total(key)))
                        > shifts.significance().floor())
                .collect(Collectors.toSet());
    }

    /** Detects a moved call: another function used to make it, and the callee's cost is about the same. */
    private Optional<String> formerCaller(CostChange rise) {
        Set<String> before = base.callees(rise.key()).keySet();
        return head.callees(rise.key()).entrySet().stream()
                .filter(edge -> rise.cost().inclusive() && !before.contains(edge.getKey()))
                .filter(edge -> rise.change() - edge.getValue() < Math.min(rise.least(), rise.change() / 2))
                .map(Map.Entry::getKey)
                .filter(callee -> shifts.of(Cost.total(callee)).change() < rise.change() / 4)
                .flatMap(callee -> base.callers(callee).keySet().stream())
                .filter(caller -> -shifts.of(Cost.total(caller)).change() > rise.change() / 2)
                .findFirst();
    }
}
