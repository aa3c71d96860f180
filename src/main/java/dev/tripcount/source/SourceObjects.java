package dev.tripcount.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.github.luben.zstd.Zstd;
import dev.tripcount.storage.Ids;
import dev.tripcount.storage.blob.Blob;
import dev.tripcount.storage.blob.BlobStore;
import dev.tripcount.web.Problem;
import java.util.List;
import java.util.Map;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/**
 * A content-addressed store of source files and the manifests that list them. Each text is stored once per project,
 * under its SHA-256.
 */
@Repository
class SourceObjects {
    private static final int LEVEL = 3;

    private final JdbcClient jdbc;
    private final JdbcTemplate batches;

    private final BlobStore store;

    SourceObjects(JdbcClient jdbc, JdbcTemplate batches, BlobStore store) {
        this.store = store;
        this.jdbc = jdbc;
        this.batches = batches;
    }

    static byte[] pack(byte[] utf8) {
        return Zstd.compress(utf8, LEVEL);
    }

    List<String> missing(String project, List<String> digests) {
        return Ids.inBatches(
                digests,
                batch -> jdbc.sql(
                                "select ids.id from " + Ids.TABLE
                                        + " where not exists (select 1 from source_object where project = ? and digest = ids.id)")
                        .param(batch)
                        .param(project)
                        .query((row, number) -> row.getString(1))
                        .list());
    }

    Map<String, Blob> prepare(Map<String, byte[]> packed) {
        return store.putAll(packed);
    }

    /** Must be called within a write. Objects that already exist are left alone. */
    void put(String project, Map<String, Blob> packed) {
        batches.batchUpdate(
                "insert into source_object (project, digest, " + Blob.COLUMNS + ") values (?, ?, ?, ?)",
                missing(project, List.copyOf(packed.keySet())).stream()
                        .map(digest -> {
                            Blob blob = store.checked(requireNonNull(packed.get(digest)));
                            return new Object[] {project, digest, blob.data(), blob.key()};
                        })
                        .toList());
    }

    String text(String project, String digest) {
        byte[] packed = jdbc.sql("select " + Blob.COLUMNS + " from source_object where project = ? and digest = ?")
                .params(project, digest)
                .query((row, number) -> Blob.of(row))
                .optional()
                .map(store::get)
                .orElseThrow(() -> Problem.unavailable("The sources were replaced while they were being read."));
        return new String(Zstd.decompress(packed, Math.toIntExact(Zstd.getFrameContentSize(packed))), UTF_8);
    }

    List<String> digests(String project) {
        return jdbc.sql("select digest from source_object where project = ?")
                .param(project)
                .query((row, number) -> row.getString(1))
                .list();
    }

    void delete(String project, List<String> digests) {
        batches.batchUpdate(
                "delete from source_object where project = ? and digest = ?",
                digests.stream().map(digest -> new Object[] {project, digest}).toList());
    }
}
