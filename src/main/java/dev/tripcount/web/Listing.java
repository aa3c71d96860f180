package dev.tripcount.web;

import java.util.List;
import java.util.function.Function;

/** One page of a list. */
public record Listing<T>(List<T> items, long total, int page, int size) {
    public static <T> Listing<T> of(List<T> all, ListQuery query) {
        int from = (int) Math.min(query.offset(), all.size());
        List<T> items = List.copyOf(all.subList(from, Math.min(from + query.pageSize(), all.size())));
        return new Listing<>(items, all.size(), query.pageNumber(), query.pageSize());
    }

    public <R> Listing<R> map(Function<T, R> mapper) {
        return new Listing<>(items.stream().map(mapper).toList(), total, page, size);
    }

    public long first() {
        return (long) page * size + 1;
    }

    public long last() {
        return first() + items.size() - 1;
    }
}
