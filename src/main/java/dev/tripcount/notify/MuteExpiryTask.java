package dev.tripcount.notify;

import com.github.kagkarlsson.scheduler.SchedulerClient;
import com.github.kagkarlsson.scheduler.task.ExecutionContext;
import com.github.kagkarlsson.scheduler.task.TaskInstance;
import com.github.kagkarlsson.scheduler.task.helper.OneTimeTask;
import dev.tripcount.review.MuteRepository;
import dev.tripcount.storage.Locks;
import dev.tripcount.storage.Writes;
import java.time.Instant;
import org.springframework.stereotype.Component;

/** Re-announces verdicts when a mute expires, the only change of a verdict that no write triggers. */
@Component
class MuteExpiryTask extends OneTimeTask<Void> {
    private final SchedulerClient tasks;
    private final MuteRepository mutes;
    private final Announcements announcements;
    private final Writes writes;

    MuteExpiryTask(SchedulerClient tasks, MuteRepository mutes, Announcements announcements, Writes writes) {
        super("mute-expiry", Void.class);
        this.tasks = tasks;
        this.mutes = mutes;
        this.announcements = announcements;
        this.writes = writes;
    }

    /** Schedules a task for the expiry of each of the project's mutes that was active at the given time. */
    void watch(String project, Instant asOf) {
        mutes.findByProjectOrderByCreatedAtDesc(project).stream()
                .filter(mute -> !mute.expiredAt(asOf))
                .forEach(mute -> tasks.scheduleIfNotExists(
                        instance(project + "/" + mute.id()), mute.json().expiresAt()));
    }

    @Override
    public void executeOnce(TaskInstance<Void> task, ExecutionContext context) {
        String project = task.getId().split("/", 2)[0];
        writes.run(Locks.within(project, Locks.Topic.NOTIFICATIONS), () -> announcements.reviewWithRises(project));
    }
}
