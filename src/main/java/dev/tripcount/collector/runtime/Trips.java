package dev.tripcount.collector.runtime;

/**
 * The statistics of one loop, laid out in a slice of a long array. Its histogram has a bucket for each count up to 32,
 * and doubling buckets above: 33 to 64, 65 to 128, and so on.
 */
public final class Trips {
    public static final int ENTRIES = 0;
    public static final int TOTAL = 1;
    /** The trips of the entries that have ended. */
    public static final int ENDED = 2;
    /**
     * Stored as Long.MAX_VALUE minus the minimum, so that an initial 0 means none, and merging takes the larger value.
     */
    public static final int MINIMUM = 3;

    public static final int MAXIMUM = 4;
    public static final int FIRST_BUCKET = 5;

    private static final int LAST_SINGLE = 32;
    private static final int LAST_SINGLE_BITS = 5;

    /** The last bucket takes all above 2^39, which no program reaches. */
    public static final int BUCKETS = LAST_SINGLE + 1 + 35;

    public static final int SIZE = FIRST_BUCKET + BUCKETS;

    private Trips() {}

    /** Records an entry that has ended. */
    public static void end(long[] counts, int at, long trips) {
        counts[at + ENDED] += trips;
        counts[at + MINIMUM] = Math.max(counts[at + MINIMUM], Long.MAX_VALUE - trips);
        counts[at + MAXIMUM] = Math.max(counts[at + MAXIMUM], trips);
        counts[at + FIRST_BUCKET + bucket(trips)]++;
    }

    private static int bucket(long trips) {
        return trips <= LAST_SINGLE
                ? (int) trips
                : Math.min(
                        LAST_SINGLE + Long.SIZE - Long.numberOfLeadingZeros(trips - 1) - LAST_SINGLE_BITS, BUCKETS - 1);
    }

    public static long low(int bucket) {
        return bucket <= LAST_SINGLE ? bucket : high(bucket - 1) + 1;
    }

    public static long high(int bucket) {
        if (bucket == BUCKETS - 1) {
            return Long.MAX_VALUE;
        }
        return bucket <= LAST_SINGLE ? bucket : 1L << (bucket - LAST_SINGLE + LAST_SINGLE_BITS);
    }

    /** Entries that have begun and not ended. */
    public static long open(long[] counts, int at) {
        long open = counts[at + ENTRIES];
        for (int bucket = 0; bucket < BUCKETS; bucket++) {
            open -= counts[at + FIRST_BUCKET + bucket];
        }
        return open;
    }
}
