package dev.tripcount.collector.runtime;

import org.jspecify.annotations.Nullable;

/** One method's counts, in one thread or summed. Its loops come first in {@code counts}. */
public final class MethodCounts {
    private static final TargetCache[] NO_SITES = {};

    public final long[] counts;
    public final @Nullable TargetCache[] sites;
    private final int loops;

    final @Nullable Thread thread;
    int slowLookups;

    MethodCounts(@Nullable Thread thread, int counters, int loops, int sites) {
        this.thread = thread;
        this.counts = new long[counters];
        this.loops = loops;
        this.sites = sites == 0 ? NO_SITES : new TargetCache[sites];
    }

    MethodCounts blank() {
        return new MethodCounts(null, counts.length, loops, sites.length);
    }

    void add(MethodCounts other) {
        long[] theirs = other.counts.clone();
        for (int at = 0; at < loops * Trips.SIZE; at += Trips.SIZE) {
            // The program is exiting inside this loop. With one entry open, all unaccounted trips are that entry's.
            if (Trips.open(theirs, at) == 1) {
                Trips.end(theirs, at, Math.max(0, theirs[at + Trips.TOTAL] - theirs[at + Trips.ENDED]));
            }
        }
        for (int i = 0; i < theirs.length; i++) {
            boolean extreme =
                    i < loops * Trips.SIZE && (i % Trips.SIZE == Trips.MINIMUM || i % Trips.SIZE == Trips.MAXIMUM);
            counts[i] = extreme ? Math.max(counts[i], theirs[i]) : counts[i] + theirs[i];
        }
        for (int i = 0; i < sites.length; i++) {
            TargetCache site = other.sites[i];
            if (site != null) {
                own(sites, i).add(site);
            }
        }
    }

    /** A site gets a cache of its own when it is first used. */
    static TargetCache own(@Nullable TargetCache[] sites, int site) {
        TargetCache cache = sites[site];
        if (cache == null) {
            cache = new TargetCache();
            sites[site] = cache;
        }
        return cache;
    }
}
