package dev.tripcount.diff.regression;

import dev.tripcount.diff.Matches;
import dev.tripcount.profile.IndirectCall;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the rises that are only cost moving: by a rename, by inlining, or between the targets of one call site. */
final class Moves {
    /** An unrelated function that vanished counts only if it was about as heavy as the rise. */
    private static final double MOST_SURPLUS = 1.5;

    private final Shifts shifts;
    private final Relations base;
    private final Relations head;
    private final Matches<IndirectCall> sites;
    private final Map<String, Double> spent = new HashMap<>();
    private final Map<String, Set<String>> rivals = new HashMap<>();
    private final Map<Shift, List<String>> sources = new LinkedHashMap<>();

    Moves(Shifts shifts, Relations base, Relations head, Matches<IndirectCall> sites) {
        this.shifts = shifts;
        this.base = base;
        this.head = head;
        this.sites = sites;
        if (!shifts.rises().isEmpty()) {
            findRivals();
            List<String> vanished = shifts.vanished();
            shifts.rises().forEach(rise -> explain(rise, vanished));
            explainTogether(vanished);
        }
    }

    /** The functions from which each moved rise came. */
    Map<Shift, List<String>> sources() {
        return sources;
    }

    boolean gave(String key) {
        return spent.containsKey(key);
    }

    private void findRivals() {
        Set<String> risen = shifts.rises().stream().map(Shift::key).collect(Collectors.toSet());
        for (Matches.Pair<IndirectCall> pair : sites.pairs()) {
            head.targets(pair.head()).stream()
                    .filter(risen::contains)
                    .forEach(target -> rivals.computeIfAbsent(target, key -> new TreeSet<>())
                            .addAll(base.targets(pair.base())));
        }
    }

    private void explain(Shift rise, List<String> vanished) {
        Set<String> related = new LinkedHashSet<>(base.callees(rise.key()).keySet());
        related.addAll(rivals.getOrDefault(rise.key(), Set.of()));
        if (rise.before() == 0) {
            // A new function may have been cut out of its caller.
            related.addAll(head.callers(rise.key()).keySet());
        }
        if (!take(rise, related)) {
            vanished.stream()
                    .filter(key -> left(key) > 0 && left(key) <= MOST_SURPLUS * net(rise))
                    .min(Comparator.comparingDouble(key -> Math.abs(left(key) - net(rise))))
                    .ifPresent(key -> take(
                            rise,
                            Stream.concat(Stream.of(key), related.stream())
                                    .distinct()
                                    .toList()));
        }
    }

    /** Without call edges, a function inlined into several others, or several into one, shows only in the sums. */
    private void explainTogether(List<String> vanished) {
        List<Shift> open = shifts.rises().stream()
                .filter(rise -> !sources.containsKey(rise))
                .toList();
        List<String> gone = vanished.stream().filter(key -> left(key) > 0).toList();
        double rose = open.stream().mapToDouble(this::net).sum();
        double fell = gone.stream().mapToDouble(this::left).sum();
        if (fell > 0
                && fell <= MOST_SURPLUS * rose
                && !shifts.yardstick().clears(rose - fell, new Level(fell, 0), rose)) {
            open.forEach(rise -> sources.put(rise, gone));
            gone.forEach(key -> spent.merge(key, left(key), Double::sum));
        }
    }

    /** Takes from the falls of some functions, if what then remains of the rise is no regression. */
    private boolean take(Shift rise, Collection<String> candidates) {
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
        Level raised = new Level(
                rise.before() + net(rise) - remainder, shifts.level(rise.key()).spread());
        // Sampled noise is wide enough to hide a remainder that is most of the rise, which would be no match.
        if (remainder > net(rise) / 2 || shifts.yardstick().clears(remainder, raised, rise.after())) {
            return false;
        }
        taken.forEach((key, amount) -> spent.merge(key, amount, Double::sum));
        sources.put(rise, List.copyOf(taken.keySet()));
        return true;
    }

    private double net(Shift rise) {
        return Math.min(rise.after(), rise.after() / shifts.ratio()) - rise.before();
    }

    private double left(String key) {
        return shifts.fall(key) - spent.getOrDefault(key, 0.0);
    }
}
