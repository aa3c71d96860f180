package dev.tripcount.review.commit;

import dev.tripcount.profile.Measure;
import dev.tripcount.run.Ref;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The few fields of a run that place it in a commit and a series.
 *
 * @param commit the commit that was profiled
 * @param headCommit the pull request's own head, if that is a different commit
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
    /**
     * A file uploaded with all its metrics lacks only those that had no events, so they are not waited for. Nor is a
     * coverage series of another weight, which this one replaces.
     */
    boolean standsFor(Series other) {
        boolean sameFile = series.workload().equals(other.workload())
                && series.environment().equals(other.environment())
                && series.format().equals(other.format());
        return series.id().equals(other.id())
                || (sameFile && allMetrics && !Objects.equals(series.metric(), other.metric()))
                || (sameFile && Measure.isCoverage(series.format()));
    }

    public String reviewedCommit() {
        return headCommit == null ? commit : headCommit;
    }
}
