package dev.tripcount.profile;

import static dev.tripcount.profile.Counts.known;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts by name, sorted by name: a function's call sites, or a site's targets. */
public record Tally(List<Item> items) {
    public static final Tally EMPTY = new Tally(List.of());

    /** Ties go by code point, the order in which a native file is saved. */
    private static final Comparator<Item> LARGEST_FIRST = Comparator.comparingLong(Item::count)
            .reversed()
            .thenComparing(item -> item.key().codePoints().toArray(), Arrays::compare);

    public record Item(String key, long count) implements Keyed<Item> {
        @Override
        public Item plus(Item other) {
            return new Item(key, Counts.add(count, other.count));
        }
    }

    public Tally {
        items = List.copyOf(items.size() < 2 ? items : Keyed.summed(items));
    }

    public static Tally of(Map<String, Long> counts) {
        return new Tally(counts.entrySet().stream()
                .map(entry -> new Item(entry.getKey(), entry.getValue()))
                .toList());
    }

    public Tally plus(Tally other) {
        return new Tally(Stream.concat(items.stream(), other.items.stream()).toList());
    }

    public boolean hasEveryKeyOf(Tally other) {
        for (Item item : other.items) {
            if (Keyed.indexOf(items, item.key()) < 0) {
                return false;
            }
        }
        return true;
    }

    public long total() {
        long total = 0;
        for (Item item : items) {
            total = Counts.add(total, item.count());
        }
        return total;
    }

    /** The largest item; null where there is none, or where an unknown count might be it. */
    public @Nullable Item top() {
        Item top = null;
        for (Item item : items) {
            if (!known(item.count())) {
                return null;
            }
            if (top == null || (item.count() >= top.count() && LARGEST_FIRST.compare(item, top) < 0)) {
                top = item;
            }
        }
        return top;
    }

    public List<Item> largestFirst() {
        return items.stream().sorted(LARGEST_FIRST).toList();
    }
}
