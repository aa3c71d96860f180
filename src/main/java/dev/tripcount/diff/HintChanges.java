package dev.tripcount.diff;

import dev.tripcount.profile.Thresholds;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Finds where one kind of hint was gained or lost. */
record HintChanges<T>(
        String hint, Function<T, String> location, ToLongFunction<T> weight, Function<T, @Nullable Double> benefit) {

    void addTo(List<ShapeChange> changes, Matches<T> matches, Thresholds rules, long leastRuns) {
        Predicate<T> candidate = entry -> rules.isCandidate(benefit.apply(entry));
        Predicate<T> ranEnough = entry -> weight.applyAsLong(entry) >= leastRuns;
        for (Matches.Pair<T> pair : matches.pairs()) {
            Double before = benefit.apply(pair.base());
            Double after = benefit.apply(pair.head());
            boolean now = rules.isCandidate(after);
            if (before != null
                    && after != null
                    && rules.isCandidate(before) != now
                    && ranEnough.test(now ? pair.head() : pair.base())) {
                changes.add(change(pair.head(), now, true));
            }
        }
        matches.onlyBase().stream()
                .filter(candidate.and(ranEnough))
                .forEach(gone -> changes.add(change(gone, false, false)));
        matches.onlyHead().stream()
                .filter(candidate.and(ranEnough))
                .forEach(added -> changes.add(change(added, true, true)));
    }

    private ShapeChange change(T entry, boolean gained, boolean inHead) {
        return new ShapeChange(
                gained ? ShapeChange.Kind.HINT_GAINED : ShapeChange.Kind.HINT_LOST,
                location.apply(entry),
                null,
                null,
                weight.applyAsLong(entry),
                inHead,
                () -> (gained ? "is now " : "is no longer ") + hint + " candidate");
    }
}
