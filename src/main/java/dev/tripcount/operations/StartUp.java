package dev.tripcount.operations;

import dev.tripcount.storage.Database;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import org.flywaydb.core.Flyway;
import org.springframework.boot.flyway.autoconfigure.FlywayMigrationStrategy;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.stereotype.Component;

/** What can be asked of a start, before the server answers anything: to compact the H2 file, or to restore a backup. */
@Component
class StartUp implements FlywayMigrationStrategy {
    private final Environment settings;

    StartUp(Environment settings) {
        this.settings = settings;
    }

    @Override
    public void migrate(Flyway migrations) {
        boolean h2 = Database.of(settings) == Database.H2;
        if (h2 && settings.getProperty("tripcount.compact", Boolean.class, false)) {
            onH2("shutdown compact");
        }
        String archive = settings.getProperty("tripcount.restore", "");
        if (!archive.isEmpty()) {
            try {
                Restore.into(migrations, Path.of(archive));
            } catch (IOException | SQLException failure) {
                throw new IllegalStateException(
                        "Nothing was restored from " + archive + ": " + failure.getMessage(), failure);
            }
        }
        migrations.migrate();
        if (h2 && !archive.isEmpty()) {
            onH2("checkpoint sync");
        }
    }

    /** Outside the pool, which would keep a connection that SHUTDOWN has closed. */
    private void onH2(String command) {
        new JdbcTemplate(new DriverManagerDataSource(
                        settings.getRequiredProperty("spring.datasource.url"),
                        settings.getProperty("spring.datasource.username", ""),
                        settings.getProperty("spring.datasource.password", "")))
                .execute(command);
    }
}
