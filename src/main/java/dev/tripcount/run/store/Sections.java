package dev.tripcount.run.store;

import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.lines.FunctionLines;
import dev.tripcount.profile.merge.Merge;
import dev.tripcount.profile.text.Words;
import dev.tripcount.storage.blob.Blob;
import dev.tripcount.storage.blob.BlobStore;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** The blobs of each run, by name. A shard's have its number and a slash in front. They go when their run does. */
@Repository
public class Sections {

    private static final String LINES = "lines";
    private static final String HEADER = "header";

    private final JdbcClient jdbc;
    private final BlobStore store;

    Sections(JdbcClient jdbc, BlobStore store) {
        this.jdbc = jdbc;
        this.store = store;
    }

    public void put(String runId, Map<String, Blob> blobs) {
        insert(runId, "", blobs);
    }

    /** Removes a run's own blobs, but not its shards'. */
    public void clear(String runId) {
        jdbc.sql("delete from run_section where run_id = ? and name not like '%/%'")
                .param(runId)
                .update();
    }

    public void putShard(String runId, int shard, Map<String, Blob> blobs) {
        jdbc.sql("delete from run_section where run_id = ? and name like ?")
                .params(runId, shard + "/%")
                .update();
        insert(runId, shard + "/", blobs);
    }

    private void insert(String runId, String prefix, Map<String, Blob> blobs) {
        blobs.forEach((name, blob) -> jdbc.sql(
                        "insert into run_section (run_id, name, " + Blob.COLUMNS + ") values (?, ?, ?, ?)")
                .params(runId, prefix + name, blob.data())
                .param(store.checked(blob).key())
                .update());
    }

    /** Empty if the run has been deleted. */
    public Optional<Profile> profile(String runId) {
        return decode(runId, "name not like '%/%' and name not in ('" + LINES + "', ?)", WeightIndex.SECTION);
    }

    /** A profile with only one of its sections, or with more. */
    public Optional<Profile> only(String runId, Section section) {
        return decode(runId, "name in ('header', ?)", Words.id(section));
    }

    /** A profile with only its functions and its tests, or with more. */
    public Optional<Profile> withTests(String runId) {
        return decode(runId, "name in ('header', 'functions', ?)", ProfileCodec.TESTS);
    }

    /** A run that still lacks shards has no blobs of its own. */
    private Optional<Profile> decode(String runId, String condition, String name) {
        return stored(runId, condition, name).or(() -> sumOfShards(runId, sum -> {}));
    }

    /**
     * Adds them in the order of their numbers. Empty if there are none.
     *
     * @param held is told of each sum on the way
     */
    public Optional<Profile> sumOfShards(String runId, Consumer<Profile> held) {
        List<Integer> numbers = jdbc.sql("select name from run_section where run_id = ? and name like ?")
                .params(runId, "%/" + HEADER)
                .query((row, number) -> Integer.valueOf(row.getString(1).split("/")[0]))
                .list();
        Profile sum = null;
        for (int number : new TreeSet<>(numbers)) {
            Profile shard = stored(runId, "name like ?", number + "/%").orElse(null);
            if (shard == null) {
                return Optional.empty();
            }
            sum = sum == null ? shard : Merge.of(sum, shard);
            held.accept(sum);
        }
        return Optional.ofNullable(sum);
    }

    private Optional<Profile> stored(String runId, String condition, String name) {
        Map<String, byte[]> blobs = read(runId, condition, name);
        return blobs.containsKey(HEADER) ? Optional.of(ProfileCodec.decode(blobs)) : Optional.empty();
    }

    private Map<String, byte[]> read(String runId, String condition, String name) {
        Map<String, Blob> blobs = new HashMap<>();
        jdbc.sql("select name, " + Blob.COLUMNS + " from run_section where run_id = ? and " + condition)
                .params(runId, name)
                .query(row -> {
                    blobs.put(row.getString(1).substring(row.getString(1).indexOf('/') + 1), Blob.of(row));
                });
        return store.getAll(blobs);
    }

    /** Empty until they have first been asked for. */
    public Optional<List<FunctionLines>> lines(String runId) {
        return blob(runId, LINES).map(blob -> ColumnReader.read(blob, LineCodec::readLines));
    }

    public Blob pack(List<FunctionLines> lines) {
        return store.put(ColumnWriter.blob(out -> LineCodec.writeLines(out, lines)));
    }

    /** Does nothing if the run has changed or gone since they were read, or has them already. */
    public void putLines(String runId, int revision, Blob packed) {
        if (jdbc.sql(
                                "select count(*) from run r where id = ? and revision = ? and not exists (select 1 from run_section where run_id = r.id and name = ?)")
                        .params(runId, revision, LINES)
                        .query(Long.class)
                        .single()
                > 0) {
            put(runId, Map.of(LINES, packed));
        }
    }

    public void putInlinedSites(String runId, Map<String, String> files) {
        if (!files.isEmpty()) {
            put(
                    runId,
                    Map.of(
                            ProfileCodec.INLINED_SITES,
                            store.put(ColumnWriter.blob(out -> LineCodec.writeInlinedSites(out, files)))));
        }
    }

    Optional<byte[]> blob(String runId, String name) {
        return Optional.ofNullable(read(runId, "name = ?", name).get(name));
    }
}
