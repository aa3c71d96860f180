package dev.tripcount.review.measurement;

import dev.tripcount.diff.CommonTests;
import dev.tripcount.run.Run;
import dev.tripcount.run.metric.RunMetrics;
import dev.tripcount.run.query.RunViews;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A base and a head run, each narrowed to the tests that both ran. */
public record ComparedRuns(Run base, Run head, CommonTests tests, Run wholeBase, Run wholeHead) {
    /** @param only the tests to keep, named as in the head; null for all */
    public static ComparedRuns of(Run base, Run head, @Nullable List<String> only, RunViews views, RunMetrics metrics) {
        CommonTests all = CommonTests.of(
                views.of(base).profile().tests(), views.of(head).profile().tests());
        CommonTests tests = only == null ? all : all.only(only);
        return new ComparedRuns(
                tests.areAll()
                        ? base
                        : metrics.narrowed(base, Set.copyOf(tests.baseNames().values())),
                tests.areAll()
                        ? head
                        : metrics.narrowed(head, Set.copyOf(tests.baseNames().keySet())),
                tests,
                base,
                head);
    }

    boolean haveTests() {
        return !tests.baseNames().isEmpty() || !tests.areAll();
    }
}
