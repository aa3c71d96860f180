package dev.tripcount.operations;

import dev.tripcount.format.Limits;
import dev.tripcount.storage.H2File;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.api.MigrationInfoService;
import org.flywaydb.core.api.MigrationVersion;
import org.flywaydb.core.api.callback.BaseCallback;
import org.flywaydb.core.api.callback.Context;
import org.flywaydb.core.api.callback.Event;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.JdbcTemplate;

/** Brings the schema up to date, whole or not at all, and says how far it has come. */
final class Migrations {
    private static final Logger LOG = LoggerFactory.getLogger(Migrations.class);

    private Migrations() {}

    /**
     * H2 commits each change of a table by itself, so the changes are made in a copy of its file.
     *
     * @param restoring whether there is work for the change even if no migration is due
     */
    @SuppressWarnings("try") // The connections are only held.
    static void onCopy(H2File file, Flyway migrations, boolean restoring, Consumer<Flyway> change)
            throws IOException, SQLException {
        // It keeps the file locked against a second server.
        try (Connection unusedLock = file.original().getConnection()) {
            file.discardCopy();
            MigrationInfoService state = on(file.original(), migrations).info();
            if (!restoring && state.pending().length == 0) {
                on(file.original(), migrations).validate();
                return;
            }
            if (state.current() != null) {
                LOG.info("Copying the database, {}, to upgrade the copy", Limits.describe(Files.size(file.path())));
            }
            try {
                DataSource copy = file.copy();
                try (Connection unusedOpen = copy.getConnection()) {
                    change.accept(on(copy, migrations));
                    new JdbcTemplate(copy).execute("shutdown");
                }
                file.syncCopy();
                file.replaceWithCopy();
            } finally {
                file.discardCopy();
            }
        }
    }

    private static Flyway on(DataSource source, Flyway migrations) {
        return Flyway.configure()
                .configuration(migrations.getConfiguration())
                .dataSource(source)
                .load();
    }

    static void run(Flyway migrations) {
        MigrationInfoService state = migrations.info();
        List<MigrationVersion> due =
                Stream.of(state.pending()).map(MigrationInfo::getVersion).toList();
        boolean upgrade = state.current() != null;
        Flyway.configure()
                .configuration(migrations.getConfiguration())
                .callbacks(new BaseCallback() {
                    @Override
                    public boolean supports(Event event, Context context) {
                        return upgrade && event == Event.BEFORE_EACH_MIGRATE;
                    }

                    @Override
                    public void handle(Event event, Context context) {
                        LOG.info(
                                "Upgrading the database: step {} of {}",
                                due.indexOf(context.getMigrationInfo().getVersion()) + 1,
                                due.size());
                    }
                })
                .load()
                .migrate();
    }
}
