package dev.tripcount.trend;

import dev.tripcount.run.Run;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A series' last totals, as a line small enough to show one for each workload.
 *
 * @param points for a polyline in a box of 100 by 100
 * @param change from the first to the last, as a fraction; null if there is nothing to compare
 */
public record Glance(
        Run newest, String points, double last, @Nullable Double change, int commits) {

    /** A change of less than this fraction does not fill the box, so that noise looks flat. */
    private static final double LEAST_RANGE = 0.05;

    static Glance of(Run newest, double[] totals) {
        DoubleSummaryStatistics all = Arrays.stream(totals).summaryStatistics();
        double range = Math.max(Double.MIN_NORMAL, Math.max(all.getMax() - all.getMin(), LEAST_RANGE * all.getMax()));
        double middle = (all.getMax() + all.getMin()) / 2;
        int last = totals.length - 1;
        return new Glance(
                newest,
                IntStream.rangeClosed(0, Math.max(1, last))
                        .mapToObj(i -> 100 * i / Math.max(1, last) + ","
                                + Math.round(50 - 90 * (totals[Math.min(i, last)] - middle) / range))
                        .collect(Collectors.joining(" ")),
                totals[last],
                last == 0 || totals[0] == 0 ? null : (Double) (totals[last] / totals[0] - 1),
                totals.length);
    }
}
