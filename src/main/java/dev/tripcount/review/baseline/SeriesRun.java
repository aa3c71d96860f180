package dev.tripcount.review.baseline;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.profile.Measure;
import dev.tripcount.rule.RunTotals;
import dev.tripcount.run.Ref;
import dev.tripcount.run.Run;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The little of a run that baselines and trends need, which is read for hundreds of runs at a time. */
public record SeriesRun(
        String id,
        @Nullable String commit,
        Ref ref,
        Instant committedAt,
        Instant createdAt,
        @Nullable Double work,
        long totalWeight,
        @Nullable Long totalSamples) {

    public static SeriesRun of(Run run) {
        return new SeriesRun(
                run.id(),
                run.labels().commit(),
                run.labels().ref(),
                run.labels().committedAt(),
                run.createdAt(),
                // A merge does the work of all its runs.
                requireNonNullElse(run.labels().work(), (double) run.summedRuns()),
                run.totalWeight(),
                run.totalSamples());
    }

    /** Runs that share this are repeats. */
    public String revision() {
        return ref.commitKey(requireNonNullElse(commit, id));
    }

    public RunTotals runTotals(Measure measure) {
        return RunTotals.of(measure, totalWeight, totalSamples, work);
    }
}
