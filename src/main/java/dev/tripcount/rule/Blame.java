package dev.tripcount.rule;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Divides one whole's change among its culprits. */
final class Blame {
    private static final int MOST_FINDINGS = 10;
    private static final int MOST_CALLEES = 50;

    /** Stands, under a finding, for a rise in many functions that is too small beside it to be a finding too. */
    static final String OTHERS = "(other functions)";

    private final Shifts shifts;
    private final RunPair runs;
    private final Whole whole;

    /** The largest rise first. */
    private final List<Culprit> culprits;

    /** @param excused for each extracted function, the part of its weight that is no rise */
    Blame(Shifts shifts, RunPair runs, Map<String, Double> excused) {
        this.shifts = shifts;
        this.runs = runs;
        this.whole = shifts.whole();
        this.culprits = (runs.hasStacks(shifts.evidence())
                        ? StackAttribution.of(shifts, runs)
                        : CallAttribution.of(shifts, runs))
                .stream()
                        .map(it -> new Culprit(
                                it.own(),
                                it.added()
                                        - it.members()
                                                .mapToDouble(one -> one.after() * excused.getOrDefault(one.key(), 0.0))
                                                .sum(),
                                it.callees().stream().limit(MOST_CALLEES).toList()))
                        .sorted(Comparator.comparingDouble((Culprit it) -> -it.added())
                                .thenComparing(Culprit::key))
                        .toList();
    }

    /** The culprits that changed in one direction by enough to be listed, the largest first. */
    List<Culprit> listed(int sign) {
        return culprits.stream()
                .filter(it -> it.members().anyMatch(one -> one.clears(sign) && sign * it.added() >= one.least()))
                .sorted(Comparator.comparingDouble(it -> -sign * it.added()))
                .toList();
    }

    /**
     * The few causes of a whole that failed. What they leave unexplained is the whole's own finding.
     *
     * @param sameInput whether the code is all that can have changed, so that an even rise may have one cause
     */
    List<Culprit> findings(boolean sameInput) {
        double small = whole.rise() * (1 - Culprit.MOST);
        boolean oneCause = !culprits.isEmpty() && culprits.get(0).added() >= whole.rise() - small;
        if (!(sameInput && oneCause) && roseEvenly()) {
            return List.of(ofWhole(whole.rise(), List.of()));
        }
        List<Culprit> named = culprits.stream()
                .filter(it -> it.added() >= Math.min(whole.least(), small) * Shift.ROUNDED_DOWN)
                .filter(it -> it.added() >= small || it.members().anyMatch(one -> one.clears(1)))
                .limit(MOST_FINDINGS)
                .collect(Collectors.toList());
        double rest = whole.rise() - named.stream().mapToDouble(Culprit::added).sum();
        if (named.isEmpty() || rest >= Math.max(whole.least(), small)) {
            named.add(ofWhole(rest, named));
        } else if (rest >= whole.least()) {
            Culprit first = named.get(0);
            Shift others = new Shift(Cost.self(OTHERS), 0, rest, rest, 0, whole.least());
            named.set(
                    0,
                    new Culprit(
                            first.own(),
                            first.added() + rest,
                            Stream.concat(first.callees().stream(), Stream.of(others))
                                    .toList()));
        }
        return named;
    }

    /** A slope is one finding. */
    Culprit one() {
        List<Culprit> named = findings(false);
        return named.size() == 1 || named.get(0).added() >= whole.rise() * Culprit.MOST
                ? named.get(0)
                : ofWhole(whole.rise(), List.of());
    }

    /** In stacks: the rise leads no further down than a function that kept nearly the whole run, and only calls others. */
    private boolean roseEvenly() {
        if (!runs.hasStacks(shifts.evidence())) {
            return shifts.roseEvenly();
        }
        return culprits.stream()
                .limit(1)
                .anyMatch(it -> it.own().cost().inclusive()
                        && it.own().before() >= Suspects.NEARLY_ALL
                        && keptItsShare(it.own().cost())
                        && runs.callees(it.key()).stream()
                                        .filter(runs::owns)
                                        .mapToDouble(callee -> shifts.added(Cost.total(callee)))
                                        .sum()
                                > it.added() * Culprit.MOST);
    }

    private boolean keptItsShare(Cost cost) {
        Evidence evidence = shifts.evidence();
        double after = evidence.after(cost);
        return after - evidence.before(cost) < evidence.noise().bar(evidence.level(cost), after);
    }

    /** The whole as a culprit, above the functions that rose most and are not named otherwise. */
    Culprit ofWhole(double added, List<Culprit> named) {
        Set<String> taken =
                named.stream().flatMap(Culprit::members).map(Shift::key).collect(Collectors.toSet());
        return new Culprit(
                whole.total().adding(added),
                added,
                culprits.stream()
                        .flatMap(Culprit::members)
                        .filter(it -> it.added() / added > 0 && !taken.contains(it.key()))
                        .sorted(Comparator.comparingDouble(it -> -Math.abs(it.added())))
                        .limit(MOST_CALLEES)
                        .toList());
    }

    /** The watched functions that rose, each within its culprit if that is watched too, or among the findings. */
    List<Culprit> watched(List<Culprit> findings) {
        RegressionRules rules = shifts.rules();
        boolean stacks = runs.hasStacks(shifts.evidence());
        List<Culprit> risen = listed(1);
        Map<String, Culprit> found = new LinkedHashMap<>();
        shifts.evidence()
                .functions()
                .filter(key -> !rules.watch().isEmpty()
                        && rules.watches(runs.symbol(key).name()))
                .sorted()
                .map(key -> new Cost(key, stacks))
                .filter(cost ->
                        shifts.evidence().after(cost) > shifts.evidence().newest(cost) || stacks)
                .map(shifts::of)
                .filter(shift -> shift.clears(1) && shift.added() >= shift.least() * Shift.ROUNDED_DOWN)
                .forEach(shift -> {
                    Predicate<Culprit> holds =
                            it -> it.members().anyMatch(one -> one.key().equals(shift.key()))
                                    || (stacks && runs.callees(shift.key()).contains(it.key()));
                    Stream.concat(
                                    findings.stream().filter(it -> !it.key().isEmpty()),
                                    risen.stream()
                                            .filter(it -> rules.watches(
                                                    runs.symbol(it.key()).name())))
                            .filter(holds)
                            .findFirst()
                            // A new function that is part of no rise has only a new name, or was extracted.
                            .or(() -> Optional.of(new Culprit(shift, shift.added(), List.of()))
                                    .filter(alone ->
                                            shift.before() > 0 || risen.stream().anyMatch(holds)))
                            .ifPresent(it -> found.putIfAbsent(it.key(), it));
                });
        return List.copyOf(found.values());
    }
}
