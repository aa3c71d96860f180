package dev.tripcount.commit;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.profile.Measure;
import dev.tripcount.rule.RunTotals;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A run's place in history, and its totals: the little that is read for hundreds of runs at a time.
 *
 * @param commit the commit that was profiled
 * @param headCommit the pull request's own head, if that is a different commit
 * @param ancestry its node in the {@link CommitGraph}
 * @param queuedBehind the pull requests ahead of it in a merge queue
 * @param summedRuns 1, unless it is a merge
 * @param apart whether it is a merge or from production, and so in no history
 * @param edited whether it has uncommitted edits
 */
public record CommitRun(
        String id,
        int revision,
        String uploadId,
        Track track,
        Series series,
        Ref ref,
        @Nullable String commit,
        @Nullable String headCommit,
        @Nullable String ancestry,
        List<Integer> queuedBehind,
        Instant committedAt,
        Instant createdAt,
        @Nullable Double work,
        long totalWeight,
        @Nullable Long totalSamples,
        int summedRuns,
        boolean complete,
        boolean apart,
        boolean allMetrics,
        boolean edited) {

    public static final Comparator<CommitRun> OLDEST_FIRST = Comparator.comparing(CommitRun::committedAt)
            .thenComparing(CommitRun::createdAt)
            .thenComparing(CommitRun::id);

    /** Its commit; for a run without one, its own id. */
    public String commitOrId() {
        return requireNonNullElse(commit, id);
    }

    /** Runs of one track that share this are repeats. */
    public String key() {
        return ref.commitKey(commitOrId());
    }

    /** The commit that people know it by, and that its forge is told about. */
    public @Nullable String reviewedCommit() {
        return headCommit == null ? commit : headCommit;
    }

    /** Whether it stands for one whole run of its workload, and so can be held against others. */
    public boolean comparable() {
        return complete && !apart;
    }

    /** Whether it counts towards a commit's verdict. */
    public boolean isOfCommit() {
        return commit != null && !apart && !edited;
    }

    /** A merge does the work of all its runs. */
    public RunTotals runTotals(Measure measure) {
        return RunTotals.of(measure, totalWeight, totalSamples, requireNonNullElse(work, (double) summedRuns));
    }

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
}
