package dev.tripcount.profile.flow;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

public final class Cycles {
    private Cycles() {}

    /** The nodes on a cycle of two or more, or between two such cycles: what is left once all sources and sinks are peeled off. */
    public static <T> Set<T> around(Collection<T> nodes, Function<T, Set<T>> successors) {
        Map<T, Set<T>> predecessors = new HashMap<>();
        nodes.forEach(node -> successors
                .apply(node)
                .forEach(next -> predecessors
                        .computeIfAbsent(next, key -> new HashSet<>())
                        .add(node)));
        Set<T> left = new HashSet<>(nodes);
        peel(left, successors);
        peel(left, node -> predecessors.getOrDefault(node, Set.of()));
        return left;
    }

    /** Removes the nodes that no other leads to, until there are none. */
    private static <T> void peel(Set<T> left, Function<T, Set<T>> edges) {
        Map<T, Integer> incoming = new HashMap<>();
        Function<T, Stream<T>> others =
                node -> edges.apply(node).stream().filter(next -> !next.equals(node) && left.contains(next));
        left.forEach(node -> others.apply(node).forEach(next -> incoming.merge(next, 1, Integer::sum)));
        Deque<T> free = left.stream()
                .filter(node -> !incoming.containsKey(node))
                .collect(Collectors.toCollection(ArrayDeque::new));
        while (!free.isEmpty()) {
            T node = free.remove();
            left.remove(node);
            others.apply(node)
                    .filter(next -> incoming.merge(next, -1, Integer::sum) == 0)
                    .forEach(free::add);
        }
    }
}
