package dev.tripcount.review.measurement;

import dev.tripcount.diff.CommonTests;
import dev.tripcount.run.Run;
import dev.tripcount.run.metric.RunMetrics;
import dev.tripcount.run.query.RunViews;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A base and a head run, each narrowed to the tests that both ran unchanged. */
public record ComparedRuns(Run base, Run head) {
    /** @param only the tests to keep, named as in the head; null for all */
    public static ComparedRuns of(Run base, Run head, @Nullable List<String> only, RunViews views, RunMetrics metrics) {
        CommonTests all = CommonTests.of(
                views.of(base).profile().tests(), views.of(head).profile().tests());
        return of(base, head, only == null ? all : all.only(only), views, metrics)
                .orElse(new ComparedRuns(base, head));
    }

    /** Empty if a run has only each test's sum, since its original could not be read when it was upgraded. */
    static Optional<ComparedRuns> of(Run base, Run head, CommonTests tests, RunViews views, RunMetrics metrics) {
        if (tests.areAll()) {
            return Optional.of(new ComparedRuns(base, head));
        }
        if (Stream.of(base, head)
                .anyMatch(run -> views.of(run).profile().parts().tables().isEmpty())) {
            return Optional.empty();
        }
        return Optional.of(new ComparedRuns(
                metrics.narrowed(base, Set.copyOf(tests.baseNames().values())),
                metrics.narrowed(head, Set.copyOf(tests.baseNames().keySet()))));
    }
}
