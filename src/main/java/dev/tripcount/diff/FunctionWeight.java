package dev.tripcount.diff;

import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Keyed;
import java.util.ArrayList;
import java.util.List;

/**
 * The functions of one run that share a normal form, such as {@code f} and {@code f.part.0}, as one.
 *
 * @param key the normal form
 * @param functionKey the key, in its own run, of the one with the plainest name
 */
public record FunctionWeight(String key, String functionKey, String name, long weight, long calls, long totalCost)
        implements Keyed<FunctionWeight> {

    /** Sorted by normal form. */
    public static List<FunctionWeight> of(Analysis analysis) {
        List<FunctionCounts> functions = analysis.profile().functions();
        List<FunctionWeight> weights = new ArrayList<>(functions.size());
        for (int i = 0; i < functions.size(); i++) {
            FunctionCounts function = functions.get(i);
            weights.add(new FunctionWeight(
                    NormalForm.of(function),
                    function.key(),
                    function.name(),
                    analysis.ranking().weight(i),
                    function.calls(),
                    function.totalCost()));
        }
        return Keyed.summed(weights);
    }

    /** The larger total cost stands, since one part usually calls the other. */
    @Override
    public FunctionWeight plus(FunctionWeight other) {
        FunctionWeight plainest = other.name.length() < name.length() ? other : this;
        return new FunctionWeight(
                key,
                plainest.functionKey,
                plainest.name,
                Counts.add(weight, other.weight),
                Counts.add(calls, other.calls),
                Counts.max(totalCost, other.totalCost));
    }
}
