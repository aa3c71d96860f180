package dev.tripcount.web;

import org.springframework.boot.jackson.autoconfigure.JsonFactoryBuilderCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import tools.jackson.core.StreamWriteFeature;

@Configuration(proxyBeanMethods = false)
class JsonSetup {
    /** Lists are mostly numbers, and before JDK 19 the JDK's own way of writing a double is slow. */
    @Bean
    JsonFactoryBuilderCustomizer fastDoubles() {
        return factory -> factory.enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER);
    }
}
