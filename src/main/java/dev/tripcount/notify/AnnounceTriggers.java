package dev.tripcount.notify;

import com.github.kagkarlsson.scheduler.SchedulerClient;
import dev.tripcount.notify.delivery.Destinations;
import dev.tripcount.project.Projects;
import dev.tripcount.review.SignedOff;
import dev.tripcount.review.commit.CommitRuns;
import dev.tripcount.review.commit.Retirements;
import dev.tripcount.review.measurement.Rechecks;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.run.source.SourceUploads;
import dev.tripcount.storage.Locks;
import dev.tripcount.storage.Writes;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/**
 * Listens for writes that may change verdicts, and marks the affected commits for notification. It sends nothing, so no
 * upload waits.
 */
@Component
class AnnounceTriggers {
    private final Destinations destinations;
    private final Announcements announcements;
    private final CommitRuns commits;
    private final Runs runs;
    private final Projects projects;
    private final Writes writes;
    private final SchedulerClient tasks;

    AnnounceTriggers(
            Destinations destinations,
            Announcements announcements,
            CommitRuns commits,
            Runs runs,
            Projects projects,
            Writes writes,
            SchedulerClient tasks) {
        this.writes = writes;
        this.tasks = tasks;
        this.destinations = destinations;
        this.announcements = announcements;
        this.commits = commits;
        this.runs = runs;
        this.projects = projects;
    }

    @EventListener
    void arrived(Runs.Arrived event) {
        queue(event.run().project(), NewFactTask.Kind.RUN, List.of(event.run().id()));
    }

    /** A write to a series only schedules a task, so that it needs no lock shared with other series. */
    private void queue(String project, NewFactTask.Kind kind, List<String> runIds) {
        if (!runIds.isEmpty() && isHeard(project)) {
            tasks.scheduleIfNotExists(NewFactTask.of(project, kind, runIds), Instant.now());
        }
    }

    /** Must be called within a write. */
    void mark(String project, NewFactTask.Kind kind, List<String> runIds) {
        List<Run> found = runs.findAll(runIds);
        if (kind == NewFactTask.Kind.RUN) {
            commitsOf(found).forEach(commit -> announcements.add(project, commit));
            found.forEach(this::reviewDescendants);
        } else {
            commitsOf(found).forEach(commit -> announcements.review(project, commit));
        }
    }

    @EventListener
    void withdrawing(Runs.Withdrawing event) {
        for (Run run : event.runs()) {
            if (lockIfHeard(run.project())) {
                commitsOf(List.of(run)).forEach(commit -> announcements.review(run.project(), commit));
                // The pull request's comment may fall back to an earlier push.
                Stream.ofNullable(run.labels().pullRequest())
                        .flatMap(number -> commits.allOf(run.project(), number).stream())
                        .forEach(commit -> announcements.review(run.project(), commit));
                reviewDescendants(run);
            }
        }
    }

    @EventListener
    void measured(Rechecks.Saved event) {
        queue(event.project(), NewFactTask.Kind.MEASUREMENT, event.runs());
    }

    /** A report names lines once there are sources. */
    @EventListener
    void sourcesArrived(SourceUploads.Arrived event) {
        event.runs().stream()
                .limit(1)
                .map(Run::project)
                .filter(this::lockIfHeard)
                .forEach(announcements::reviewWithRises);
    }

    @EventListener
    void signedOff(SignedOff event) {
        if (lockIfHeard(event.project())) {
            commitsOf(event.runs()).forEach(commit -> announcements.add(event.project(), commit));
            announcements.reviewWithRises(event.project());
        }
    }

    @EventListener
    void retired(Retirements.Changed event) {
        if (lockIfHeard(event.project())) {
            announcements.reviewIncomplete(event.project());
        }
    }

    /** A run changes which workloads its descendants need, and whose acceptances they carry, even in other series. */
    private void reviewDescendants(Run run) {
        commits.after(run, projects.settings(run.project()).mainBranch())
                .forEach(commit -> announcements.review(run.project(), commit));
    }

    private boolean lockIfHeard(String project) {
        boolean heard = isHeard(project);
        if (heard) {
            writes.lock(Locks.within(project, Locks.Topic.NOTIFICATIONS));
        }
        return heard;
    }

    private boolean isHeard(String project) {
        return !destinations.of(project).isEmpty();
    }

    private static Stream<String> commitsOf(List<Run> runs) {
        return runs.stream()
                .filter(run -> !run.merged())
                .map(run -> run.labels().reviewedCommit())
                .filter(Objects::nonNull)
                .distinct();
    }
}
