package dev.tripcount.review.baseline;

import dev.tripcount.run.Ref;
import java.time.Instant;
import java.util.List;

/**
 * A run's place in the history of commits.
 *
 * @param key what it shares with its repeats
 * @param commit its commit; for a run without one, its own id
 * @param ancestors the newest first
 * @param digest of its files and its work, which orders repeats whichever came first
 */
public record Upload(
        String run,
        int revision,
        Ref ref,
        String key,
        String commit,
        List<String> ancestors,
        Instant committedAt,
        Instant createdAt,
        String digest) {

    public boolean hasCommit() {
        return !commit.equals(run);
    }
}
