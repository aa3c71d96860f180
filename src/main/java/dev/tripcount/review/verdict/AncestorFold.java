package dev.tripcount.review.verdict;

import dev.tripcount.review.measurement.Measurement;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Computes a value for each commit from its parent's value. Each is computed once, and without recursion. */
final class AncestorFold<T> {
    private final Map<String, Measurement> measurements;
    private final T root;
    private final BiFunction<T, Measurement, T> next;
    private final Map<String, T> values = new HashMap<>();

    AncestorFold(Map<String, Measurement> measurements, T root, BiFunction<T, Measurement, T> next) {
        this.measurements = measurements;
        this.root = root;
        this.next = next;
    }

    /** Returns the root value for a commit that has not been measured. */
    T at(@Nullable String commit) {
        Deque<Measurement> path = new ArrayDeque<>();
        // Uploads that contradict each other can make a cycle.
        Set<String> seen = new HashSet<>();
        String at = commit;
        while (at != null && !values.containsKey(at) && measurements.containsKey(at) && seen.add(at)) {
            path.push(measurements.get(at));
            at = measurements.get(at).parent();
        }
        T value = values.getOrDefault(at, root);
        for (Measurement child : path) {
            value = next.apply(value, child);
            values.put(child.commit(), value);
        }
        return value;
    }
}
