package dev.tripcount.notify;

import com.github.kagkarlsson.scheduler.task.ExecutionContext;
import com.github.kagkarlsson.scheduler.task.FailureHandler;
import com.github.kagkarlsson.scheduler.task.TaskInstance;
import com.github.kagkarlsson.scheduler.task.helper.OneTimeTask;
import dev.tripcount.notify.Announcements.Announcement;
import dev.tripcount.notify.delivery.DeliveryQueue;
import dev.tripcount.notify.delivery.Destination;
import dev.tripcount.notify.delivery.Destinations;
import dev.tripcount.review.cause.Causes;
import dev.tripcount.review.commit.CommitVerdict;
import dev.tripcount.review.commit.CommitVerdicts;
import dev.tripcount.storage.Locks;
import dev.tripcount.storage.Writes;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.springframework.stereotype.Component;

/** Computes one commit's verdict, and queues the messages that each destination has not been sent yet. */
@Component
class AnnounceTask extends OneTimeTask<Void> {
    /** While workloads are still arriving, an unchanged verdict is sent at most this often, to spare rate limits. */
    private static final Duration PROGRESS_INTERVAL = Duration.ofSeconds(5);

    private final Announcements announcements;
    private final CommitVerdicts commits;
    private final Causes causes;
    private final Destinations destinations;
    private final DeliveryQueue deliveries;
    private final MuteExpiryTask expiries;
    private final Writes writes;

    AnnounceTask(
            Announcements announcements,
            CommitVerdicts commits,
            Causes causes,
            Destinations destinations,
            DeliveryQueue deliveries,
            MuteExpiryTask expiries,
            Writes writes) {
        super(
                Announcements.TASK,
                Void.class,
                new FailureHandler.ExponentialBackoffFailureHandler<>(Duration.ofSeconds(1)));
        this.announcements = announcements;
        this.commits = commits;
        this.causes = causes;
        this.destinations = destinations;
        this.deliveries = deliveries;
        this.expiries = expiries;
        this.writes = writes;
    }

    @Override
    public void executeOnce(TaskInstance<Void> task, ExecutionContext context) {
        announcements.due(task).ifPresent(this::announce);
    }

    private void announce(Announcement due) {
        Instant began = Instant.now();
        List<CommitVerdict> found = commits.all(due.project(), due.commitId());
        // Warm the Causes cache: messages are built under the write lock, which must not wait for profile files.
        found.forEach(commit -> commit.findings().stream()
                .limit(Causes.MOST_FINDINGS)
                .forEach(mergedFinding -> causes.of(mergedFinding.worst().finding())));
        Instant nextProgress = due.announcedAt().plus(PROGRESS_INTERVAL);
        writes.run(Locks.within(due.project(), Locks.Topic.NOTIFICATIONS), () -> {
            if (found.isEmpty()) {
                announcements.told(due, found);
            } else if (found.size() == 1 && isOnlyProgress(found.get(0), due) && began.isBefore(nextProgress)) {
                announcements.schedule(due, nextProgress);
            } else {
                tell(found, due, began);
            }
        });
    }

    private static boolean isOnlyProgress(CommitVerdict commit, Announcement last) {
        return commit.verdict() == last.verdict() && !commit.awaited().isEmpty();
    }

    private void tell(List<CommitVerdict> verdicts, Announcement due, Instant asOf) {
        for (Destination destination : destinations.of(due.project())) {
            destination
                    .messagesFor(verdicts)
                    .forEach(message -> deliveries.add(due.project(), destination.id(), message));
        }
        if (verdicts.stream().anyMatch(CommitVerdict::hasMuted)) {
            expiries.watch(due.project(), asOf);
        }
        announcements.told(due, verdicts);
    }
}
