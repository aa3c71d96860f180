package dev.tripcount.review.measurement;

import com.github.kagkarlsson.scheduler.SchedulerClient;
import com.github.kagkarlsson.scheduler.exceptions.TaskInstanceException;
import com.github.kagkarlsson.scheduler.task.TaskInstance;
import dev.tripcount.review.baseline.Track;
import dev.tripcount.run.Run;
import dev.tripcount.storage.Ids;
import java.time.Duration;
import java.time.Instant;
import org.springframework.stereotype.Component;

/** Queues rechecks of a track's stale and missing measurements. Queuing is part of the caller's write. */
@Component
class RecheckQueue {
    static final String TASK = "recheck";

    /** Long enough for an upload to measure its own run and cancel its queued recheck. */
    private static final Duration UPLOADS_TURN = Duration.ofSeconds(10);

    private final SchedulerClient tasks;

    RecheckQueue(SchedulerClient tasks) {
        this.tasks = tasks;
    }

    /** Always queues a new task, since a running one may already be past the commit that just changed. */
    void add(Track track) {
        tasks.scheduleIfNotExists(task(track, Ids.next()), Instant.now());
    }

    /** Queues a delayed recheck, in case the server dies between storing a run and measuring it. */
    void expect(Run run) {
        tasks.scheduleIfNotExists(task(run), Instant.now().plus(UPLOADS_TURN));
    }

    void done(Run run) {
        try {
            tasks.cancel(task(run));
        } catch (TaskInstanceException taken) {
            // The worker picked up the task first, and will find nothing left to do.
        }
    }

    private static TaskInstance<Void> task(Run run) {
        return task(Track.of(run), run.id() + "." + run.revision());
    }

    private static TaskInstance<Void> task(Track track, String cause) {
        return new TaskInstance<>(
                TASK, String.join("/", track.project(), track.series(), String.valueOf(track.withWork()), cause));
    }

    static Track track(TaskInstance<Void> task) {
        String[] parts = task.getId().split("/");
        return new Track(parts[0], parts[1], Boolean.parseBoolean(parts[2]));
    }
}
