package dev.tripcount.diff;

import static dev.tripcount.profile.Counts.UNKNOWN;

import dev.tripcount.profile.Keyed;
import dev.tripcount.profile.Measure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A run's weights, sorted by normal form. They are quick to load, and all that a check needs of most runs.
 *
 * @param totals the weights including callees; null if not requested, or not in the weights' unit
 */
public record Weights(String[] keys, long[] values, long @Nullable [] totals) {
    public Weights(String[] keys, long[] values) {
        this(keys, values, null);
    }

    public static Weights of(List<FunctionWeight> functions) {
        return new Weights(
                functions.stream().map(FunctionWeight::key).toArray(String[]::new),
                functions.stream().mapToLong(FunctionWeight::weight).toArray());
    }

    public static Weights withTotals(List<FunctionWeight> functions) {
        Weights own = of(functions);
        return new Weights(
                own.keys,
                own.values,
                functions.stream().mapToLong(FunctionWeight::totalCost).toArray());
    }

    /** Whether a run's total costs are in the unit of its weights, and so are checked too. */
    public static boolean haveTotals(Measure measure) {
        return measure.estimated() && measure.unit() != null && !measure.totalsAreCycles();
    }

    /** Functions that end up with the same key are summed. */
    Weights renamed(Map<String, String> renames) {
        if (renames.isEmpty()) {
            return this;
        }
        List<FunctionWeight> functions = new ArrayList<>(keys.length);
        for (int i = 0; i < keys.length; i++) {
            String key = renames.getOrDefault(keys[i], keys[i]);
            functions.add(new FunctionWeight(key, key, key, values[i], UNKNOWN, totals == null ? UNKNOWN : totals[i]));
        }
        return totals == null ? of(Keyed.summed(functions)) : withTotals(Keyed.summed(functions));
    }

    public boolean has(String key) {
        return Arrays.binarySearch(keys, key) >= 0;
    }

    /** 0 for a function that the run does not have, and so did not run. */
    public long get(String key) {
        int index = Arrays.binarySearch(keys, key);
        return index < 0 ? 0 : values[index];
    }

    public long total(String key) {
        int index = Arrays.binarySearch(keys, key);
        if (totals == null) {
            return UNKNOWN;
        }
        return index < 0 ? 0 : totals[index];
    }
}
