package dev.tripcount.collector.agent;

import static java.util.Objects.requireNonNull;

import dev.tripcount.collector.runtime.CallTree;
import dev.tripcount.profile.Callee;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** The work of one test, summed over its cases and threads. Each row is a count, and a cost in each metric. */
final class TestWork {
    /** Stands for the methods and paths that are too light to keep. */
    static final int SMALL_CALLS = -1;

    /** Stands for the threads that ran statements for the test, outside the project's code. */
    static final int OTHER_THREADS = -2;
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

    /** By method, the self costs of the lines that were left out. */
    final Map<Integer, long[]> rest = new HashMap<>();

    /** The test's own methods that ran. */
    final Set<Integer> ownCode = new HashSet<>();

    /** The work that it was the first to cause, and that is no test's. */
    long warmUp;

    /** An estimate of the work that was not counted. */
    long unseen;

    /** A hash of the calls that the test's own code made, independent of their order and cost. */
    long signature;

    /** A hash of the test's own methods that ran. */
    long code;

    int cases;

    void sign(String callee, long calls) {
        signature += calls * 0x9E3779B97F4A7C15L * (callee.hashCode() | 1L);
    }

    boolean usesLibrary() {
        return libraryCalls.keySet().stream()
                .anyMatch(call -> !Callee.of(call.callee()).detail().isEmpty());
    }

    long[] total() {
        long[] total = new long[CallTree.METRICS];
        lines.values().forEach(row -> CallPath.add(total, costs(row)));
        return total;
    }

    static long[] costs(long[] row) {
        return Arrays.copyOfRange(row, 1, row.length);
    }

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
