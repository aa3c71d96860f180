package dev.tripcount.review.measurement;

import dev.tripcount.review.Finding;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The changes that a commit made. Stored as JSON, so fields may only be added.
 *
 * @param rises its regressions and failing advisories, which have no state yet
 * @param lows for each cost that rose or fell, by cost id: the lower of its values here and in the parent. They show
 *     that an earlier rise was fixed, even after retention has deleted the runs
 * @param owners by function key, the function that a rise names, in case the rise's match is something else
 * @param renames maps the parent's key to this commit's, for functions whose key changed
 * @param estimated whether the weights are sampled or timed
 */
public record Changes(
        List<Finding> rises,
        Map<String, Double> lows,
        Map<String, Owner> owners,
        Map<String, String> renames,
        boolean estimated) {
    public static final Changes NONE = new Changes(List.of(), Map.of(), Map.of(), Map.of(), false);

    /** @param match the function's normal form, if known */
    public record Owner(String name, @Nullable String match) {}

    boolean isEmpty() {
        return rises.isEmpty() && lows.isEmpty() && renames.isEmpty();
    }
}
