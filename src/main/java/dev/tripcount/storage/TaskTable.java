package dev.tripcount.storage;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.SchedulerClient;
import com.github.kagkarlsson.scheduler.SchedulerName;
import com.github.kagkarlsson.scheduler.jdbc.DefaultJdbcCustomization;
import com.github.kagkarlsson.scheduler.jdbc.JdbcCustomization;
import com.github.kagkarlsson.scheduler.task.Task;
import java.time.Duration;
import java.util.List;
import javax.sql.DataSource;
import org.springframework.context.SmartLifecycle;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;

/** A queue of background work. It is a table, so it survives a kill, and any replica can take from it. */
public record TaskTable(DataSource source, String name) {
    private static final JdbcCustomization PLAIN_SQL = new DefaultJdbcCustomization(false);

    /** What it queues within a write is committed with that write, or not at all. */
    public SchedulerClient client() {
        return SchedulerClient.Builder.create(new TransactionAwareDataSourceProxy(source))
                .tableName(name)
                .jdbcCustomization(PLAIN_SQL)
                .build();
    }

    public SmartLifecycle worker(List<Task<?>> tasks, int threads) {
        Scheduler scheduler = Scheduler.create(source, tasks)
                .jdbcCustomization(PLAIN_SQL)
                .schedulerName(new SchedulerName.Fixed(Ids.next()))
                .tableName(name)
                .threads(threads)
                .pollingInterval(Duration.ofMillis(250))
                // A task of a server that died is taken over after four missed beats. Running one twice does no harm.
                .heartbeatInterval(Duration.ofSeconds(1))
                .missedHeartbeatsLimit(4)
                .shutdownMaxWait(Duration.ofSeconds(30))
                .build();
        return new SmartLifecycle() {
            @Override
            public void start() {
                scheduler.start();
            }

            @Override
            public void stop() {
                scheduler.stop();
            }

            @Override
            public boolean isRunning() {
                return scheduler.getSchedulerState().isStarted()
                        && !scheduler.getSchedulerState().isShuttingDown();
            }

            /** It stops after the web server, whose last requests may still queue work. */
            @Override
            public int getPhase() {
                return 0;
            }
        };
    }
}
