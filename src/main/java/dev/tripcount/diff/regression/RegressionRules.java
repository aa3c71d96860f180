package dev.tripcount.diff.regression;

import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.Range;
import java.util.Arrays;
import java.util.List;

/**
 * A project's settings for the check.
 *
 * @param sampled for sampled and measured weights
 * @param inconclusiveAbove a sampled check is inconclusive if only a rise above this share of the program could be seen
 * @param failingAdvisories the kinds of advisory that fail a check, comma-separated
 */
public record RegressionRules(
        Hurdles exact, Hurdles sampled, int historyRuns, double inconclusiveAbove, String failingAdvisories) {
    public static final RegressionRules DEFAULTS =
            new RegressionRules(new Hurdles(0.02, 0.001, 100, 4), new Hurdles(0.10, 0.005, 10, 5), 20, 0.05, "");

    public RegressionRules {
        Range.between(1, 100, "history_runs", historyRuns);
        Range.between(0, 1, "inconclusive_above", inconclusiveAbove);
        List<String> kinds =
                Arrays.stream(Advisory.Kind.values()).map(Advisory.Kind::id).toList();
        if (!kinds.containsAll(words(failingAdvisories))) {
            throw new ProfileException(
                    "failing_advisories may list only these, with commas: " + String.join(", ", kinds) + ".");
        }
    }

    public Hurdles hurdles(Accuracy accuracy) {
        return accuracy == Accuracy.EXACT ? exact : sampled;
    }

    public boolean fails(Advisory advisory) {
        return words(failingAdvisories).contains(advisory.kind().id());
    }

    private static List<String> words(String list) {
        return Arrays.stream(list.split("[,\\s]+"))
                .filter(word -> !word.isEmpty())
                .toList();
    }
}
