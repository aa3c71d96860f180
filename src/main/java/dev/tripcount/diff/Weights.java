package dev.tripcount.diff;

import java.util.Arrays;
import java.util.List;

/** A run's weights by normal form, sorted: all that judging needs of most runs, and quick to load. */
public record Weights(String[] keys, long[] values) {
    public static Weights of(List<FunctionWeight> functions) {
        return new Weights(
                functions.stream().map(FunctionWeight::key).toArray(String[]::new),
                functions.stream().mapToLong(FunctionWeight::weight).toArray());
    }

    /** 0 for a function that the run does not have, and so did not run. */
    public long get(String key) {
        int index = Arrays.binarySearch(keys, key);
        return index < 0 ? 0 : values[index];
    }
}
