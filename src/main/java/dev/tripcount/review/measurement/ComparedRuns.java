package dev.tripcount.review.measurement;

import dev.tripcount.diff.CommonTests;
import dev.tripcount.run.Run;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A base and a head run, each narrowed to the tests that both ran unchanged. */
public record ComparedRuns(Run base, Run head) {

    /** @param only the tests to keep, named as in the head; null for all */
    public static ComparedRuns of(Run base, Run head, @Nullable List<String> only, RunContents contents) {
        CommonTests all = CommonTests.of(
                contents.view(base).profile().tests(),
                contents.view(head).profile().tests());
        return of(base, head, only == null ? all : all.only(only), contents).orElse(new ComparedRuns(base, head));
    }

    /** Empty if a run has only each test's sum, since its original could not be read when it was upgraded. */
    static Optional<ComparedRuns> of(Run base, Run head, CommonTests tests, RunContents contents) {
        if (tests.areAll()) {
            return Optional.of(new ComparedRuns(base, head));
        }
        if (Stream.of(base, head)
                .anyMatch(run -> contents.view(run).profile().parts().tables().isEmpty())) {
            return Optional.empty();
        }
        return Optional.of(new ComparedRuns(
                contents.narrowed(base, Set.copyOf(tests.baseNames().values())),
                contents.narrowed(head, Set.copyOf(tests.baseNames().keySet()))));
    }
}
