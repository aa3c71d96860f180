package dev.tripcount.review.measurement;

import com.github.kagkarlsson.scheduler.task.ExecutionContext;
import com.github.kagkarlsson.scheduler.task.FailureHandler;
import com.github.kagkarlsson.scheduler.task.TaskInstance;
import com.github.kagkarlsson.scheduler.task.helper.OneTimeTask;
import dev.tripcount.review.baseline.Track;
import dev.tripcount.storage.LockTimeout;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** A background task that recomputes one track's stale and missing measurements. */
@Component
class RecheckTask extends OneTimeTask<Void> {
    /** After this long the task requeues itself, so that a long backlog does not delay other tracks. */
    private static final Duration TURN = Duration.ofSeconds(2);

    private final Rechecks rechecks;
    private final RecheckQueue queue;

    RecheckTask(Rechecks rechecks, RecheckQueue queue) {
        super(
                RecheckQueue.TASK,
                Void.class,
                new FailureHandler.ExponentialBackoffFailureHandler<>(Duration.ofSeconds(1)));
        this.rechecks = rechecks;
        this.queue = queue;
    }

    @Override
    public void executeOnce(TaskInstance<Void> task, ExecutionContext context) {
        Track track = RecheckQueue.track(task);
        long endOfTurn = System.nanoTime() + TURN.toNanos();
        RuntimeException failure = null;
        for (String commit : rechecks.due(track)) {
            try {
                rechecks.current(track, commit);
            } catch (LockTimeout stuck) {
                throw stuck;
            } catch (RuntimeException failed) {
                // One commit that cannot be measured must not hold up the rest.
                failure = failed;
                continue;
            }
            if (System.nanoTime() - endOfTurn > 0 || context.getSchedulerState().isShuttingDown()) {
                queue.add(track);
                return;
            }
        }
        if (failure != null) {
            throw failure;
        }
    }
}
