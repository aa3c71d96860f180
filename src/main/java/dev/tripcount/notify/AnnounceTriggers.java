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
import dev.tripcount.source.SourceUploads;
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
    private final SchedulerClient tasks;

    AnnounceTriggers(
            Destinations destinations,
            Announcements announcements,
            CommitRuns commits,
            Runs runs,
            Projects projects,
            SchedulerClient tasks) {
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

    @EventListener
    void measured(Rechecks.Saved event) {
        queue(event.project(), NewFactTask.Kind.MEASUREMENT, event.runs());
    }

    /** A report names lines once there are sources. */
    @EventListener
    void sourcesArrived(SourceUploads.Arrived event) {
        event.runs().stream().limit(1).forEach(run -> queue(run.project(), NewFactTask.Kind.SOURCES, List.of()));
    }

    @EventListener
    void signedOff(SignedOff event) {
        queue(
                event.project(),
                NewFactTask.Kind.SIGN_OFF,
                event.runs().stream().map(Run::id).toList());
    }

    @EventListener
    void retired(Retirements.Changed event) {
        queue(event.project(), NewFactTask.Kind.RETIREMENT, List.of());
    }

    /** Only schedules a task, so that the write does not wait for the notifications' lock, which any replica may hold. */
    private void queue(String project, NewFactTask.Kind kind, List<String> runIds) {
        if (isHeard(project)) {
            tasks.scheduleIfNotExists(NewFactTask.of(project, kind, runIds), Instant.now());
        }
    }

    /** Must be called within a write. */
    void mark(String project, NewFactTask.Kind kind, List<String> runIds) {
        List<Run> found = runs.findAll(runIds);
        switch (kind) {
            case RUN -> {
                commitsOf(found).forEach(commit -> announcements.add(project, commit));
                found.forEach(this::reviewDescendants);
            }
            case MEASUREMENT -> commitsOf(found).forEach(commit -> announcements.review(project, commit));
            case SOURCES -> announcements.reviewWithRises(project);
            case SIGN_OFF -> {
                commitsOf(found).forEach(commit -> announcements.add(project, commit));
                announcements.reviewWithRises(project);
            }
            case RETIREMENT -> announcements.reviewIncomplete(project);
        }
    }

    /** Marks at once: a task would find the runs gone, and a deletion already has the whole project's lock. */
    @EventListener
    void withdrawing(Runs.Withdrawing event) {
        for (Run run : event.runs()) {
            if (isHeard(run.project())) {
                commitsOf(List.of(run)).forEach(commit -> announcements.review(run.project(), commit));
                // The pull request's comment may fall back to an earlier push.
                Stream.ofNullable(run.labels().pullRequest())
                        .flatMap(number -> commits.allOf(run.project(), number).stream())
                        .forEach(commit -> announcements.review(run.project(), commit));
                reviewDescendants(run);
            }
        }
    }

    /** A run changes which workloads its descendants need, and whose acceptances they carry, even in other series. */
    private void reviewDescendants(Run run) {
        commits.after(run, projects.settings(run.project()).mainBranch())
                .forEach(commit -> announcements.review(run.project(), commit));
    }

    private boolean isHeard(String project) {
        return !destinations.of(project).isEmpty();
    }

    private static Stream<String> commitsOf(List<Run> runs) {
        return runs.stream()
                .filter(run -> !run.merged() && run.labels().editedFiles().isEmpty())
                .map(run -> run.labels().reviewedCommit())
                .filter(Objects::nonNull)
                .distinct();
    }
}
