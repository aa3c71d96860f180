package dev.tripcount.collector.runtime;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Counts one call site's targets, and simulates a one-entry inline cache on them. Not thread-safe. */
public final class TargetCache {
    /** Compared by identity. A hit touches only this and {@code streak}. */
    @Nullable
    Object cached;

    /** The class that {@code cached} stands for, if that can never be unloaded. Other classes take the slow path. */
    @Nullable
    Class<?> cachedClass;

    long streak;

    private Object[] targets = new Object[1];
    /** For each target: its calls excluding the current streak, then its calls since the countdown began. */
    private long[] counts = new long[2];

    private int size;
    private char counter = AdaptiveCounter.start();
    private long attempts;
    private long failures;
    private long deopts;
    private long hits;
    private long misses;

    public void call(Object target) {
        if (target == cached) {
            streak++;
        } else {
            miss(indexOf(target));
        }
    }

    /** Classes with the same name are one target, so that a site does not grow as class loaders come and go. */
    void callUncached(Class<?> type) {
        int at = 0;
        while (at < size && !((Receiver) targets[at]).is(type)) {
            at++;
        }
        if (at == size) {
            at = adopt(type);
        }
        if (targets[at] == cached) {
            streak++;
        } else {
            miss(at);
        }
    }

    private int adopt(Class<?> type) {
        CallTree tree = Meter.tree();
        int before = tree.beginApart();
        Receiver receiver = new Receiver(type);
        int at = indexOf(receiver);
        cached = cached == targets[at] ? receiver : cached;
        targets[at] = receiver;
        cache(cached);
        tree.end(before);
        return at;
    }

    private void miss(int target) {
        int at = 2 * target;
        counts[at]++;
        if (cached != null) {
            misses++;
            if (--counter == 0) {
                giveUp(cached);
            }
            return;
        }
        counts[at + 1]++;
        counter = AdaptiveCounter.countDown(counter);
        if (AdaptiveCounter.count(counter) == 0) {
            attempt();
        }
    }

    /** Tries to specialise, which succeeds if one target took more than 80% of the calls since the countdown began. */
    private void attempt() {
        long calls = (1L << AdaptiveCounter.exponent(counter)) - 1;
        for (int i = 0; i < size; i++) {
            cached = counts[2 * i + 1] * 5 > calls * 4 ? targets[i] : cached;
            counts[2 * i + 1] = 0;
        }
        cache(cached);
        attempts++;
        failures += cached == null ? 1 : 0;
        counter = cached == null ? AdaptiveCounter.backOff(counter) : AdaptiveCounter.MISSES_ALLOWED;
    }

    private void giveUp(Object target) {
        counts[2 * indexOf(target)] += streak;
        hits += streak;
        streak = 0;
        cache(null);
        deopts++;
        counter = AdaptiveCounter.start();
    }

    private void cache(@Nullable Object target) {
        cached = target;
        cachedClass = target instanceof Receiver receiver ? receiver.permanent : null;
    }

    private int indexOf(Object target) {
        for (int i = 0; i < size; i++) {
            if (targets[i] == target) {
                return i;
            }
        }
        for (int i = 0; i < size && target instanceof Receiver receiver; i++) {
            if (((Receiver) targets[i]).name.equals(receiver.name)) {
                return i;
            }
        }
        if (size == targets.length) {
            counts = Arrays.copyOf(counts, size * 4);
            targets = Arrays.copyOf(targets, size * 2);
        }
        targets[size] = target;
        return size++;
    }

    /** Adds another cache's results. Its thread may still be running, so each of its fields is read once. */
    public void add(TargetCache other) {
        Object[] theirTargets = other.targets;
        long[] theirCounts = other.counts;
        Object theirCached = other.cached;
        long theirStreak = other.streak;
        for (int i = 0; i < Math.min(theirTargets.length, theirCounts.length / 2) && theirTargets[i] != null; i++) {
            int at = 2 * indexOf(theirTargets[i]);
            counts[at] += theirCounts[2 * i] + (theirTargets[i] == theirCached ? theirStreak : 0);
        }
        attempts += other.attempts;
        failures += other.failures;
        deopts += other.deopts;
        hits += other.hits + theirStreak;
        misses += other.misses;
    }

    /** Each target's calls. */
    public Map<Object, Long> calls() {
        Map<Object, Long> calls = new LinkedHashMap<>();
        for (int i = 0; i < size; i++) {
            calls.put(targets[i], counts[2 * i] + (targets[i] == cached ? streak : 0));
        }
        return calls;
    }

    /**
     * Attempts, failures, deoptimisations, hits and misses. A call made while nothing was cached is neither a hit nor a
     * miss.
     */
    public long[] results() {
        return new long[] {attempts, failures, deopts, hits + streak, misses};
    }
}
