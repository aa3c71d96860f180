package dev.tripcount.operations;

import dev.tripcount.access.SignIn;
import dev.tripcount.storage.Database;
import dev.tripcount.storage.blob.BlobStore;
import dev.tripcount.web.StartRefused;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import org.flywaydb.core.Flyway;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.flyway.autoconfigure.FlywayMigrationStrategy;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.stereotype.Component;

/** Runs optional start-up tasks before the server accepts requests: compacting the H2 file, and restoring a backup. */
@Component
class StartUp implements FlywayMigrationStrategy {
    private static final Logger LOG = LoggerFactory.getLogger(StartUp.class);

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
                Restore.into(migrations, Path.of(archive), !SignIn.isOffUnasked(settings));
                LOG.info(
                        "Restored {} into {}. Leave tripcount.restore out of the next start.",
                        archive,
                        h2 ? "H2" : "PostgreSQL");
            } catch (IOException | SQLException failure) {
                throw new StartRefused(
                        "Nothing was restored from " + archive + ": " + failure.getMessage() + ".",
                        "Restore a whole backup into an empty database, or start without tripcount.restore.");
            }
        }
        migrations.migrate();
        if (h2 && !archive.isEmpty()) {
            onH2("checkpoint sync");
        }
        if (settings.getProperty("tripcount.s3.bucket", "").isEmpty() && hasObjects(migrations)) {
            throw new StartRefused(
                    "This database keeps its blobs in S3, but no bucket is set.",
                    "Set tripcount.s3.bucket. To leave S3, take a backup with it set, and restore that without.");
        }
        if (SignIn.isOffUnasked(settings)
                && !new JdbcTemplate(migrations.getConfiguration().getDataSource())
                        .queryForList("select name from account limit 1")
                        .isEmpty()) {
            throw withoutSignIn("This database has users");
        }
    }

    private static boolean hasObjects(Flyway migrations) {
        JdbcTemplate jdbc = new JdbcTemplate(migrations.getConfiguration().getDataSource());
        return BlobStore.TABLES.keySet().stream()
                .anyMatch(table -> !jdbc.queryForList("select object_key from " + table
                                + " where object_key > '' order by object_key limit 1")
                        .isEmpty());
    }

    /** Even a server on loopback is open to everyone if it is behind a proxy. */
    static StartRefused withoutSignIn(String subject) {
        return new StartRefused(
                subject + ", but sign-in is off, so anyone who reaches this server could take everything in it.",
                "Set tripcount.admin-password (TRIPCOUNT_ADMINPASSWORD). If something else guards this server, set tripcount.allow-anonymous=true.");
    }

    /** Bypasses the pool, which would keep a connection that SHUTDOWN has closed. */
    private void onH2(String command) {
        new JdbcTemplate(new DriverManagerDataSource(
                        settings.getRequiredProperty("spring.datasource.url"),
                        settings.getProperty("spring.datasource.username", ""),
                        settings.getProperty("spring.datasource.password", "")))
                .execute(command);
    }
}
