package dev.tripcount.diff;

import static java.util.Objects.requireNonNull;

import dev.tripcount.profile.analysis.Positions;
import java.util.AbstractList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A lazy list of changes, recomputed on every access. Two large runs can differ in every entry, and a page shows fifty:
 * keeping them all would cost more in garbage collection than recomputing them does.
 */
public final class Changes<T> implements Iterable<T> {
    private final int places;
    private final IntFunction<@Nullable T> at;

    /** @param at returns null for an index where nothing changed */
    Changes(int places, IntFunction<@Nullable T> at) {
        this.places = places;
        this.at = at;
    }

    public static <T> Changes<T> of(List<T> changes) {
        return new Changes<>(changes.size(), changes::get);
    }

    public Changes<T> where(Predicate<T> wanted) {
        return map(change -> wanted.test(change) ? change : null);
    }

    /** Drops the changes that map to null. */
    public <R> Changes<R> map(Function<T, @Nullable R> mapper) {
        return new Changes<>(places, place -> {
            T change = at.apply(place);
            return change == null ? null : mapper.apply(change);
        });
    }

    public Changes<T> plus(Changes<T> more) {
        return new Changes<>(
                places + more.places, place -> place < places ? at.apply(place) : more.at.apply(place - places));
    }

    /** A stable sort. The returned list stores only indexes. */
    public List<T> largestFirst(ToLongFunction<T> size) {
        IntStream.Builder found = IntStream.builder();
        LongStream.Builder sizes = LongStream.builder();
        for (int place = 0; place < places; place++) {
            T change = at.apply(place);
            if (change != null) {
                found.add(place);
                sizes.add(size.applyAsLong(change));
            }
        }
        int[] positions = found.build().toArray();
        int[] order = Positions.largestFirst(sizes.build().toArray());
        return new AbstractList<>() {
            @Override
            public T get(int rank) {
                return requireNonNull(at.apply(positions[order[rank]]));
            }

            @Override
            public int size() {
                return order.length;
            }
        };
    }

    public Stream<T> stream() {
        return IntStream.range(0, places).mapToObj(at).filter(Objects::nonNull);
    }

    @Override
    public Iterator<T> iterator() {
        return stream().iterator();
    }
}
