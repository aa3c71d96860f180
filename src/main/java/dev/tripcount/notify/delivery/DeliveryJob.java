package dev.tripcount.notify.delivery;

import dev.tripcount.notify.delivery.DeliveryQueue.Queued;
import dev.tripcount.notify.outbound.SendFailure;
import dev.tripcount.storage.job.JobHandler;
import dev.tripcount.storage.job.Jobs;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Makes one attempt to send a destination's next message. So each gets one request at a time, as forges ask. */
@Component
record DeliveryJob(DeliveryQueue queue, Destinations destinations, Jobs jobs) implements JobHandler {
    private static final Logger LOG = LoggerFactory.getLogger(DeliveryJob.class);

    private static final Duration FIRST_WAIT = Duration.ofSeconds(1);
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(15);
    private static final Duration LONGEST_PAUSE = Duration.ofHours(2);
    /** About a day's worth. */
    private static final int MOST_ATTEMPTS = 100;

    /** The jobs mostly wait for responses. This many destinations can hang before the others are delayed. */
    private static final int AT_ONCE = 8;

    @Override
    public String kind() {
        return DeliveryQueue.KIND;
    }

    @Override
    public int atOnce() {
        return AT_ONCE;
    }

    @Override
    public void run(Jobs.Marks marks) {
        queue.next(marks.job().subject()).ifPresent(message -> {
            Instant at = Collections.max(List.of(
                    message.dueAt(), queue.pausedUntil(message.destination()).orElse(Instant.EPOCH)));
            if (at.isAfter(Instant.now())) {
                jobs.mark(marks.job(), at);
            } else {
                attempt(message);
                jobs.mark(marks.job(), Instant.now());
            }
        });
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
