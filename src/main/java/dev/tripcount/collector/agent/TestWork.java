package dev.tripcount.collector.agent;

import static java.util.Objects.requireNonNull;

import dev.tripcount.collector.runtime.CallTree;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** The work of one test, summed over its cases and threads. Each row ends with a cost, bytes and objects. */
final class TestWork {
    /** A node of a pruned tree. Its line is where it called its child, or did the work itself. */
    record Frame(int parent, int method, int line) {}

    record Line(int method, int line) {}

    /** @param callee one of the project's methods */
    record Call(int method, int line, int callee) {}

    record LibraryCall(int method, int line, String callee) {}

    /** Each method's calls, and its costs including callees. */
    final Map<Integer, long[]> methods = new HashMap<>();

    /** Each line's executions, and its self costs. */
    final Map<Line, long[]> lines = new HashMap<>();

    /** Each call's count, and its costs including callees. */
    final Map<Call, long[]> calls = new HashMap<>();

    final Map<LibraryCall, long[]> libraryCalls = new HashMap<>();

    /** Each frame's position, and its self costs. */
    final Map<Frame, long[]> frames = new LinkedHashMap<>();

    /** A hash of the calls that the test's own code made, independent of their order and cost. */
    long signature;

    /** A hash of the test's own methods that ran. */
    long code;

    int cases;

    /** Adds a count and some costs to a row. */
    static <K> void add(Map<K, long[]> rows, K key, long count, long[] costs) {
        long[] row = rows.computeIfAbsent(key, added -> new long[1 + CallTree.METRICS]);
        row[0] += count;
        for (int i = 0; i < costs.length; i++) {
            row[1 + i] += costs[i];
        }
    }

    /** @return the frame's position */
    int frame(int parent, int method, int line, long[] costs) {
        Frame frame = new Frame(parent, method, line);
        add(frames, frame, frames.containsKey(frame) ? 0 : frames.size(), costs);
        return (int) requireNonNull(frames.get(frame))[0];
    }
}
