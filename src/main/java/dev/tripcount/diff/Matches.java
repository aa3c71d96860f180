package dev.tripcount.diff;

import dev.tripcount.profile.Keyed;
import java.util.ArrayList;
import java.util.List;

/** The entries of two profiles, paired where they stand for the same thing. */
public record Matches<T>(List<Pair<T>> pairs, List<T> onlyBase, List<T> onlyHead) {
    public record Pair<T>(T base, T head) {}

    /** Pairs equal keys, in two lists that are sorted by key. */
    public static <T extends Keyed<T>> Matches<T> byKey(List<T> base, List<T> head) {
        Matches<T> matches = new Matches<>(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        int left = 0;
        int right = 0;
        while (left < base.size() && right < head.size()) {
            int order = base.get(left).key().compareTo(head.get(right).key());
            if (order == 0) {
                matches.pairs.add(new Pair<>(base.get(left++), head.get(right++)));
            } else if (order < 0) {
                matches.onlyBase.add(base.get(left++));
            } else {
                matches.onlyHead.add(head.get(right++));
            }
        }
        matches.onlyBase.addAll(base.subList(left, base.size()));
        matches.onlyHead.addAll(head.subList(right, head.size()));
        return matches;
    }
}
