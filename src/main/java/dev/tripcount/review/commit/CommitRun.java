package dev.tripcount.review.commit;

import dev.tripcount.run.Ref;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The little of a run that says where it belongs.
 *
 * @param commit the one that was profiled
 * @param headCommit its pull request's own head, where that is another
 */
public record CommitRun(
        String id,
        Series series,
        boolean withWork,
        Ref ref,
        String commit,
        @Nullable String headCommit,
        Instant committedAt,
        Instant createdAt,
        boolean allMetrics,
        String uploadId) {
    /** A file that is sent with all its metrics lacks only those that had no event, and so never will come. */
    boolean standsFor(Series other) {
        return series.id().equals(other.id())
                || (allMetrics
                        && !Objects.equals(series.metric(), other.metric())
                        && series.workload().equals(other.workload())
                        && series.environment().equals(other.environment())
                        && series.format().equals(other.format()));
    }

    public String reviewedCommit() {
        return headCommit == null ? commit : headCommit;
    }
}
