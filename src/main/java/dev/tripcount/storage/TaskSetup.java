package dev.tripcount.storage;

import com.github.kagkarlsson.scheduler.SchedulerClient;
import com.github.kagkarlsson.scheduler.task.Task;
import java.util.List;
import javax.sql.DataSource;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The queue of work that needs only a processor. It runs every task that is a bean. */
@Configuration(proxyBeanMethods = false)
class TaskSetup {
    /** One more than is needed, for while a task waits for a lock. */
    private static final int THREADS = 2;

    private static final String TABLE = "scheduled_tasks";

    @Bean
    SchedulerClient taskQueue(DataSource source) {
        return new TaskTable(source, TABLE).client();
    }

    @Bean
    SmartLifecycle taskWorker(DataSource source, List<Task<?>> tasks) {
        return new TaskTable(source, TABLE).worker(tasks, THREADS);
    }
}
