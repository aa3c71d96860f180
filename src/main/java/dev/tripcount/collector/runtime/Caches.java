package dev.tripcount.collector.runtime;

import org.jspecify.annotations.Nullable;

/**
 * Mutes a library while it fills a cache that outlives the test, which only the first test to need it would pay for.
 * The cache of an object that the test itself has made, such as a database session, is filled by every test, and counts.
 *
 * <p>A method that may fill one keeps an int: the position to return to, or {@link #NOT_FILLING}.
 */
public final class Caches {
    public static final int NOT_FILLING = -1;

    private static final int BUCKET = 8;

    /** The era and identity hash of each owner of a cache that was made in a test. Other eras' entries are free. */
    private static final long[] YOUNG = new long[1 << 19];

    /** The number of the running test, or of those that overlap; 0 between tests. */
    static volatile int era;

    private Caches() {}

    public static void born(Object owner) {
        int now = era;
        if (now != 0 && !Meter.slotSlowly().lasting) {
            int hash = System.identityHashCode(owner);
            int at = find(now, hash);
            if (at >= 0) {
                YOUNG[at] = entry(now, hash);
            }
        }
    }

    /** @param owner null for a static cache */
    public static int lookedUp(@Nullable Object found, @Nullable Object owner, int filling) {
        return found != null ? filling : missed(owner, filling);
    }

    public static int lookedUp(boolean found, @Nullable Object owner, int filling) {
        return found ? filling : missed(owner, filling);
    }

    public static int missed(@Nullable Object owner, int filling) {
        int now = era;
        return filling != NOT_FILLING || now == 0 || (owner != null && isYoung(now, owner))
                ? filling
                : Meter.tree().beginMuted();
    }

    public static int filled(int filling) {
        if (filling != NOT_FILLING) {
            Meter.tree().end(filling);
        }
        return NOT_FILLING;
    }

    /** In a full bucket an owner may have found no room, so it counts as young. */
    private static boolean isYoung(int now, Object owner) {
        int hash = System.identityHashCode(owner);
        int at = find(now, hash);
        return at < 0 || YOUNG[at] == entry(now, hash);
    }

    /** Where an owner is or would go; −1 if its bucket is full. */
    private static int find(int now, int hash) {
        int first = hash & (YOUNG.length - BUCKET);
        for (int at = first; at < first + BUCKET; at++) {
            if (YOUNG[at] == entry(now, hash) || YOUNG[at] >>> 32 != now) {
                return at;
            }
        }
        return -1;
    }

    private static long entry(int now, int hash) {
        return (long) now << 32 | hash;
    }
}
