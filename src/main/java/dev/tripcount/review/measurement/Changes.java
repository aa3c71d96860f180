package dev.tripcount.review.measurement;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.diff.NormalForm;
import dev.tripcount.review.Finding;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The changes that a commit made. They are stored as JSON, so fields may only be added.
 *
 * @param rises its regressions and failing advisories, which have no state yet
 * @param lows for what rose or fell, by the id of its cost: the lower of its values here and in the parent. They show an earlier
 *     rise to have been mended, even once retention has taken the runs
 * @param owners by key, the functions that its rises name where a match is of something else
 * @param renames for functions whose key has changed since the parent: today's, by the parent's
 * @param estimated whether the weights are sampled or timed
 */
public record Changes(
        List<Finding> rises,
        Map<String, Double> lows,
        Map<String, Owner> owners,
        Map<String, String> renames,
        boolean estimated) {
    public static final Changes NONE = new Changes(List.of(), Map.of(), Map.of(), Map.of(), false);

    /** Those that an earlier version stored are read under today's keys, and have no renames. */
    public Changes {
        Map<String, Double> respelt = new TreeMap<>();
        lows.forEach((match, low) -> respelt.merge(NormalForm.ofStored(match), low, Double::sum));
        lows = respelt;
        renames = requireNonNullElse(renames, Map.of());
    }

    /** @param match its normal form, where that is known */
    public record Owner(String name, @Nullable String match) {}

    boolean isEmpty() {
        return rises.isEmpty() && lows.isEmpty() && renames.isEmpty();
    }
}
