package dev.tripcount.storage.blob;

import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * What a row holds for some bytes, in its columns {@code data} and {@code object_key}: the bytes themselves, or the
 * key of the object that has them.
 */
public record Blob(byte[] data, @Nullable String key) {

    public static final String COLUMNS = "data, object_key";

    static Blob inRow(byte[] data) {
        return new Blob(data, null);
    }

    static Blob at(String key) {
        return new Blob(new byte[0], key);
    }

    public static Blob of(ResultSet row) throws SQLException {
        return new Blob(row.getBytes("data"), row.getString("object_key"));
    }
}
