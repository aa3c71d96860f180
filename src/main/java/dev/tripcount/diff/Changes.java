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
 * Changes that are made afresh whenever they are looked at. Two large runs can differ in every entry, and a page shows
 * fifty: holding them all would keep the garbage collector busier than making them does.
 */
public final class Changes<T> implements Iterable<T> {
    private final int places;
    private final IntFunction<@Nullable T> at;

    /** @param at gives null for a place where nothing changed */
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

    /** Leaves out those that are mapped to null. */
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

    /** Equal sizes keep their order. The list holds only positions. */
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
