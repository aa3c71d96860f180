package dev.tripcount.run.store;

import dev.tripcount.format.columns.ProfileCodec;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.merge.Merge;
import dev.tripcount.profile.text.Words;
import dev.tripcount.storage.Sha256;
import dev.tripcount.storage.blob.Blob;
import dev.tripcount.storage.blob.BlobStore;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** The blobs of each run, by name. A shard's have its number and a slash in front. They go when their run does. */
@Repository
public class Sections {
    private static final String METRIC = "metric ";
    private static final String OWN = "";

    private final JdbcClient jdbc;
    private final BlobStore store;

    Sections(JdbcClient jdbc, BlobStore store) {
        this.jdbc = jdbc;
        this.store = store;
    }

    /** The name of the blob that has all of a metric that is not judged. */
    public static String ofMetric(String metric) {
        return METRIC + Sha256.of(metric).substring(0, 20);
    }

    /** Replaces a run's own blobs, but not its shards'. */
    public void put(String runId, Map<String, Blob> blobs) {
        jdbc.sql("delete from run_section where run_id = ? and name not like '%/%'")
                .param(runId)
                .update();
        insert(runId, OWN, blobs);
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
        return whole(runId, prefix -> decode(blobs(runId, prefix)));
    }

    /** A profile with only one of its sections. */
    public Optional<Profile> only(String runId, Section section) {
        return whole(runId, prefix -> decode(named(runId, prefix, ProfileCodec.HEADER, Words.id(section))));
    }

    /** A profile with only its functions and its tests. */
    public Optional<Profile> withTests(String runId) {
        return whole(
                runId,
                prefix -> decode(
                        named(runId, prefix, ProfileCodec.HEADER, Words.id(Section.FUNCTIONS), ProfileCodec.TESTS)));
    }

    public boolean hasTests(String runId) {
        return jdbc.sql("select count(*) > 0 from run_section where run_id = ? and name = ?")
                .params(runId, ProfileCodec.TESTS)
                .query(Boolean.class)
                .single();
    }

    /** A run in a metric that is not judged. Empty if the run, or one of its shards, does not have it. */
    public Optional<Profile> inMetric(String runId, String metric) {
        return whole(
                runId,
                prefix -> named(runId, prefix, ofMetric(metric)).values().stream()
                        .findFirst()
                        .flatMap(bundle -> Optional.of(blobs(runId, prefix))
                                .filter(first -> !first.isEmpty())
                                .flatMap(first -> decode(ProfileCodec.unbundle(bundle, first)))));
    }

    /** Only the judged metric of a run that has all its shards is stored as a sum. */
    private Optional<Profile> whole(String runId, Function<String, Optional<Profile>> read) {
        return read.apply(OWN).or(() -> sumOfShards(runId, read, sum -> {}));
    }

    /**
     * Adds them in the order of their numbers. Empty if there are none.
     *
     * @param held is told of each sum on the way
     */
    public Optional<Profile> sumOfShards(String runId, Consumer<Profile> held) {
        return sumOfShards(runId, prefix -> decode(blobs(runId, prefix)), held);
    }

    private Optional<Profile> sumOfShards(
            String runId, Function<String, Optional<Profile>> read, Consumer<Profile> held) {
        List<Integer> numbers = jdbc.sql("select name from run_section where run_id = ? and name like ?")
                .params(runId, "%/" + ProfileCodec.HEADER)
                .query((row, number) -> Integer.valueOf(row.getString(1).split("/")[0]))
                .list();
        Profile sum = null;
        for (int number : new TreeSet<>(numbers)) {
            Profile shard = read.apply(number + "/").orElse(null);
            if (shard == null) {
                return Optional.empty();
            }
            sum = sum == null ? shard : Merge.of(sum, shard);
            held.accept(sum);
        }
        return Optional.ofNullable(sum);
    }

    private static Optional<Profile> decode(Map<String, byte[]> blobs) {
        return blobs.containsKey(ProfileCodec.HEADER) ? Optional.of(ProfileCodec.decode(blobs)) : Optional.empty();
    }

    /** @param prefix a shard's number and a slash, or nothing for the run's own */
    public Map<String, byte[]> blobs(String runId, String prefix) {
        return read(
                runId,
                "name like ? and name not like ? and name not like ? and name <> ?",
                List.of(prefix + "%", prefix + "%/%", prefix + METRIC + "%", prefix + WeightIndex.SECTION));
    }

    private Map<String, byte[]> named(String runId, String prefix, String... names) {
        return read(
                runId,
                "name in (?" + ", ?".repeat(names.length - 1) + ")",
                Stream.of(names).map(prefix::concat).toList());
    }

    private Map<String, byte[]> read(String runId, String condition, List<String> values) {
        Map<String, Blob> blobs = new HashMap<>();
        jdbc.sql("select name, " + Blob.COLUMNS + " from run_section where run_id = ? and " + condition)
                .param(runId)
                .params(values)
                .query(row -> {
                    blobs.put(row.getString(1).substring(row.getString(1).indexOf('/') + 1), Blob.of(row));
                });
        return store.getAll(blobs);
    }

    Optional<byte[]> blob(String runId, String name) {
        return Optional.ofNullable(named(runId, OWN, name).get(name));
    }
}
