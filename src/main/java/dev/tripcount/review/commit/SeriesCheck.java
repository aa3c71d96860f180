package dev.tripcount.review.commit;

import dev.tripcount.commit.Series;
import dev.tripcount.review.Check;
import dev.tripcount.rule.Quantity;
import dev.tripcount.rule.TestChange;
import dev.tripcount.rule.Verdict;
import dev.tripcount.run.Run;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The check of one run, in one of a commit's series or of an upload's metrics. */
public record SeriesCheck(Series series, Run run, Check check) {

    private static final double LEAST_SHOWN = 0.01;

    /** Those that failed, and among them work and time before allocations. */
    public static final Comparator<SeriesCheck> MOST_TELLING = Comparator.comparing(
                    (SeriesCheck row) -> row.check().verdict() != Verdict.REGRESSED)
            .thenComparing(row -> Quantity.of(row.run().measure()));

    /** Without those that barely changed, which would push the findings out of sight. */
    public List<TestChange> changedTests() {
        return check.tests().stream()
                .filter(test -> Math.abs(test.after() - test.before()) >= LEAST_SHOWN * test.before())
                .toList();
    }

    public static List<SeriesCheck> of(List<Run> runs, List<Check> checks) {
        return IntStream.range(0, runs.size())
                .mapToObj(i -> new SeriesCheck(runs.get(i).inHistory().series(), runs.get(i), checks.get(i)))
                .toList();
    }
}
