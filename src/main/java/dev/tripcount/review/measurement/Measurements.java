package dev.tripcount.review.measurement;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tripcount.commit.Track;
import dev.tripcount.rule.Verdict;
import dev.tripcount.storage.Ids;
import dev.tripcount.storage.StoredJson;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Stores measurements, one for each commit of a track. Methods that modify them must be called within a write. */
@Repository
public class Measurements {
    private static final String COLUMNS = "m.commit_id, parent, on_main, committed_at, outcome, changes";
    private static final String ONE = " where track = ? and commit_id = ?";

    /** The cache's size in commits and rises, of at most a few KB each. */
    private static final int MOST_KEPT = 30_000;

    private record Stamped(String stamp, Map<String, Measurement> all) {
        int weight() {
            return all.values().stream()
                    .mapToInt(it -> 1
                            + it.changes().rises().size()
                            + it.changes().renames().size() / 10)
                    .sum();
        }
    }

    private final JdbcClient jdbc;
    private final Cache<Track, Stamped> lastRead = Caffeine.newBuilder()
            .maximumWeight(MOST_KEPT)
            .weigher((Track track, Stamped read) -> read.weight())
            .build();

    Measurements(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** A track's measurements by commit. */
    public Map<String, Measurement> of(Track track) {
        // Read the stamp first, so that the data cached under it is never older than the stamp.
        Optional<String> stamp = jdbc.sql("select stamp from measurement_stamp where track = ?")
                .param(track.id())
                .query((row, number) -> row.getString(1))
                .optional();
        Stamped known = lastRead.getIfPresent(track);
        if (known != null && stamp.equals(Optional.of(known.stamp()))) {
            return known.all();
        }
        Map<String, Measurement> all = read(track);
        stamp.ifPresent(it -> lastRead.put(track, new Stamped(it, all)));
        return all;
    }

    private void restamp(Track track) {
        jdbc.sql("delete from measurement_stamp where track = ?")
                .param(track.id())
                .update();
        jdbc.sql("insert into measurement_stamp (track, project, stamp) values (?, ?, ?)")
                .params(track.id(), track.project(), Ids.next())
                .update();
    }

    private Map<String, Measurement> read(Track track) {
        Map<String, Measurement> all = new HashMap<>();
        jdbc.sql("select " + COLUMNS + " from measurement m where track = ?")
                .param(track.id())
                .query(row -> {
                    all.put(row.getString(1), measurement(row));
                });
        return Collections.unmodifiableMap(all);
    }

    public Optional<Measurement> find(Track track, String commit) {
        return jdbc.sql("select " + COLUMNS + " from measurement m" + ONE)
                .params(track.id(), commit)
                .query((row, number) -> measurement(row))
                .optional();
    }

    public Optional<DetailedMeasurement> withDetails(Track track, String commit) {
        return jdbc.sql("select " + COLUMNS + ", document from measurement m join measurement_detail d"
                        + " on d.track = m.track and d.commit_id = m.commit_id where m.track = ? and m.commit_id = ?")
                .params(track.id(), commit)
                .query((row, number) -> new DetailedMeasurement(
                        measurement(row), StoredJson.read(row.getString(7), MeasurementDetails.class)))
                .optional();
    }

    /** The verdicts of those of the given commits in which nothing rose. No sign-off can change them. */
    public Map<String, Verdict> withoutRises(Track track, List<String> commits) {
        return Ids.inBatches(
                        commits,
                        batch -> jdbc.sql(
                                        "select m.commit_id, m.outcome from " + Ids.TABLE
                                                + " left join measurement m on m.track = ? and m.commit_id = ids.id where m.rises = 0")
                                .param(batch)
                                .param(track.id())
                                .query((row, number) -> Map.entry(row.getString(1), Verdict.valueOf(row.getString(2))))
                                .list())
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** The last commit on main that descends from this one, or this commit if none does. */
    public String tipAbove(Track track, String commit) {
        Set<String> seen = new HashSet<>();
        String tip = commit;
        while (seen.add(tip)) {
            tip = jdbc.sql(
                            "select commit_id from measurement where track = ? and parent = ? and on_main order by committed_at desc limit 1")
                    .params(track.id(), tip)
                    .query(String.class)
                    .optional()
                    .orElse(tip);
        }
        return tip;
    }

    /** Each commit's maximum baseline size, from the settings that it was measured with. */
    Map<String, Integer> baselineSizes(Track track) {
        Map<String, Integer> sizes = new HashMap<>();
        jdbc.sql("select commit_id, history_runs from measurement where track = ?")
                .param(track.id())
                .query(row -> {
                    sizes.put(row.getString(1), row.getInt(2));
                });
        return sizes;
    }

    void save(Track track, DetailedMeasurement measured) {
        Measurement measurement = measured.measurement();
        restamp(track);
        jdbc.sql("delete from measurement" + ONE)
                .params(track.id(), measurement.commit())
                .update();
        jdbc.sql("insert into measurement (track, commit_id, project, parent, on_main, committed_at, history_runs,"
                        + " outcome, rises, changes) values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")
                .params(track.id(), measurement.commit(), track.project())
                .param(measurement.parent())
                .params(
                        measurement.onMain(),
                        measurement.committedAt().atOffset(ZoneOffset.UTC),
                        measured.details().thresholds().historyRuns(),
                        measurement.outcome().name(),
                        measurement.changes().rises().size())
                .param(measurement.changes().isEmpty() ? null : StoredJson.write(measurement.changes()))
                .update();
        jdbc.sql("insert into measurement_detail (track, commit_id, document) values (?, ?, ?)")
                .params(track.id(), measurement.commit(), StoredJson.write(measured.details()))
                .update();
    }

    /** Removes a commit and links its children to its parent, so that they still inherit earlier rises. */
    void remove(Track track, String commit) {
        find(track, commit).ifPresent(gone -> {
            restamp(track);
            jdbc.sql("update measurement set parent = ? where track = ? and parent = ?")
                    .param(gone.parent())
                    .params(track.id(), commit)
                    .update();
            jdbc.sql("delete from measurement" + ONE).params(track.id(), commit).update();
        });
    }

    /** For a commit whose runs have expired. Changes on main are kept, since later verdicts depend on them. */
    void retire(Track track, String commit) {
        if (find(track, commit)
                .filter(it -> it.onMain() && !it.changes().isEmpty())
                .isPresent()) {
            jdbc.sql("delete from measurement_detail" + ONE)
                    .params(track.id(), commit)
                    .update();
        } else {
            remove(track, commit);
        }
    }

    private static Measurement measurement(ResultSet row) throws SQLException {
        String changes = row.getString(6);
        return new Measurement(
                row.getString(1),
                row.getString(2),
                row.getBoolean(3),
                row.getObject(4, OffsetDateTime.class).toInstant(),
                Verdict.valueOf(row.getString(5)),
                changes == null ? Changes.NONE : StoredJson.read(changes, Changes.class));
    }
}
