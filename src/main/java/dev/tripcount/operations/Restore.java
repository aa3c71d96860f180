package dev.tripcount.operations;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.flywaydb.core.Flyway;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;

/** Loads a backup into an empty database, in one transaction. */
final class Restore {
    private Restore() {}

    /**
     * Migrates the schema only to the backup's version, so that later migrations upgrade its data as usual.
     *
     * @param guarded false if sign-in is off by default, in which case a backup with users is refused
     */
    static void into(Flyway migrations, Path archive, boolean guarded) throws IOException, SQLException {
        try (ZipFile zip = new ZipFile(archive.toFile())) {
            String version = version(zip);
            if (Stream.of(migrations.info().all())
                    .noneMatch(known -> known.getVersion().getVersion().equals(version))) {
                throw new IOException("it was made by a newer release of Tripcount");
            }
            if (guarded || !hasRows(zip, "account")) {
                migrateTo(migrations, version);
                load(migrations, zip);
            } else {
                throw StartUp.withoutSignIn("Nothing was restored: the backup has users");
            }
        } catch (ZipException | JacksonException | IllegalArgumentException | DateTimeParseException damaged) {
            throw new IOException("it is damaged, or is no Tripcount backup");
        }
    }

    /** Reads the whole archive to verify it, since each entry's checksum comes last. */
    private static String version(ZipFile zip) throws IOException {
        if (zip.getEntry(Archive.VERSION) == null || zip.getEntry(Archive.END) == null) {
            throw new IOException("it is not a whole Tripcount backup");
        }
        for (ZipEntry entry : Collections.list(zip.entries())) {
            try (CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
                in.transferTo(OutputStream.nullOutputStream());
                if (in.getChecksum().getValue() != entry.getCrc()) {
                    throw new ZipException();
                }
            } catch (EOFException cut) {
                throw new ZipException();
            }
        }
        return new String(zip.getInputStream(zip.getEntry(Archive.VERSION)).readNBytes(100), UTF_8);
    }

    private static boolean hasRows(ZipFile zip, String table) throws IOException {
        ZipEntry entry = zip.getEntry(table + Archive.ROWS);
        return entry != null
                && new BufferedReader(new InputStreamReader(zip.getInputStream(entry), UTF_8))
                        .lines()
                        .skip(1)
                        .findAny()
                        .isPresent();
    }

    private static void migrateTo(Flyway migrations, String version) throws IOException {
        Flyway.configure()
                .configuration(migrations.getConfiguration())
                .target(version)
                .load()
                .migrate();
        if (!migrations.info().current().getVersion().getVersion().equals(version)) {
            throw new IOException("this database is of another version than the backup");
        }
    }

    private static void load(Flyway migrations, ZipFile zip) throws IOException, SQLException {
        try (Connection connection =
                        migrations.getConfiguration().getDataSource().getConnection();
                Statement sql = connection.createStatement()) {
            if (sql.executeQuery("select name from project union all select name from account")
                    .next()) {
                throw new IOException("the database is not empty");
            }
            Set<String> tables = new HashSet<>();
            for (ResultSet rows = sql.executeQuery(
                            "select lower(table_name) from information_schema.tables where table_schema = current_schema");
                    rows.next(); ) {
                tables.add(rows.getString(1));
            }
            connection.setAutoCommit(false);
            for (String table : Stream.concat(Archive.TABLES.stream(), Archive.RETIRED_TABLES.stream())
                    .filter(tables::contains)
                    .toList()) {
                ZipEntry entry = zip.getEntry(table + Archive.ROWS);
                if (entry == null) {
                    throw new IOException("it lacks the table " + table);
                }
                load(connection, table, zip, entry);
            }
            connection.commit();
        }
    }

    private static void load(Connection connection, String table, ZipFile zip, ZipEntry entry)
            throws IOException, SQLException {
        try (JsonParser json = Archive.JSON.createParser(ObjectReadContext.empty(), zip.getInputStream(entry));
                Statement sql = connection.createStatement()) {
            if (json.nextToken() != JsonToken.START_ARRAY) {
                throw new IOException("its table " + table + " is empty");
            }
            List<String> columns = row(json);
            if (!columns.stream().allMatch(column -> column.matches("[a-z0-9_]+"))) {
                throw new IOException("its table " + table + " has a column that Tripcount never made");
            }
            String names = String.join(", ", columns);
            ResultSetMetaData types = sql.executeQuery("select " + names + " from " + table + " where false")
                    .getMetaData();
            String marks = String.join(", ", Collections.nCopies(columns.size(), "?"));
            try (PreparedStatement insert =
                    connection.prepareStatement("insert into " + table + " (" + names + ") values (" + marks + ")")) {
                for (int rows = 1; json.nextToken() != null; rows++) {
                    List<String> values = row(json);
                    for (int i = 1; i <= values.size(); i++) {
                        set(insert, i, values.get(i - 1), types.getColumnType(i));
                    }
                    insert.addBatch();
                    if (rows % 1_000 == 0 || columns.contains("data")) {
                        insert.executeBatch();
                    }
                }
                insert.executeBatch();
            }
        }
    }

    private static List<String> row(JsonParser json) {
        List<String> values = new ArrayList<>();
        while (json.nextToken() != JsonToken.END_ARRAY) {
            values.add(json.getValueAsString());
        }
        return values;
    }

    private static void set(PreparedStatement insert, int column, @Nullable String text, int type) throws SQLException {
        if (text != null && Archive.isBlob(type)) {
            insert.setBytes(column, Base64.getDecoder().decode(text));
        } else if (text != null && Archive.isTime(type)) {
            insert.setObject(column, OffsetDateTime.parse(text));
        } else {
            insert.setObject(column, text, type);
        }
    }
}
