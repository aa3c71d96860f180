package dev.tripcount.run.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.Zstd;
import dev.tripcount.storage.Ids;
import dev.tripcount.web.Problem;
import java.util.List;
import java.util.Map;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Texts by their SHA-256, each stored once for a project: source files, and the lists that name them. */
@Repository
class SourceObjects {
    private static final int LEVEL = 3;

    private final JdbcClient jdbc;
    private final JdbcTemplate batches;

    SourceObjects(JdbcClient jdbc, JdbcTemplate batches) {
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

    /** Must be called within a write. One that is there already is left alone. */
    void put(String project, Map<String, byte[]> packed) {
        batches.batchUpdate(
                "insert into source_object (project, digest, data) values (?, ?, ?)",
                missing(project, List.copyOf(packed.keySet())).stream()
                        .map(digest -> new Object[] {project, digest, packed.get(digest)})
                        .toList());
    }

    String text(String project, String digest) {
        byte[] packed = jdbc.sql("select data from source_object where project = ? and digest = ?")
                .params(project, digest)
                .query((row, number) -> row.getBytes(1))
                .optional()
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
