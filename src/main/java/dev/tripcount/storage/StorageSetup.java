package dev.tripcount.storage;

import java.util.Map;
import org.springframework.boot.flyway.autoconfigure.FlywayConfigurationCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;

@Configuration(proxyBeanMethods = false)
class StorageSetup {
    @Bean
    Database database(Environment settings) {
        return Database.of(settings);
    }

    @Bean
    FlywayConfigurationCustomizer blobType(Database database) {
        return flyway -> flyway.placeholders(Map.of("blob", database.blobType()));
    }
}
