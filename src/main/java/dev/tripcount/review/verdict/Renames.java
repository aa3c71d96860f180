package dev.tripcount.review.verdict;

import dev.tripcount.review.measurement.Measurement;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Translates function keys between commits, using the renames that each commit's measurement records. */
final class Renames {
    /** Appended, in an earlier commit's keys, to a function that has since taken over another's number. */
    private static final String NEW = " (new)";

    /** One commit's renames, linked to the last earlier commit that had any. */
    private static final class Step {
        private final Map<String, String> forward;
        private final Map<String, String> backward = new HashMap<>();
        private final Step previous;
        private final int depth;

        Step(Map<String, String> forward, @Nullable Step previous) {
            this.forward = forward;
            this.previous = previous == null ? this : previous;
            this.depth = previous == null ? 0 : previous.depth + 1;
            forward.forEach((was, now) -> backward.putIfAbsent(now, was));
        }

        String undo(String key) {
            return backward.getOrDefault(key, forward.containsKey(key) ? key + NEW : key);
        }

        String apply(String key) {
            String plain = key.endsWith(NEW) ? key.substring(0, key.length() - NEW.length()) : key;
            return forward.getOrDefault(key, undo(plain).equals(key) ? plain : key);
        }
    }

    private final Map<String, Measurement> measurements;
    private final Step root = new Step(Map.of(), null);
    private final AncestorFold<Step> steps;

    Renames(Map<String, Measurement> measurements) {
        this.measurements = measurements;
        this.steps = new AncestorFold<>(
                measurements,
                root,
                (step, commit) -> commit.changes().renames().isEmpty()
                        ? step
                        : new Step(commit.changes().renames(), step));
    }

    /** Keys stay as they are unless both commits have been measured. */
    UnaryOperator<String> between(@Nullable String from, @Nullable String to) {
        return knows(from) && knows(to) ? between(steps.at(from), steps.at(to)) : UnaryOperator.identity();
    }

    /** Translates to the keys of the track's first commit, in which the keys of any two commits can be compared. */
    UnaryOperator<String> toOldest(@Nullable String from) {
        return between(steps.at(from), root);
    }

    boolean knows(@Nullable String commit) {
        return commit != null && measurements.containsKey(commit);
    }

    /** Goes back to the last step that the two share, and forward from there. */
    private static UnaryOperator<String> between(Step from, Step to) {
        return key -> {
            Deque<Step> ahead = new ArrayDeque<>();
            String translated = key;
            for (Step left = from, right = to; !left.equals(right); ) {
                if (left.depth >= right.depth) {
                    translated = left.undo(translated);
                    left = left.previous;
                } else {
                    ahead.push(right);
                    right = right.previous;
                }
            }
            for (Step step : ahead) {
                translated = step.apply(translated);
            }
            return translated;
        };
    }
}
