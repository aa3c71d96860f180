package dev.tripcount.operations;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tripcount.storage.Database;
import dev.tripcount.storage.blob.Blob;
import dev.tripcount.storage.blob.BlobStore;
import dev.tripcount.web.Downloads;
import dev.tripcount.web.Requests;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.Locale;
import java.util.Objects;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;

@RestController
@Tag(name = "Operations")
record BackupApi(DataSource source, Database database, Flyway migrations, BlobStore blobs) {
    /** Few enough that rows of blobs fit in memory. */
    private static final int ROWS_AT_ONCE = 8;

    @GetMapping(Requests.API + "/backup")
    @Operation(summary = "Download everything, as of one moment, while the server goes on")
    void backup(HttpServletResponse response) throws IOException, SQLException {
        String version = migrations.info().current().getVersion().getVersion();
        try (Connection connection = source.getConnection()) {
            // Each database's name for snapshot isolation.
            connection.setTransactionIsolation(
                    database == Database.H2
                            ? Connection.TRANSACTION_SERIALIZABLE
                            : Connection.TRANSACTION_REPEATABLE_READ);
            connection.setAutoCommit(false);
            if (database == Database.POSTGRESQL) {
                try (Statement sql = connection.createStatement()) {
                    // A backup holds no lock that a write needs, and is only as fast as its download.
                    sql.execute("set local idle_in_transaction_session_timeout = '1h'");
                }
            }
            Downloads.begin(response, "application/zip", "tripcount-" + LocalDate.now(ZoneOffset.UTC) + ".zip");
            // Finish the zip only on success, so that an interrupted backup is not a valid zip file.
            ZipOutputStream zip = new ZipOutputStream(response.getOutputStream());
            zip.setLevel(Deflater.BEST_SPEED);
            zip.putNextEntry(new ZipEntry(Archive.VERSION));
            zip.write(version.getBytes(UTF_8));
            for (String table : Archive.TABLES) {
                zip.putNextEntry(new ZipEntry(table + Archive.ROWS));
                write(connection, table, zip);
            }
            zip.putNextEntry(new ZipEntry(Archive.END));
            zip.finish();
        }
    }

    private void write(Connection connection, String table, OutputStream out) throws SQLException {
        try (PreparedStatement query = connection.prepareStatement("select * from " + table);
                JsonGenerator json = Archive.JSON.createGenerator(ObjectWriteContext.empty(), out)) {
            query.setFetchSize(table.equals("function_weight") ? 10_000 : ROWS_AT_ONCE);
            ResultSet rows = query.executeQuery();
            ResultSetMetaData columns = rows.getMetaData();
            json.writeStartArray();
            for (int i = 1; i <= columns.getColumnCount(); i++) {
                json.writeString(columns.getColumnName(i).toLowerCase(Locale.ROOT));
            }
            json.writeEndArray();
            boolean hasBlobs = BlobStore.TABLES.containsKey(table);
            while (rows.next()) {
                json.writeStartArray();
                for (int i = 1; i <= columns.getColumnCount(); i++) {
                    String column = hasBlobs ? columns.getColumnName(i).toLowerCase(Locale.ROOT) : "";
                    // Include the blob's bytes, so that a backup needs no bucket.
                    json.writeString(
                            switch (column) {
                                case "data" -> Base64.getEncoder().encodeToString(blobs.get(Blob.of(rows)));
                                case "object_key" -> null;
                                default -> text(rows, i, columns.getColumnType(i));
                            });
                }
                json.writeEndArray();
            }
        }
    }

    private static @Nullable String text(ResultSet row, int column, int type) throws SQLException {
        if (Archive.isBlob(type)) {
            byte[] blob = row.getBytes(column);
            return blob == null ? null : Base64.getEncoder().encodeToString(blob);
        }
        return Objects.toString(
                Archive.isTime(type) ? row.getObject(column, OffsetDateTime.class) : row.getObject(column), null);
    }
}
