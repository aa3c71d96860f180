package dev.tripcount.notify.delivery;

import com.github.kagkarlsson.scheduler.task.CompletionHandler;
import com.github.kagkarlsson.scheduler.task.ExecutionContext;
import com.github.kagkarlsson.scheduler.task.FailureHandler;
import com.github.kagkarlsson.scheduler.task.TaskInstance;
import com.github.kagkarlsson.scheduler.task.helper.OneTimeTask;
import dev.tripcount.notify.delivery.DeliveryQueue.Queued;
import dev.tripcount.notify.outbound.SendFailure;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes one attempt to send one message. */
final class DeliveryTask extends OneTimeTask<Void> {
    private static final Logger LOG = LoggerFactory.getLogger(DeliveryTask.class);

    private static final Duration FIRST_WAIT = Duration.ofSeconds(1);
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(15);
    private static final Duration LONGEST_PAUSE = Duration.ofHours(2);
    /** About a day's worth. */
    private static final int MOST_ATTEMPTS = 100;

    private static final Duration BUSY_WAIT = Duration.ofSeconds(1);

    private final DeliveryQueue queue;
    private final Destinations destinations;
    /** Each destination gets one request at a time, as forges ask, and so a slow one holds only one thread. */
    private final Set<String> busy = ConcurrentHashMap.newKeySet();

    DeliveryTask(DeliveryQueue queue, Destinations destinations) {
        super(DeliveryQueue.TASK, Void.class, new FailureHandler.ExponentialBackoffFailureHandler<>(FIRST_WAIT));
        this.queue = queue;
        this.destinations = destinations;
    }

    @Override
    public CompletionHandler<Void> execute(TaskInstance<Void> task, ExecutionContext context) {
        Optional<Queued> claimed = queue.claim(task);
        if (claimed.isPresent()) {
            String destination = claimed.get().destination();
            if (!busy.add(destination)) {
                return later(Instant.now().plus(jittered(BUSY_WAIT)));
            }
            try {
                Optional<Instant> pause = queue.pausedUntil(destination);
                if (pause.isPresent()) {
                    return later(pause.get());
                }
                executeOnce(task, context);
            } finally {
                busy.remove(destination);
            }
        }
        return new CompletionHandler.OnCompleteRemove<>();
    }

    private static CompletionHandler<Void> later(Instant time) {
        return (done, operations) -> operations.reschedule(done, time);
    }

    @Override
    public void executeOnce(TaskInstance<Void> task, ExecutionContext context) {
        queue.claim(task).ifPresent(this::attempt);
    }

    private void attempt(Queued message) {
        Optional<Destination> destination = destinations.find(message.project(), message.destination());
        if (destination.isEmpty() || (destination.get().wantsOnlyTheLatest() && queue.isOvertaken(message))) {
            queue.skip(message);
            return;
        }
        try {
            destination.get().send(message.id(), message.body());
        } catch (SendFailure failure) {
            failed(message, failure);
            return;
        } catch (RuntimeException unexpected) {
            // It counts as an attempt, or the message would hold its lane for ever, with no error to show.
            LOG.warn("The delivery {} of {} failed", message.id(), message.project(), unexpected);
            failed(
                    message,
                    SendFailure.temporary(
                            "The message could not be sent. The server's log has the cause.", Duration.ZERO));
            return;
        }
        queue.finish(message, null);
    }

    private void failed(Queued message, SendFailure failure) {
        String error = String.valueOf(failure.getMessage());
        if (failure.isPermanent() || message.attempts() + 1 >= MOST_ATTEMPTS) {
            LOG.warn("Gave up on the delivery {} of {}: {}", message.id(), message.project(), error);
            queue.finish(message, error);
            return;
        }
        Duration pause = Collections.min(List.of(failure.pause(), LONGEST_PAUSE));
        Duration backoff =
                Collections.min(List.of(FIRST_WAIT.multipliedBy(1L << Math.min(message.attempts(), 20)), LONGEST_WAIT));
        Instant now = Instant.now();
        queue.retry(message, error, now.plus(pause), now.plus(Collections.max(List.of(pause, jittered(backoff)))));
    }

    private static Duration jittered(Duration wait) {
        return Duration.ofMillis(
                (long) (wait.toMillis() * ThreadLocalRandom.current().nextDouble(0.75, 1.25)));
    }
}
