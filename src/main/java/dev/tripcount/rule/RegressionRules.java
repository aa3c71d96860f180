package dev.tripcount.rule;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.diff.NormalForm;
import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.text.Range;
import dev.tripcount.profile.text.Wildcards;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * A project's settings for the check.
 *
 * @param failAbove a whole fails when it rises by this fraction, and beyond its noise
 * @param watch patterns of functions whose own rise fails a check, whatever the whole does
 * @param exact decides which functions' rises are listed
 * @param sampled the same for sampled and measured weights
 * @param inconclusiveAbove a sampled check is inconclusive if only a rise above this share of the program could be seen
 * @param failingAdvisories the kinds of advisory that fail a check
 * @param ownCode patterns that correct which functions count as the project's own code
 */
public record RegressionRules(
        Double failAbove,
        List<String> watch,
        RiseThresholds exact,
        RiseThresholds sampled,
        int historyRuns,
        double inconclusiveAbove,
        List<String> failingAdvisories,
        List<String> ownCode) {
    private static final double FAIL_ABOVE = 0.01;

    /** A comma that is not among a function's parameters. */
    private static final String OUTSIDE_BRACKETS = ",(?![^(<]*[)>])";

    public static final RegressionRules DEFAULTS = new RegressionRules(
            FAIL_ABOVE,
            List.of(),
            new RiseThresholds(0.02, 0.001, 100, 4),
            new RiseThresholds(0.10, 0.005, 10, 5),
            20,
            0.05,
            List.of(),
            List.of());

    public RegressionRules {
        Range.between(1, 100, "history_runs", historyRuns);
        Range.between(0, 1, "inconclusive_above", inconclusiveAbove);
        List<String> kinds =
                Arrays.stream(Advisory.Kind.values()).map(Advisory.Kind::id).toList();
        failingAdvisories = split(failingAdvisories, "[,\\s]+");
        // Each of these is null in checks that were stored before it existed.
        failAbove = requireNonNullElse(failAbove, FAIL_ABOVE);
        Range.atLeast(0, "fail_above", failAbove);
        watch = split(requireNonNullElse(watch, List.of()), OUTSIDE_BRACKETS);
        Range.between(0, 100, "watch's length", watch.size());
        ownCode = split(requireNonNullElse(ownCode, List.of()), ",");
        Range.between(0, 100, "own_code's length", ownCode.size());
        if (!kinds.containsAll(failingAdvisories)) {
            throw new ProfileException("failing_advisories may list only these: " + String.join(", ", kinds) + ".");
        }
    }

    /** A form submits a list as one comma-separated string. */
    private static List<String> split(List<String> texts, String separator) {
        return texts.stream()
                .flatMap(text -> Stream.of(String.valueOf(text).split(separator)))
                .map(String::strip)
                .filter(word -> !word.isEmpty())
                .distinct()
                .toList();
    }

    public RiseThresholds riseThresholds(Accuracy accuracy) {
        return accuracy == Accuracy.EXACT ? exact : sampled;
    }

    boolean watches(String function) {
        return watch.stream()
                .anyMatch(pattern -> Wildcards.matches(pattern, function)
                        || Wildcards.matches(NormalForm.of(pattern), NormalForm.of(function)));
    }

    public boolean fails(Advisory advisory) {
        return failingAdvisories.contains(advisory.kind().id());
    }
}
