package dev.tripcount.profile;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.RandomAccess;
import java.util.Spliterator;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Entries that are known to be sorted by key, with each key once, so that they need not be looked over again.
 *
 * @param <T> has no bound, which would have {@link #get} cast to an interface. Before Java 23 threads that cast one class
 *     to different interfaces fight over a cache line.
 */
final class SortedEntries<T> extends AbstractList<T> implements RandomAccess {
    private final int size;
    private final Supplier<List<T>> source;
    private volatile @Nullable List<T> made;

    private SortedEntries(int size, Supplier<List<T>> source) {
        this.size = size;
        this.source = source;
    }

    static <T extends Keyed<T>> List<T> deferred(int size, Supplier<List<T>> unsorted) {
        return new SortedEntries<>(size, () -> Keyed.summed(unsorted.get()));
    }

    static <T extends Keyed<T>> List<T> of(Collection<T> entries, BinaryOperator<T> onRepeat) {
        if (entries instanceof SortedEntries<T> sorted) {
            return sorted;
        }
        List<T> copy = new ArrayList<>(entries);
        List<T> ascending = ascend(copy) ? copy : sort(copy, onRepeat);
        return new SortedEntries<>(ascending.size(), () -> ascending);
    }

    private static boolean ascend(List<? extends Keyed<?>> entries) {
        String previous = null;
        for (Keyed<?> entry : entries) {
            String key = entry.key();
            if (previous != null && previous.compareTo(key) >= 0) {
                return false;
            }
            previous = key;
        }
        return true;
    }

    /** A sort asks for each key some twenty times, which is slow through an interface, and some keys are put together. */
    private record WithKey<T>(String key, T entry) implements Comparable<WithKey<T>> {
        @Override
        public int compareTo(WithKey<T> other) {
            return key.compareTo(other.key);
        }
    }

    private static <T extends Keyed<T>> List<T> sort(List<T> entries, BinaryOperator<T> join) {
        List<WithKey<T>> keyed = new ArrayList<>(entries.size());
        entries.forEach(entry -> keyed.add(new WithKey<>(entry.key(), entry)));
        Collections.sort(keyed);
        List<T> sorted = new ArrayList<>(entries.size());
        String previous = null;
        for (WithKey<T> next : keyed) {
            sorted.add(
                    next.key.equals(previous) ? join.apply(sorted.remove(sorted.size() - 1), next.entry) : next.entry);
            previous = next.key;
        }
        return sorted;
    }

    private List<T> entries() {
        List<T> entries = made;
        if (entries == null) {
            entries = source.get();
            made = entries;
        }
        return entries;
    }

    @Override
    public T get(int index) {
        return entries().get(index);
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Spliterator<T> spliterator() {
        return entries().spliterator();
    }
}
