package dev.tripcount.notify.delivery;

import dev.tripcount.storage.TaskTable;
import java.util.List;
import javax.sql.DataSource;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class DeliverySetup {
    /** The threads mostly wait for responses. This many destinations can hang before the others are delayed. */
    private static final int THREADS = 8;

    @Bean
    SmartLifecycle deliveryWorker(DataSource source, DeliveryQueue queue, Destinations destinations) {
        return new TaskTable(source, DeliveryQueue.TABLE)
                .worker(List.of(new DeliveryTask(queue, destinations)), THREADS);
    }
}
