package dev.tripcount.collector.agent;

import dev.tripcount.collector.runtime.CallTree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** One method on one call path, with its costs and what it called. */
final class CallPath {
    /** Above a thread's outermost methods. */
    static final int ROOT = Integer.MIN_VALUE;

    /** A path, or its line, is kept if it has this share of the tree in some metric. */
    private static final double LEAST_SHARE = 0.005;

    private static final long[] NOTHING = new long[CallTree.METRICS];

    private record Child(int line, CallPath path) {}

    final int method;

    /** With its callees. */
    final long[] total = new long[CallTree.METRICS];

    private final Map<Integer, long[]> lines = new TreeMap<>();
    private final List<Child> children = new ArrayList<>();

    CallPath(int method) {
        this.method = method;
    }

    void charge(int line, long[] costs) {
        if (!Arrays.equals(costs, NOTHING)) {
            add(lines.computeIfAbsent(line, added -> new long[CallTree.METRICS]), costs);
            add(total, costs);
        }
    }

    void add(int line, CallPath callee) {
        if (!Arrays.equals(callee.total, NOTHING)) {
            children.add(new Child(line, callee));
            add(total, callee.total);
        }
    }

    /** Adds the paths under this root to a test's frames. */
    void keepIn(TestWork work, boolean mayGrow) {
        Predicate<long[]> heavy = costs -> mayGrow
                && IntStream.range(0, total.length).anyMatch(i -> (double) costs[i] > LEAST_SHARE * (double) total[i]);
        children.forEach(child -> child.path().keep(work, -1, heavy));
    }

    private void keep(TestWork work, int parent, Predicate<long[]> heavy) {
        if (!heavy.test(total)) {
            work.frame(parent, TestWork.SMALL_CALLS, 0, total);
            return;
        }
        lines.forEach((line, costs) -> work.frame(parent, method, heavy.test(costs) ? line : 0, costs));
        for (Child child : children) {
            int line = heavy.test(child.path().total) ? child.line() : 0;
            child.path().keep(work, work.frame(parent, method, line, NOTHING), heavy);
        }
    }

    static void add(long[] sum, long[] more) {
        for (int i = 0; i < sum.length; i++) {
            sum[i] += more[i];
        }
    }
}
