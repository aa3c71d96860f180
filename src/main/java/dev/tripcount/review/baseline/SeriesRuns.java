package dev.tripcount.review.baseline;

import dev.tripcount.run.Ref;
import dev.tripcount.run.Run;
import dev.tripcount.storage.Ids;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Finds the runs that can be judged with a given one: whole, not merged, of its series, and with work if it has. */
@Repository
public class SeriesRuns {
    private static final String SELECT =
            "select r.id, commit_id, committed_at, created_at, work, total_weight, total_samples, branch, pull_request from ";
    private static final String BY_TIME = "committed_at desc, created_at desc limit :most";
    /** For one series and branch. H2 takes rows in an index's order only if the order names all of its columns. */
    private static final String NEWEST_FIRST = " order by series, branch, " + BY_TIME;

    private final JdbcClient jdbc;
    private final Lineages lineages;

    SeriesRuns(JdbcClient jdbc, Lineages lineages) {
        this.lineages = lineages;
        this.jdbc = jdbc;
    }

    /** Those of some runs that are still there, by id. */
    public Map<String, SeriesRun> withIds(List<String> ids) {
        return jdbc
                .sql(SELECT + Ids.TABLE + " left join run r on r.id = ids.id where r.revision is not null")
                .param(ids.toArray(String[]::new))
                .query(SeriesRuns::run)
                .list()
                .stream()
                .collect(Collectors.toMap(SeriesRun::id, run -> run));
    }

    /** The newest commit first. */
    public List<SeriesRun> newest(Run like, Ref ref, int most) {
        return inOrder(lineages.of(Track.of(like)).newest(ref, most));
    }

    /** A run, then the other runs of its commit. */
    public List<SeriesRun> repeatsOf(Run run) {
        SeriesRun own = SeriesRun.of(run);
        List<String> others = lineages.of(Track.of(run)).commit(own.revision()).stream()
                .flatMap(commit -> commit.runs().stream())
                .map(Upload::run)
                .filter(id -> !id.equals(run.id()))
                .toList();
        return Stream.concat(Stream.of(own), inOrder(others).stream()).toList();
    }

    private List<SeriesRun> inOrder(List<String> ids) {
        Map<String, SeriesRun> found = withIds(ids);
        return ids.stream().map(found::get).filter(Objects::nonNull).toList();
    }

    /** The id of a commit's last whole run on a branch. */
    public Optional<String> lastOf(Track track, String commit, String branch) {
        return jdbc.sql(
                        "select id from run where series = ? and commit_id = ? and branch = ? and pull_request is null and complete and not merged"
                                + " and (work is not null) = ? order by created_at desc limit 1")
                .params(track.series(), commit, branch, track.withWork())
                .query(String.class)
                .optional();
    }

    /** The id of a series' whole run with the latest commit time; main's if it has one. */
    public Optional<String> newestOf(String project, String series, String mainBranch) {
        String select = "select id from run where series = :series and project = :project and complete and not merged";
        Map<String, Object> values = Map.of("series", series, "project", project, "branch", mainBranch, "most", 1);
        return jdbc.sql(select + " and branch = :branch and pull_request is null" + NEWEST_FIRST)
                .params(values)
                .query(String.class)
                .optional()
                .or(() -> jdbc.sql(select + " order by " + BY_TIME)
                        .params(values)
                        .query(String.class)
                        .optional());
    }

    private static SeriesRun run(ResultSet row, int number) throws SQLException {
        return new SeriesRun(
                row.getString(1),
                row.getString(2),
                new Ref(row.getString(8), row.getObject(9, Integer.class)),
                row.getObject(3, OffsetDateTime.class).toInstant(),
                row.getObject(4, OffsetDateTime.class).toInstant(),
                row.getObject(5, Double.class),
                row.getLong(6),
                row.getObject(7, Long.class));
    }
}
