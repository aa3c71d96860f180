package dev.tripcount.advice;

import static dev.tripcount.profile.Counts.known;
import static java.util.Objects.requireNonNull;

import dev.tripcount.diff.Comparison;
import dev.tripcount.profile.Keyed;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.location.LibraryCode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Whether following advice paid off: advice for a base run that the head no longer gets, and how the cost changed. A
 * function's items of one kind are one payoff, since an edit moves their locations.
 *
 * @param predicted the estimated saving, as a share of the base
 * @param measured the fall in the weight of the affected functions, as a share of the base; negative for a rise
 */
public record Payoff(
        Advice.Kind kind, String function, String functionKey, double predicted, double measured, Outcome outcome) {
    public enum Outcome {
        PAID_OFF,
        NO_GAIN,
        COST_MORE,
        /** The saving would be in time that the weight does not count. */
        UNSEEN
    }

    /** A change below this fraction of the predicted saving counts as none. */
    private static final double LEAST_OF_PREDICTED = 0.1;

    /** Advice counts as followed if this fraction of its potential saving is gone. */
    private static final double LEAST_GONE = 0.75;

    private record Subject(Advice.Kind kind, String function) {
        static Subject of(Advice advice, Comparison.Side side) {
            return new Subject(advice.kind(), side.key(advice.function()));
        }
    }

    public static List<Payoff> of(Comparison comparison, Advisor before, Advisor after, LibraryCode libraries) {
        Comparison.Side base = comparison.base();
        Comparison.Side head = comparison.head();
        if (!before.isLike(after)
                || !base.analysis()
                        .profile()
                        .header()
                        .recorded()
                        .equals(head.analysis().profile().header().recorded())) {
            return List.of();
        }
        Map<Subject, Double> was = operations(before, base);
        Map<Subject, Double> left = operations(after, head);
        List<Payoff> payoffs = new ArrayList<>();
        before.advice(libraries)
                .collect(Collectors.groupingBy(
                        advice -> Subject.of(advice, base), LinkedHashMap::new, Collectors.toList()))
                .forEach((subject, items) -> {
                    double gone = requireNonNull(was.get(subject)) - left.getOrDefault(subject, 0.0);
                    double smallest = items.get(items.size() - 1).operations() / base.work();
                    Advice first = items.get(0);
                    if (gone >= smallest * LEAST_GONE && stillRuns(first, comparison)) {
                        double predicted = before.saving(first) * gone / (first.operations() / base.work());
                        double measured = fall(items, comparison);
                        payoffs.add(new Payoff(
                                subject.kind(),
                                first.function().name(),
                                first.function().key(),
                                predicted,
                                measured,
                                outcome(first, predicted, measured)));
                    }
                });
        return payoffs;
    }

    private static Map<Subject, Double> operations(Advisor advisor, Comparison.Side side) {
        return advisor.candidates().stream()
                .collect(Collectors.toMap(
                        advice -> Subject.of(advice, side), advice -> advice.operations() / side.work(), Double::sum));
    }

    /** Advice also goes away when its code is removed, or runs less. */
    private static boolean stillRuns(Advice advice, Comparison comparison) {
        Comparison.Side base = comparison.base();
        Comparison.Side head = comparison.head();
        int index = Keyed.indexOf(head.functions(), base.key(advice.function()));
        if (index >= 0 && known(advice.function().calls())) {
            // If only the function's common case was inlined, that now runs in its callers.
            return calls(head, index) > (double) advice.function().calls() / base.work() / 2
                    || (advice.kind() == Advice.Kind.INLINE
                            && keys(advice, base)
                                            .skip(1)
                                            .mapToDouble(key -> weight(head, key) - weight(base, key))
                                            .sum()
                                    > 0);
        }
        return (advice.kind() == Advice.Kind.INLINE && advice.related().isEmpty())
                || keys(advice, comparison.base()).anyMatch(key -> weight(comparison.head(), key) > 0);
    }

    private static double calls(Comparison.Side side, int function) {
        return (double) side.functions().get(function).calls() / side.work();
    }

    private static Stream<String> keys(Advice advice, Comparison.Side side) {
        return Stream.concat(
                        Stream.of(advice.function()),
                        advice.related().stream()
                                .map(side.analysis().profile()::function)
                                .filter(Objects::nonNull))
                .map(side::key);
    }

    private static double fall(List<Advice> items, Comparison comparison) {
        Comparison.Side base = comparison.base();
        Comparison.Side head = comparison.head();
        Set<String> touched =
                items.stream().flatMap(advice -> keys(advice, base)).collect(Collectors.toSet());
        // Work that moved into a new helper is not a saving.
        Profile profile = head.analysis().profile();
        List<String> helpers = profile.functions().stream()
                .filter(function -> Keyed.indexOf(base.functions(), head.key(function)) < 0)
                .filter(function -> function.callSites().items().stream()
                        .map(site -> profile.owner(site.key()))
                        .anyMatch(caller -> caller != null && touched.contains(head.key(caller))))
                .map(head::key)
                .toList();
        double fall = Stream.concat(touched.stream(), helpers.stream())
                .distinct()
                .mapToDouble(key -> weight(base, key) - weight(head, key))
                .sum();
        return fall / ((double) base.analysis().ranking().total() / base.work());
    }

    private static double weight(Comparison.Side side, String key) {
        int index = Keyed.indexOf(side.functions(), key);
        return index < 0 ? 0 : (double) Math.max(0, side.functions().get(index).weight()) / side.work();
    }

    private static Outcome outcome(Advice advice, double predicted, double measured) {
        if (measured >= LEAST_OF_PREDICTED * predicted) {
            return Outcome.PAID_OFF;
        }
        if (!advice.inCounts()) {
            return Outcome.UNSEEN;
        }
        return measured <= -LEAST_OF_PREDICTED * predicted ? Outcome.COST_MORE : Outcome.NO_GAIN;
    }
}
