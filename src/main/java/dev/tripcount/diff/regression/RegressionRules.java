package dev.tripcount.diff.regression;

import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.Range;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * A project's settings for the check.
 *
 * @param sampled for sampled and measured weights
 * @param inconclusiveAbove a sampled check is inconclusive if only a rise above this share of the program could be seen
 * @param failingAdvisories the kinds of advisory that fail a check
 */
public record RegressionRules(
        Hurdles exact, Hurdles sampled, int historyRuns, double inconclusiveAbove, List<String> failingAdvisories) {
    public static final RegressionRules DEFAULTS =
            new RegressionRules(new Hurdles(0.02, 0.001, 100, 4), new Hurdles(0.10, 0.005, 10, 5), 20, 0.05, List.of());

    public RegressionRules {
        Range.between(1, 100, "history_runs", historyRuns);
        Range.between(0, 1, "inconclusive_above", inconclusiveAbove);
        List<String> kinds =
                Arrays.stream(Advisory.Kind.values()).map(Advisory.Kind::id).toList();
        // A form gives them as one text, with commas.
        failingAdvisories = failingAdvisories.stream()
                .flatMap(text -> Stream.of(String.valueOf(text).split("[,\\s]+")))
                .filter(word -> !word.isEmpty())
                .distinct()
                .toList();
        if (!kinds.containsAll(failingAdvisories)) {
            throw new ProfileException("failing_advisories may list only these: " + String.join(", ", kinds) + ".");
        }
    }

    public Hurdles hurdles(Accuracy accuracy) {
        return accuracy == Accuracy.EXACT ? exact : sampled;
    }

    public boolean fails(Advisory advisory) {
        return failingAdvisories.contains(advisory.kind().id());
    }
}
