package dev.tripcount.notify;

import dev.tripcount.notify.delivery.Destinations;
import dev.tripcount.project.Projects;
import dev.tripcount.review.SignedOff;
import dev.tripcount.review.commit.CommitRuns;
import dev.tripcount.review.commit.Retirements;
import dev.tripcount.review.measurement.Rechecks;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.run.source.SourceUploads;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Within the write of a fact, marks the commits whose verdicts it may change. It sends nothing, so no upload waits. */
@Component
class AnnounceTriggers {
    private final Destinations destinations;
    private final Announcements announcements;
    private final CommitRuns commits;
    private final Runs runs;
    private final Projects projects;

    AnnounceTriggers(
            Destinations destinations, Announcements announcements, CommitRuns commits, Runs runs, Projects projects) {
        this.destinations = destinations;
        this.announcements = announcements;
        this.commits = commits;
        this.runs = runs;
        this.projects = projects;
    }

    @EventListener
    void arrived(Runs.Arrived event) {
        Run run = event.run();
        if (isHeard(run.project())) {
            commitsOf(List.of(run)).forEach(commit -> announcements.add(run.project(), commit));
            reviewDescendants(run);
        }
    }

    @EventListener
    void withdrawing(Runs.Withdrawing event) {
        for (Run run : event.runs()) {
            if (isHeard(run.project())) {
                commitsOf(List.of(run)).forEach(commit -> announcements.review(run.project(), commit));
                // The request's comment may fall back to an earlier push.
                Stream.ofNullable(run.labels().pullRequest())
                        .flatMap(number -> commits.allOf(run.project(), number).stream())
                        .forEach(commit -> announcements.review(run.project(), commit));
                reviewDescendants(run);
            }
        }
    }

    @EventListener
    void measured(Rechecks.Saved event) {
        if (isHeard(event.project())) {
            commitsOf(runs.findAll(event.runs())).forEach(commit -> announcements.review(event.project(), commit));
        }
    }

    /** A report names lines once there are sources. */
    @EventListener
    void sourcesArrived(SourceUploads.Arrived event) {
        event.runs().stream().limit(1).map(Run::project).filter(this::isHeard).forEach(announcements::reviewWithRises);
    }

    @EventListener
    void signedOff(SignedOff event) {
        if (isHeard(event.project())) {
            commitsOf(event.runs()).forEach(commit -> announcements.add(event.project(), commit));
            announcements.reviewWithRises(event.project());
        }
    }

    @EventListener
    void retired(Retirements.Changed event) {
        if (isHeard(event.project())) {
            announcements.reviewIncomplete(event.project());
        }
    }

    /** A run changes which workloads they need, and whose acceptances they carry, even where it is not in their series. */
    private void reviewDescendants(Run run) {
        commits.after(run, projects.settings(run.project()).mainBranch())
                .forEach(commit -> announcements.review(run.project(), commit));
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
