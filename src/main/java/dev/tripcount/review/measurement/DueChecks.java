package dev.tripcount.review.measurement;

import dev.tripcount.commit.CommitRun;
import dev.tripcount.commit.Track;
import dev.tripcount.storage.Writes;
import dev.tripcount.storage.job.Job;
import dev.tripcount.storage.job.Jobs;
import dev.tripcount.storage.job.Worker;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/** The commits that have to be measured. One is marked in the write that outdates it, and until it is done it has no verdict. */
@Component
public class DueChecks {
    static final String KIND = "measure";

    /** The detail of a mark after which even a commit on main follows today's settings. */
    static final String AFRESH = "afresh";

    /** For this long a write waits for the other commits that it outdates, so that a small change is never seen pending. */
    private static final Duration WRITERS_PATIENCE = Duration.ofMillis(500);

    /** Published inside the write that marks these runs' commits. */
    public record Outdated(String project, List<CommitRun> runs) {}

    private final Jobs jobs;
    private final Worker worker;
    private final Writes writes;
    private final ApplicationEventPublisher events;

    DueChecks(Jobs jobs, Worker worker, Writes writes, ApplicationEventPublisher events) {
        this.jobs = jobs;
        this.worker = worker;
        this.writes = writes;
        this.events = events;
    }

    private static Job job(CommitRun run) {
        return new Job(run.track().project(), KIND, subject(run.track(), run.key()));
    }

    private static String subject(Track track, String commit) {
        return track.id() + "/" + commit;
    }

    static Track track(Job job) {
        return Track.withId(job.project(), job.subject().split("/", 2)[0]);
    }

    static String commit(Job job) {
        return job.subject().split("/", 2)[1];
    }

    /** Must be called within a write that has the lock of the runs' series. */
    void mark(List<CommitRun> runs, boolean afresh) {
        if (!runs.isEmpty()) {
            List<Job> due = runs.stream().map(DueChecks::job).distinct().toList();
            Instant now = Instant.now();
            jobs.mark(due, afresh ? AFRESH : "", now);
            if (!afresh) {
                writes.afterwards(() -> worker.await(due, Duration.between(Instant.now(), now.plus(WRITERS_PATIENCE))));
            }
            events.publishEvent(new Outdated(runs.get(0).track().project(), runs));
        }
    }

    /** Tells which of a project's commits were due when this was called, by track and key. */
    public BiPredicate<Track, String> of(String project) {
        Set<String> subjects = jobs.waiting(project, KIND);
        return (track, commit) -> subjects.contains(subject(track, commit));
    }

    public Optional<String> failure(CommitRun run) {
        return jobs.failure(job(run));
    }

    /** Has the worker take some runs of one project next, and waits for it. */
    public void await(List<CommitRun> runs, Duration patience) {
        if (!runs.isEmpty()) {
            BiPredicate<Track, String> due = of(runs.get(0).track().project());
            worker.await(
                    runs.stream()
                            .filter(run -> run.comparable() && due.test(run.track(), run.key()))
                            .map(DueChecks::job)
                            .distinct()
                            .toList(),
                    patience);
        }
    }
}
