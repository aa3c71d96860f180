package dev.tripcount.diff.regression;

import dev.tripcount.diff.FunctionWeight;
import dev.tripcount.diff.Shapes;
import dev.tripcount.diff.regression.DetectedChanges.Change;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds a function name, a message and explanations to each {@link CostChange}. */
final class ChangeDescriber {
    private static final int MOST_EXPLAINED = 100;

    private final CallRelations base;
    private final CallRelations head;
    private final FindingMessages words;
    private final Set<String> explained;
    private final @Nullable Explainer explainer;

    /** @param toExplain the functions to find explanations for, most important first */
    ChangeDescriber(
            CallRelations base, CallRelations head, Shapes shapes, FindingMessages words, Stream<String> toExplain) {
        this.base = base;
        this.head = head;
        this.words = words;
        this.explained = toExplain.distinct().limit(MOST_EXPLAINED).collect(Collectors.toSet());
        this.explainer = explained.isEmpty() ? null : new Explainer(base, head, shapes, explained);
    }

    Change plain(CostChange shift, boolean context) {
        return change(shift.key(), shift, words.function(name(shift.key()), shift), List.of(), context);
    }

    Change rise(String function, CostChange shift, List<Change> callees) {
        String subject = function.equals(shift.key())
                ? name(function)
                : FindingMessages.name(name(function)) + " calls " + FindingMessages.name(name(shift.key()))
                        + ", which";
        return change(function, shift, words.function(subject, shift), callees, false);
    }

    Change drift(Drift drift, int runs) {
        CostChange shift = drift.shift();
        return shift.key().equals(CostChange.TOTAL)
                ? new Change(
                        shift,
                        null,
                        null,
                        words.drift("The program as a whole", shift, runs),
                        List.of(),
                        List.of(),
                        false)
                : change(shift.key(), shift, words.drift(name(shift.key()), shift, runs), List.of(), false);
    }

    private Change change(String function, CostChange shift, String message, List<Change> callees, boolean context) {
        FunctionWeight inHead = head.function(function);
        return new Change(
                shift,
                name(function),
                inHead == null ? null : inHead.functionKey(),
                message,
                explainer != null && explained.contains(shift.key()) ? explainer.explain(shift.key()) : List.of(),
                callees,
                context);
    }

    String name(String key) {
        return Stream.of(head.function(key), base.function(key))
                .filter(Objects::nonNull)
                .map(FunctionWeight::name)
                .findFirst()
                .orElse(key);
    }
}
