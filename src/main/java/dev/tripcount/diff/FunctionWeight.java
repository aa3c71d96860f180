package dev.tripcount.diff;

import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Keyed;
import java.util.ArrayList;
import java.util.List;

/**
 * The combined weight of a run's functions that share a normal form, such as {@code f} and {@code f.part.0}.
 *
 * @param key the normal form, with folders if another folder has a function of the same name and file name
 * @param functionKey the key, in its own run, of the function with the shortest name
 */
public record FunctionWeight(String key, String functionKey, String name, long weight, long calls, long totalCost)
        implements Keyed<FunctionWeight> {

    /** Sorted by normal form. */
    public static List<FunctionWeight> of(Analysis analysis) {
        List<FunctionCounts> functions = analysis.profile().functions();
        List<FunctionWeight> weights = new ArrayList<>(functions.size());
        String[] keys = Folders.keys(functions);
        for (int i = 0; i < functions.size(); i++) {
            FunctionCounts function = functions.get(i);
            weights.add(new FunctionWeight(
                    keys[i],
                    function.key(),
                    function.name(),
                    analysis.ranking().weight(i),
                    function.calls(),
                    function.totalCost()));
        }
        long program = analysis.ranking().total();
        return Keyed.summed(weights).stream().map(it -> it.within(program)).toList();
    }

    /** Recursion puts several lines of one function on a stack, but no function costs more than the program. */
    private FunctionWeight within(long program) {
        return totalCost > program && NormalForm.isLine(name)
                ? new FunctionWeight(key, functionKey, name, weight, calls, program)
                : this;
    }

    FunctionWeight withKey(String other) {
        return new FunctionWeight(other, functionKey, name, weight, calls, totalCost);
    }

    /** Keeps the larger total cost, since one part usually calls the other. Totals of a function's lines are summed. */
    @Override
    public FunctionWeight plus(FunctionWeight other) {
        FunctionWeight plainest = other.name.length() < name.length() ? other : this;
        return new FunctionWeight(
                key,
                plainest.functionKey,
                plainest.name,
                Counts.add(weight, other.weight),
                Counts.add(calls, other.calls),
                NormalForm.isLine(name)
                        ? Counts.add(totalCost, other.totalCost)
                        : Counts.max(totalCost, other.totalCost));
    }
}
