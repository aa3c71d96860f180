package dev.tripcount.review.commit;

import dev.tripcount.run.Ref;
import java.time.Instant;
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
        Instant createdAt) {
    public String reviewedCommit() {
        return headCommit == null ? commit : headCommit;
    }
}
