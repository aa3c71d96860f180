package dev.tripcount.operations;

import dev.tripcount.access.SignIn;
import dev.tripcount.storage.Database;
import dev.tripcount.storage.H2File;
import dev.tripcount.storage.blob.BlobStore;
import dev.tripcount.web.StartRefused;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.function.Consumer;
import org.flywaydb.core.Flyway;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.flyway.autoconfigure.FlywayMigrationStrategy;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Readies the database before the server accepts requests: upgrades it, and if asked compacts it or restores a backup. */
@Component
record StartUp(Environment settings) implements FlywayMigrationStrategy {
    private static final Logger LOG = LoggerFactory.getLogger(StartUp.class);

    @Override
    public void migrate(Flyway migrations) {
        String archive = settings.getProperty("tripcount.restore", "");
        Consumer<Flyway> change = flyway -> {
            if (!archive.isEmpty()) {
                restore(flyway, archive);
            }
            Migrations.run(flyway);
        };
        H2File.of(settings)
                .ifPresentOrElse(
                        file -> changeFile(file, migrations, !archive.isEmpty(), change),
                        () -> change.accept(migrations));
        if (!archive.isEmpty()) {
            LOG.info(
                    "Restored {} into {}. Leave tripcount.restore out of the next start.",
                    archive,
                    Database.of(settings) == Database.H2 ? "H2" : "PostgreSQL");
        }
        if (settings.getProperty("tripcount.s3.bucket", "").isEmpty() && hasObjects(migrations)) {
            throw new StartRefused(
                    "This database keeps its blobs in S3, but no bucket is set.",
                    "Set tripcount.s3.bucket. To leave S3, take a backup with it set, and restore that without.");
        }
        if (SignIn.isOffUnasked(settings)
                && SignIn.hasUsers(migrations.getConfiguration().getDataSource())) {
            throw withoutSignIn("This database has users");
        }
    }

    private void changeFile(H2File file, Flyway migrations, boolean restoring, Consumer<Flyway> change) {
        try {
            if (settings.getProperty("tripcount.compact", Boolean.class, false)) {
                file.compact();
            }
            Migrations.onCopy(file, migrations, restoring, change);
        } catch (IOException | SQLException failure) {
            throw new StartRefused(
                    "The database was left as it was: " + failure.getMessage() + ".",
                    "An upgrade or a restore works on a copy of " + file.path()
                            + ", so its folder needs that much room again.");
        }
    }

    private void restore(Flyway migrations, String archive) {
        try {
            Restore.into(migrations, Path.of(archive), !SignIn.isOffUnasked(settings));
        } catch (IOException | SQLException failure) {
            throw new StartRefused(
                    "Nothing was restored from " + archive + ": " + failure.getMessage() + ".",
                    "Restore a whole backup into an empty database, or start without tripcount.restore.");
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
}
