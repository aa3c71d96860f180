package dev.tripcount.profile;

import java.util.Collection;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;

/** An entry of a profile's section, which adds up with another that has the same key. */
public interface Keyed<T extends Keyed<T>> {
    String key();

    T plus(T other);

    /** The entries sorted by key, with those that share a key summed. */
    static <T extends Keyed<T>> List<T> summed(Collection<T> entries) {
        return sorted(entries, Keyed::sum);
    }

    /** The entries sorted by key, with those that share a key joined. */
    static <T extends Keyed<T>> List<T> sorted(Collection<T> entries, BinaryOperator<T> onRepeat) {
        return SortedEntries.of(entries, onRepeat);
    }

    /** The same as {@link #summed}, for entries that are made only once one of them is asked for. */
    static <T extends Keyed<T>> List<T> deferred(int size, Supplier<List<T>> unsorted) {
        return SortedEntries.deferred(size, unsorted);
    }

    private static <T extends Keyed<T>> T sum(T left, T right) {
        try {
            return left.plus(right);
        } catch (CountOverflowException overflow) {
            throw CountOverflowException.at(left.key());
        }
    }

    /** The position of a key in entries sorted by key, or −1. */
    static int indexOf(List<? extends Keyed<?>> sorted, String key) {
        int index = firstNotBefore(sorted, key);
        return index < sorted.size() && sorted.get(index).key().equals(key) ? index : -1;
    }

    static int firstNotBefore(List<? extends Keyed<?>> sorted, String key) {
        int low = 0;
        int high = sorted.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (sorted.get(middle).key().compareTo(key) < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
