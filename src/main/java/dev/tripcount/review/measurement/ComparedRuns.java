package dev.tripcount.review.measurement;

import dev.tripcount.diff.CommonTests;
import dev.tripcount.run.Run;
import dev.tripcount.run.metric.RunMetrics;
import dev.tripcount.run.query.RunViews;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A base and a head run, each narrowed to the tests that both ran unchanged. */
public record ComparedRuns(Run base, Run head) {
    /** @param only the tests to keep, named as in the head; null for all */
    public static ComparedRuns of(Run base, Run head, @Nullable List<String> only, RunViews views, RunMetrics metrics) {
        CommonTests all = CommonTests.of(
                views.of(base).profile().tests(), views.of(head).profile().tests());
        return of(base, head, only == null ? all : all.only(only), metrics);
    }

    static ComparedRuns of(Run base, Run head, CommonTests tests, RunMetrics metrics) {
        return tests.areAll()
                ? new ComparedRuns(base, head)
                : new ComparedRuns(
                        metrics.narrowed(base, Set.copyOf(tests.baseNames().values())),
                        metrics.narrowed(head, Set.copyOf(tests.baseNames().keySet())));
    }
}
