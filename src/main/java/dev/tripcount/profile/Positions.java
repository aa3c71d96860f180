package dev.tripcount.profile;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Sorts positions by the values at them. */
public final class Positions {
    private Positions() {}

    /** Equal values keep their order, and unknown ones come last. */
    public static int[] largestFirst(long[] values) {
        // Sorting primitives is several times faster than sorting boxed positions, so each value becomes its rank,
        // which leaves room for the position in the same number.
        long[] ascending = values.clone();
        Arrays.sort(ascending);
        long[] packed = new long[values.length];
        for (int i = 0; i < values.length; i++) {
            packed[i] = (long) (values.length - Arrays.binarySearch(ascending, values[i])) << Integer.SIZE | i;
        }
        Arrays.sort(packed);
        return Arrays.stream(packed).mapToInt(value -> (int) value).toArray();
    }

    public static <T> Stream<T> largestFirst(List<T> items, ToLongFunction<? super T> value) {
        return Arrays.stream(largestFirst(items.stream().mapToLong(value).toArray()))
                .mapToObj(items::get);
    }
}
