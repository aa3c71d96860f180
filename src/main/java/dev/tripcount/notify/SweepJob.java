package dev.tripcount.notify;

import static java.util.Objects.requireNonNull;

import dev.tripcount.commit.CommitGraph;
import dev.tripcount.review.Mute;
import dev.tripcount.run.RunIndex;
import dev.tripcount.storage.Locks;
import dev.tripcount.storage.StoredJson;
import dev.tripcount.storage.Writes;
import dev.tripcount.storage.job.Job;
import dev.tripcount.storage.job.JobHandler;
import dev.tripcount.storage.job.Jobs;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Marks the many commits whose verdicts one fact may have changed, so that the fact's own write need not find them. */
@Component
record SweepJob(Announcements announcements, CommitGraph graph, RunIndex runs, Jobs jobs, Writes writes)
        implements JobHandler {
    static final String KIND = "sweep";
    static final String RISES = "rises";
    static final String INCOMPLETE = "incomplete";
    static final String LATER = "later";

    /** @param onMainAt null unless the commit is on main, where it can be the base of any newer one */
    record Since(String commit, @Nullable Instant onMainAt) {}

    /** Its marks are this much older than they are, so that they come after those that someone waits for. */
    private static final Duration BEHIND = Duration.ofMinutes(10);

    /** A mute's expiry is the only change of a verdict that no write makes. */
    static Job atExpiryOf(String project, Mute mute) {
        return new Job(project, KIND, "mute " + mute.id());
    }

    @Override
    public String kind() {
        return KIND;
    }

    /** Under the lock, so that a status which was worked out before the fact has been recorded. */
    @Override
    public void run(Jobs.Marks marks) {
        String project = marks.job().project();
        Set<String> later = marks.job().subject().equals(LATER) ? later(project, marks.details()) : null;
        if (later != null && later.isEmpty()) {
            return;
        }
        writes.run(Locks.within(project, Locks.Topic.NOTIFICATIONS), () -> {
            List<String> commits = later != null
                    ? announcements.all(project).stream()
                            .filter(later::contains)
                            .toList()
                    : marks.job().subject().equals(INCOMPLETE)
                            ? announcements.lackingSeries(project)
                            : announcements.withRises(project);
            jobs.mark(
                    commits.stream()
                            .map(commit -> StatusJob.of(project, commit))
                            .toList(),
                    "",
                    Instant.now().minus(BEHIND));
        });
    }

    private Set<String> later(String project, Set<String> details) {
        return details.stream()
                .map(detail -> StoredJson.read(detail, Since.class))
                .flatMap(since -> Stream.concat(
                                runs
                                        .ofCommits(project, List.copyOf(graph.descendants(project, since.commit())))
                                        .stream(),
                                Stream.ofNullable(since.onMainAt())
                                        .flatMap(time -> runs.committedSince(project, time).stream()))
                        .filter(run -> run.isOfCommit() && !since.commit().equals(run.commit())))
                .map(run -> requireNonNull(run.reviewedCommit()))
                .collect(Collectors.toSet());
    }
}
