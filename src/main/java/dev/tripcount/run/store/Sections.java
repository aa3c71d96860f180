package dev.tripcount.run.store;

import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.lines.FunctionLines;
import dev.tripcount.profile.text.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** The blobs of each run, by name. A shard's have its number and a slash in front. They go when their run does. */
@Repository
public class Sections {
    private static final String LINES = "lines";

    private final JdbcClient jdbc;

    Sections(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public void put(String runId, Map<String, byte[]> blobs) {
        insert(runId, "", blobs);
    }

    /** Removes a run's own blobs, but not its shards'. */
    public void clear(String runId) {
        jdbc.sql("delete from run_section where run_id = ? and name not like '%/%'")
                .param(runId)
                .update();
    }

    public void putShard(String runId, int shard, Map<String, byte[]> blobs) {
        jdbc.sql("delete from run_section where run_id = ? and name like ?")
                .params(runId, shard + "/%")
                .update();
        insert(runId, shard + "/", blobs);
    }

    private void insert(String runId, String prefix, Map<String, byte[]> blobs) {
        blobs.forEach((name, data) -> jdbc.sql("insert into run_section (run_id, name, data) values (?, ?, ?)")
                .params(runId, prefix + name, data)
                .update());
    }

    /** Empty if the run has been deleted. */
    public Optional<Profile> profile(String runId) {
        return decode("name not like '%/%' and name not in ('" + LINES + "', ?)", runId, WeightIndex.SECTION);
    }

    public Profile shard(String runId, int shard) {
        return decode("name like ?", runId, shard + "/%").orElseThrow();
    }

    /** A profile with only one of its sections. */
    public Optional<Profile> only(String runId, Section section) {
        return decode("name in ('header', ?)", runId, Words.id(section));
    }

    /** A profile with only its functions and its tests. */
    public Optional<Profile> withTests(String runId) {
        return decode("name in ('header', 'functions', ?)", runId, ProfileCodec.TESTS);
    }

    private Optional<Profile> decode(String condition, String runId, String name) {
        Map<String, byte[]> blobs = new HashMap<>();
        jdbc.sql("select name, data from run_section where run_id = ? and " + condition)
                .params(runId, name)
                .query(row -> {
                    blobs.put(row.getString(1).substring(row.getString(1).indexOf('/') + 1), row.getBytes(2));
                });
        return blobs.isEmpty() ? Optional.empty() : Optional.of(ProfileCodec.decode(blobs));
    }

    /** Empty until they have first been asked for. */
    public Optional<List<FunctionLines>> lines(String runId) {
        return blob(runId, LINES).map(blob -> ColumnReader.read(blob, LineCodec::readLines));
    }

    public static byte[] pack(List<FunctionLines> lines) {
        return ColumnWriter.blob(out -> LineCodec.writeLines(out, lines));
    }

    /** Does nothing if the run has changed or gone since they were read, or has them already. */
    public void putLines(String runId, int revision, byte[] packed) {
        if (jdbc.sql("select count(*) from run where id = ? and revision = ?")
                                .params(runId, revision)
                                .query(Long.class)
                                .single()
                        > 0
                && blob(runId, LINES).isEmpty()) {
            put(runId, Map.of(LINES, packed));
        }
    }

    public void putInlinedSites(String runId, Map<String, String> files) {
        if (!files.isEmpty()) {
            put(
                    runId,
                    Map.of(
                            ProfileCodec.INLINED_SITES,
                            ColumnWriter.blob(out -> LineCodec.writeInlinedSites(out, files))));
        }
    }

    Optional<byte[]> blob(String runId, String name) {
        return jdbc.sql("select data from run_section where run_id = ? and name = ?")
                .params(runId, name)
                .query((row, number) -> row.getBytes(1))
                .optional();
    }
}
