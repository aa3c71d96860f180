package dev.tripcount.collector.agent;

import static java.util.Objects.requireNonNull;

import dev.tripcount.collector.runtime.CallTree;
import dev.tripcount.profile.TestCosts;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Keeps a large suite's file small. The sum of its tests is written whole, and each test keeps only the rows that could
 * explain a rise of that test alone. Every test's total stays exact.
 */
final class LargeSuite {
    private static final int MOST_ROWS = 200_000;
    private static final int FEWEST_TESTS = 50;

    /** In each metric, a tenth of the smallest rise that fails one test. */
    private static final long[] LEAST_COSTS = {10_000, 10_000, 1_000, 0};

    private static final double LEAST_SHARE = 0.01;
    private static final double LEAST_SHARE_OF_SUM = 0.0002;

    /** However light a test is, its page shows so many functions. */
    private static final int FEWEST_FUNCTIONS = 3;

    private LargeSuite() {}

    /** @param all by name, with the work outside tests. A large suite's are replaced, and their sum is added */
    static void shrink(Map<String, TestWork> all) {
        List<String> tests = all.keySet().stream().filter(TestCosts::isTest).toList();
        long rows = tests.stream()
                .map(all::get)
                .mapToLong(test -> test.methods.size() + test.lines.size() + test.calls.size())
                .sum();
        if (rows <= MOST_ROWS || tests.size() < FEWEST_TESTS) {
            return;
        }
        TestWork sum = new TestWork();
        TestWork paths = new TestWork();
        for (String name : tests) {
            TestWork test = requireNonNull(all.get(name));
            addRows(test, sum, row -> true);
            addFrames(test, paths, costs -> true);
            all.put(name, heavyPart(test));
        }
        addFrames(paths, sum, heavy(sum.total(), LEAST_SHARE_OF_SUM));
        all.put(TestCosts.SUM, sum);
    }

    private static Predicate<long[]> heavy(long[] total, double share) {
        return costs -> IntStream.range(0, total.length)
                .anyMatch(i -> costs[i] > LEAST_COSTS[i] && (double) costs[i] > share * (double) total[i]);
    }

    private static TestWork heavyPart(TestWork test) {
        TestWork kept = new TestWork();
        kept.signature = test.signature;
        kept.code = test.code;
        kept.cases = test.cases;
        kept.warmUp = test.warmUp;
        Predicate<long[]> heavy = heavy(test.total(), LEAST_SHARE);
        addRows(test, kept, heavy);
        addFrames(test, kept, heavy);

        Map<Integer, long[]> self = new HashMap<>();
        test.lines.forEach((line, row) -> TestWork.add(self, line.method(), 0, TestWork.costs(row)));
        Set<Integer> named = self.entrySet().stream()
                .sorted(Comparator.comparingLong(method -> -method.getValue()[1]))
                .limit(FEWEST_FUNCTIONS)
                .map(Map.Entry::getKey)
                .collect(Collectors.toCollection(HashSet::new));
        self.keySet().stream()
                .filter(method -> heavy.test(TestWork.costs(requireNonNull(self.get(method)))))
                .forEach(named::add);
        named.forEach(method -> kept.methods.put(method, requireNonNull(test.methods.get(method))));
        test.lines.forEach((line, row) -> {
            if (!kept.lines.containsKey(line)) {
                TestWork.add(
                        kept.rest,
                        named.contains(line.method()) ? line.method() : TestWork.SMALL_CALLS,
                        0,
                        TestWork.costs(row));
            }
        });
        return kept;
    }

    private static void addRows(TestWork from, TestWork to, Predicate<long[]> wanted) {
        addRows(from.methods, to.methods, wanted);
        addRows(from.lines, to.lines, wanted);
        addRows(from.calls, to.calls, wanted);
        addRows(from.libraryCalls, to.libraryCalls, wanted);
    }

    private static <K> void addRows(Map<K, long[]> from, Map<K, long[]> to, Predicate<long[]> wanted) {
        from.forEach((key, row) -> {
            if (wanted.test(TestWork.costs(row))) {
                TestWork.add(to, key, row[0], TestWork.costs(row));
            }
        });
    }

    /** A frame comes after its parent. What is under one that is not wanted goes to the small calls beside it. */
    private static void addFrames(TestWork from, TestWork to, Predicate<long[]> wanted) {
        List<TestWork.Frame> frames = List.copyOf(from.frames.keySet());
        List<long[]> own = from.frames.values().stream().map(TestWork::costs).toList();
        long[][] totals = new long[frames.size()][CallTree.METRICS];
        for (int i = frames.size() - 1; i >= 0; i--) {
            CallPath.add(totals[i], own.get(i));
            if (frames.get(i).parent() >= 0) {
                CallPath.add(totals[frames.get(i).parent()], totals[i]);
            }
        }
        Map<Integer, Integer> positions = new HashMap<>(Map.of(-1, -1));
        for (int i = 0; i < frames.size(); i++) {
            TestWork.Frame frame = frames.get(i);
            Integer parent = positions.get(frame.parent());
            if (parent != null && wanted.test(totals[i])) {
                positions.put(i, to.frame(parent, frame.method(), frame.line(), own.get(i)));
            } else if (parent != null) {
                to.frame(parent, TestWork.SMALL_CALLS, 0, totals[i]);
            }
        }
    }
}
