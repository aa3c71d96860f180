package dev.tripcount.storage;

import java.util.Map;
import org.springframework.boot.flyway.autoconfigure.FlywayConfigurationCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class StorageSetup {
    /** Large VARBINARY values can corrupt an H2 file when they are deleted in bulk. BLOB values do not. */
    @Bean
    FlywayConfigurationCustomizer blobType() {
        return flyway -> flyway.placeholders(Map.of("blob", "blob"));
    }
}
