package dev.tripcount.notify;

import static java.util.Objects.requireNonNull;

import dev.tripcount.commit.CommitRun;
import dev.tripcount.commit.CommitRuns;
import dev.tripcount.notify.delivery.Destination;
import dev.tripcount.notify.delivery.Destinations;
import dev.tripcount.project.Projects;
import dev.tripcount.review.SignedOff;
import dev.tripcount.review.commit.Retirements;
import dev.tripcount.review.measurement.DueChecks;
import dev.tripcount.review.measurement.MeasureJob;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.source.SourceUploads;
import dev.tripcount.storage.StoredJson;
import dev.tripcount.storage.job.Job;
import dev.tripcount.storage.job.Jobs;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Marks the commits whose verdicts a write may have changed, within that write. It sends nothing, so no upload waits. */
@Component
record AnnounceTriggers(Destinations destinations, CommitRuns commits, Projects projects, Jobs jobs) {
    /** Gives related uploads time to arrive. */
    private static final Duration SETTLING = Duration.ofMillis(500);

    @EventListener
    void arrived(Runs.Arrived event) {
        CommitRun run = event.run().inHistory();
        ifHeard(event.run().project(), project -> {
            mark(project, Stream.of(run), StatusJob.NEW);
            sweepLater(run);
        });
    }

    /** A job that is run again stores nothing, but may be the first since the Git host was connected. */
    @EventListener
    void uploaded(Runs.Uploaded event) {
        Run run = event.metrics().get(0);
        ifHeard(run.project(), project -> mark(project, Stream.of(run.inHistory()), StatusJob.REBUILT));
    }

    @EventListener
    void outdated(DueChecks.Outdated event) {
        ifHeard(event.project(), project -> mark(project, event.runs().stream(), ""));
    }

    /** A rise on main may take up an acceptance, or be the one that a later commit only inherits. */
    @EventListener
    void measured(MeasureJob.Saved event) {
        ifHeard(event.commit().earliest().track().project(), project -> {
            mark(project, event.commit().runs().stream(), "");
            if (event.commit().onMain()
                    && !event.measurement().changes().rises().isEmpty()) {
                sweep(project, SweepJob.RISES, "");
            }
        });
    }

    /** A report names lines once there are sources. */
    @EventListener
    void sourcesArrived(SourceUploads.Arrived event) {
        event.runs().stream()
                .limit(1)
                .forEach(run -> ifHeard(run.project(), project -> sweep(project, SweepJob.RISES, "")));
    }

    @EventListener
    void signedOff(SignedOff event) {
        ifHeard(event.project(), project -> {
            mark(project, event.runs().stream().map(Run::inHistory), StatusJob.NEW);
            sweep(project, SweepJob.RISES, "");
        });
    }

    @EventListener
    void retired(Retirements.Changed event) {
        ifHeard(event.project(), project -> sweep(project, SweepJob.INCOMPLETE, ""));
    }

    @EventListener
    void withdrawing(Runs.Withdrawing event) {
        event.runs().stream()
                .collect(Collectors.groupingBy(Run::project, Collectors.mapping(Run::inHistory, Collectors.toList())))
                .forEach((name, runs) -> ifHeard(name, project -> {
                    for (CommitRun run : runs) {
                        mark(project, Stream.of(run), StoredJson.write(Destination.Build.of(run)));
                        // The pull request's comment may fall back to an earlier push.
                        mark(
                                project,
                                Stream.ofNullable(run.ref().pullRequest())
                                        .flatMap(number -> commits.ofPullRequest(project, number).stream()),
                                "");
                        sweepLater(run);
                    }
                }));
    }

    private void ifHeard(String project, Consumer<String> mark) {
        if (!destinations.of(project).isEmpty()) {
            mark.accept(project);
        }
    }

    private void mark(String project, Stream<CommitRun> runs, String detail) {
        jobs.mark(
                runs.filter(CommitRun::isOfCommit)
                        .map(run -> StatusJob.of(project, requireNonNull(run.reviewedCommit())))
                        .distinct()
                        .toList(),
                detail,
                Instant.now().plus(SETTLING));
    }

    /** A run changes which workloads later commits need, and whose acceptances they carry, even in other series. */
    private void sweepLater(CommitRun run) {
        String project = run.track().project();
        if (run.isOfCommit()) {
            sweep(
                    project,
                    SweepJob.LATER,
                    StoredJson.write(new SweepJob.Since(
                            run.commitOrId(),
                            run.ref().isMain(projects.settings(project).mainBranch()) ? run.committedAt() : null)));
        }
    }

    private void sweep(String project, String subject, String detail) {
        jobs.mark(
                List.of(new Job(project, SweepJob.KIND, subject)),
                detail,
                Instant.now().plus(SETTLING));
    }
}
