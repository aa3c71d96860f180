package dev.tripcount.diff;

import dev.tripcount.profile.Keyed;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The entries of two profiles, paired where they stand for the same thing. */
public record Matches<T>(Changes<Pair<T>> pairs, List<T> onlyBase, List<T> onlyHead) {
    public record Pair<T>(T base, T head) {}

    /** Pairs equal keys, in two lists that are sorted by key. */
    public static <T extends Keyed<T>> Matches<T> byKey(List<T> base, List<T> head) {
        int[] partners = new int[base.size()];
        List<T> onlyBase = new ArrayList<>();
        List<T> onlyHead = new ArrayList<>();
        int left = 0;
        int right = 0;
        while (left < base.size()) {
            int order = right == head.size()
                    ? -1
                    : base.get(left).key().compareTo(head.get(right).key());
            if (order == 0) {
                partners[left++] = right++;
            } else if (order < 0) {
                onlyBase.add(base.get(left));
                partners[left++] = -1;
            } else {
                onlyHead.add(head.get(right++));
            }
        }
        onlyHead.addAll(head.subList(right, head.size()));
        return new Matches<>(
                new Changes<>(
                        partners.length,
                        at -> partners[at] < 0 ? null : new Pair<>(base.get(at), head.get(partners[at]))),
                onlyBase,
                onlyHead);
    }

    /** The changes in the paired, removed and added entries. */
    <R> Changes<R> changes(
            BiFunction<T, T, @Nullable R> paired, Function<T, @Nullable R> gone, Function<T, @Nullable R> added) {
        return changes(paired)
                .plus(Changes.of(onlyBase).map(gone))
                .plus(Changes.of(onlyHead).map(added));
    }

    <R> Changes<R> changes(BiFunction<T, T, @Nullable R> paired) {
        return pairs.map(pair -> paired.apply(pair.base(), pair.head()));
    }
}
