package dev.tripcount.web;

import dev.tripcount.profile.text.Words;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;
import org.springframework.util.function.SingletonSupplier;

/**
 * A list in memory that pages, searches and sorts by any plain field of its rows. Rows are made only when they are
 * needed, and each order is worked out once.
 */
public final class RowTable<R extends Record> {
    /** Whether the row at a position holds a lower-case search text. */
    public interface Search {
        boolean finds(int position, String needle);
    }

    private final int size;
    private final IntFunction<R> row;
    private final Search search;
    private final Supplier<int[]> usualOrder;
    private final Map<String, RecordComponent> fields = new HashMap<>();
    private final Map<String, int[]> orders = new ConcurrentHashMap<>();

    public RowTable(Class<R> type, int size, IntFunction<R> row, Supplier<int[]> usualOrder, Search search) {
        this.size = size;
        this.row = row;
        this.search = search;
        this.usualOrder = SingletonSupplier.of(usualOrder);
        for (RecordComponent field : type.getRecordComponents()) {
            Class<?> boxed = ClassUtils.resolvePrimitiveIfNecessary(field.getType());
            if (Comparable.class.isAssignableFrom(boxed) || boxed == Number.class) {
                fields.put(Words.snakeCase(field.getName()), field);
            }
        }
    }

    /** A table of rows that are in their usual order already. */
    public static <R extends Record> RowTable<R> of(Class<R> type, List<R> rows, Function<R, String> searched) {
        return new RowTable<>(
                type,
                rows.size(),
                rows::get,
                () -> IntStream.range(0, rows.size()).toArray(),
                (position, needle) -> ListQuery.contains(searched.apply(rows.get(position)), needle));
    }

    public Listing<R> list(ListQuery query) {
        if (!query.needle().isEmpty()) {
            return list(query, position -> true);
        }
        return page(Arrays.stream(order(query)), size, query);
    }

    public Listing<R> list(ListQuery query, IntPredicate wanted) {
        String needle = query.needle();
        // Matching in storage order, and not in the list's, is kinder to the processor's cache.
        BitSet matches = IntStream.range(0, size)
                .parallel()
                .filter(position -> wanted.test(position) && (needle.isEmpty() || search.finds(position, needle)))
                .collect(BitSet::new, BitSet::set, BitSet::or);
        return page(Arrays.stream(order(query)).filter(matches::get), matches.cardinality(), query);
    }

    /** The page that holds the row at a position, unless the query asks for another, or searches. */
    public Listing<R> listAround(int position, ListQuery query) {
        if (query.page() != null || !query.needle().isEmpty()) {
            return list(query);
        }
        int[] order = order(query);
        int rank = IntStream.range(0, size)
                .filter(i -> order[i] == position)
                .findFirst()
                .orElse(0);
        return list(new ListQuery(rank / query.pageSize(), query.size(), null, query.sort(), query.order()));
    }

    private Listing<R> page(IntStream positions, int total, ListQuery query) {
        List<R> items = positions
                .skip(query.offset())
                .limit(query.pageSize())
                .mapToObj(row)
                .toList();
        return new Listing<>(items, total, query.pageNumber(), query.pageSize());
    }

    private int[] order(ListQuery query) {
        if (query.sort() == null) {
            int[] usual = usualOrder.get();
            return query.descending(false)
                    ? usual
                    : IntStream.range(0, size).map(i -> usual[size - 1 - i]).toArray();
        }
        RecordComponent field = fields.get(query.sort());
        if (field == null) {
            throw query.unknownSort(fields.keySet());
        }
        boolean descending = query.descending(field.getType() == String.class);
        return orders.computeIfAbsent(query.sort() + descending, name -> sorted(field, descending));
    }

    /** Unknown values come last either way, and ties keep the usual order. */
    private int[] sorted(RecordComponent field, boolean descending) {
        Object[] values = new Object[size];
        Arrays.setAll(values, position -> ReflectionUtils.invokeMethod(field.getAccessor(), row.apply(position)));
        Comparator<Object> ascending = RowTable::compare;
        Comparator<Object> order = Comparator.nullsLast(descending ? ascending.reversed() : ascending);
        return Arrays.stream(usualOrder.get())
                .boxed()
                .sorted(Comparator.comparing(position -> values[position], order))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    @SuppressWarnings("unchecked")
    private static int compare(Object left, Object right) {
        if (left instanceof Number first && right instanceof Number second && left.getClass() != right.getClass()) {
            return Double.compare(first.doubleValue(), second.doubleValue());
        }
        return ((Comparable<Object>) left).compareTo(right);
    }
}
