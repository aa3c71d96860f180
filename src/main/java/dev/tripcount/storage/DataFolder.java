package dev.tripcount.storage;

import java.nio.file.Path;
import java.util.Map;
import org.springframework.boot.EnvironmentPostProcessor;
import org.springframework.boot.SpringApplication;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;

/** Resolves the data folder before anything uses it, since H2 refuses a relative path such as {@code data}. */
public final class DataFolder implements EnvironmentPostProcessor {
    private static final String SETTING = "tripcount.data-dir";

    @Override
    public void postProcessEnvironment(ConfigurableEnvironment environment, SpringApplication application) {
        Path folder = Path.of(environment.getRequiredProperty(SETTING))
                .toAbsolutePath()
                .normalize();
        environment
                .getPropertySources()
                .addFirst(new MapPropertySource("dataFolder", Map.of(SETTING, folder.toString())));
    }
}
