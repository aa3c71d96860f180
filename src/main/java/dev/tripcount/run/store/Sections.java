package dev.tripcount.run.store;

import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.Words;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** The blobs of each run, by name. A shard's have its number and a slash in front. They go when their run does. */
@Repository
public class Sections {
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
        return decode("name not like '%/%' and name <> ?", runId, WeightIndex.SECTION);
    }

    public Profile shard(String runId, int shard) {
        return decode("name like ?", runId, shard + "/%").orElseThrow();
    }

    /** A profile with only one of its sections. */
    public Optional<Profile> only(String runId, Section section) {
        return decode("name in ('header', ?)", runId, Words.id(section));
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

    Optional<byte[]> blob(String runId, String name) {
        return jdbc.sql("select data from run_section where run_id = ? and name = ?")
                .params(runId, name)
                .query((row, number) -> row.getBytes(1))
                .optional();
    }
}
