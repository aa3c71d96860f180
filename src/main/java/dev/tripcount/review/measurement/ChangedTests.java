package dev.tripcount.review.measurement;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Finds the tests whose own cost changed markedly, which a few heavy tests would hide in the sum. */
final class ChangedTests {
    private static final double LEAST_CHANGE = 0.1;

    /** In the metric's unit. A smaller change may be just a guard added to a getter, or a parallel stream's split. */
    static final long LEAST_AMOUNT = 10_000;

    /** If the changed tests are more of the total than this, the total already shows their change. */
    private static final double LARGEST_SHARE = 0.5;

    private ChangedTests() {}

    /**
     * Tests that fell count too, since a one-off cost paid by the first test moves when the test order changes.
     *
     * @param history each baseline run's totals, by the test's name in the head
     */
    static List<String> of(List<Map<String, Long>> history, Map<String, Long> head) {
        List<String> changed = head.keySet().stream()
                .filter(test -> {
                    long now = requireNonNull(head.get(test));
                    long before = history.get(0).getOrDefault(test, now);
                    double least = Math.max(
                            LEAST_CHANGE * (double) before, (double) Math.max(LEAST_AMOUNT, wobble(history, test)));
                    return (double) Math.abs(now - before) > least;
                })
                .sorted()
                .toList();
        double share = changed.stream()
                        .mapToDouble(test -> history.get(0).getOrDefault(test, 0L))
                        .sum()
                / Math.max(
                        1,
                        history.get(0).values().stream()
                                .mapToDouble(total -> total)
                                .sum());
        return share > LARGEST_SHARE ? List.of() : changed;
    }

    /** The median step from run to run, times four. A real change in the history is one step among many. */
    private static long wobble(List<Map<String, Long>> history, String test) {
        long[] steps = IntStream.range(1, history.size())
                .mapToLong(i -> Math.abs(history.get(i).getOrDefault(test, 0L)
                        - history.get(i - 1).getOrDefault(test, 0L)))
                .sorted()
                .toArray();
        return steps.length < 2 ? 0 : 4 * steps[(steps.length - 1) / 2];
    }
}
