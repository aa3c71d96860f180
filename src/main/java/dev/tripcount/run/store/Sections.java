package dev.tripcount.run.store;

import dev.tripcount.profile.Profile;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** The blobs of each run, by name. They go when their run does. */
@Repository
public class Sections {
    private final JdbcClient jdbc;

    Sections(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public void put(String runId, Map<String, byte[]> blobs) {
        blobs.forEach((name, data) -> jdbc.sql("insert into run_section (run_id, name, data) values (?, ?, ?)")
                .params(runId, name, data)
                .update());
    }

    /** Empty if the run has been deleted. */
    public Optional<Profile> profile(String runId) {
        Map<String, byte[]> blobs = new HashMap<>();
        jdbc.sql("select name, data from run_section where run_id = ?")
                .param(runId)
                .query(row -> {
                    blobs.put(row.getString(1), row.getBytes(2));
                });
        return blobs.isEmpty() ? Optional.empty() : Optional.of(ProfileCodec.decode(blobs));
    }
}
