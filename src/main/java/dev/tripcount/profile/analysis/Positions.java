package dev.tripcount.profile.analysis;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sorts positions by the values at them. */
public final class Positions {
    private Positions() {}

    /** Equal values keep their order, and unknown ones come last. */
    public static int[] largestFirst(long[] values) {
        // A radix sort, since the JDK can sort positions only as boxed objects, which is several times slower.
        int[] order = IntStream.range(0, values.length).toArray();
        int[] next = new int[values.length];
        long differing = Arrays.stream(values).reduce(0, (bits, value) -> bits | (value ^ values[0]));
        for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
            if ((differing >>> shift & 0xFF) != 0) {
                distribute(values, shift, order, next);
                int[] spare = order;
                order = next;
                next = spare;
            }
        }
        return order;
    }

    private static void distribute(long[] values, int shift, int[] from, int[] to) {
        int[] starts = new int[(1 << Byte.SIZE) + 1];
        for (long value : values) {
            starts[digit(value, shift) + 1]++;
        }
        for (int digit = 1; digit < starts.length; digit++) {
            starts[digit] += starts[digit - 1];
        }
        for (int position : from) {
            to[starts[digit(values[position], shift)]++] = position;
        }
    }

    /** Flipping all but the sign bit makes the largest value the smallest unsigned one. */
    private static int digit(long value, int shift) {
        return (int) ((value ^ Long.MAX_VALUE) >>> shift & 0xFF);
    }

    public static <T> Stream<T> largestFirst(List<T> items, ToLongFunction<? super T> value) {
        return Arrays.stream(largestFirst(items.stream().mapToLong(value).toArray()))
                .mapToObj(items::get);
    }
}
