package dev.tripcount.notify;

import com.github.kagkarlsson.scheduler.task.ExecutionContext;
import com.github.kagkarlsson.scheduler.task.FailureHandler;
import com.github.kagkarlsson.scheduler.task.TaskInstance;
import com.github.kagkarlsson.scheduler.task.helper.OneTimeTask;
import dev.tripcount.storage.Ids;
import dev.tripcount.storage.Locks;
import dev.tripcount.storage.Writes;
import java.time.Duration;
import java.util.List;
import org.springframework.stereotype.Component;
import org.springframework.util.StringUtils;

/** Marks the commits whose verdicts a write may have changed, after its transaction commits. */
@Component
class NewFactTask extends OneTimeTask<String> {

    enum Kind {
        RUN,
        MEASUREMENT,
        SOURCES,
        SIGN_OFF,
        RETIREMENT
    }

    private static final String NAME = "new-fact";

    private final AnnounceTriggers triggers;
    private final Writes writes;

    NewFactTask(AnnounceTriggers triggers, Writes writes) {
        super(NAME, String.class, new FailureHandler.ExponentialBackoffFailureHandler<>(Duration.ofSeconds(1)));
        this.triggers = triggers;
        this.writes = writes;
    }

    static TaskInstance<String> of(String project, Kind kind, List<String> runIds) {
        return new TaskInstance<>(NAME, String.join("/", project, kind.name(), Ids.next()), String.join(",", runIds));
    }

    @Override
    public void executeOnce(TaskInstance<String> task, ExecutionContext context) {
        String[] parts = task.getId().split("/");
        writes.run(
                Locks.within(parts[0], Locks.Topic.NOTIFICATIONS),
                () -> triggers.mark(
                        parts[0],
                        Kind.valueOf(parts[1]),
                        List.of(StringUtils.commaDelimitedListToStringArray(task.getData()))));
    }
}
