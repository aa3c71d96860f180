package dev.tripcount.run;

import dev.tripcount.commit.CommitRun;
import dev.tripcount.commit.CommitRuns;
import dev.tripcount.commit.Ref;
import dev.tripcount.commit.Series;
import dev.tripcount.commit.Track;
import dev.tripcount.storage.Ids;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Answers other features' questions about many runs, without reading a run's receipt or its parts. */
@Repository
public class RunIndex implements CommitRuns {
    private static final String SELECT =
            "select r.id, revision, coalesce(upload_id, r.id), project, series, workload, environment, metric, format,"
                    + " branch, pull_request, commit_id, head_commit, ancestry, queued_behind, committed_at, created_at, work, total_weight,"
                    + " total_samples, summed_runs, complete, merged or production, all_metrics, edited_files <> '' from ";

    private static final String IN_PROJECT = SELECT + "run r where project = ? and ";

    /** Written so that no index applies: H2 would choose that index, and read all of main's runs. */
    private static final String ON_MAIN = " and branch || '' = ? and coalesce(pull_request, 0) = 0";

    private static final String JUDGED = " and not (merged or production)";

    private static final int FIRST_PAGE = 16;

    private final JdbcClient jdbc;

    RunIndex(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    @Override
    public List<CommitRun> withIds(List<String> ids) {
        Map<String, CommitRun> found = joined("r.id = ids.id", ids).stream()
                .collect(Collectors.toMap(CommitRun::id, run -> run, (one, same) -> one));
        return ids.stream().map(found::get).filter(Objects::nonNull).toList();
    }

    @Override
    public Map<String, Integer> revisions(Track track) {
        Map<String, Integer> revisions = new HashMap<>();
        jdbc.sql("select id, revision from run where series = ? and complete = true" + JUDGED + " and work is "
                        + (track.withWork() ? "not null" : "null"))
                .param(track.series())
                .query(row -> {
                    revisions.put(row.getString(1), row.getInt(2));
                });
        return revisions;
    }

    @Override
    public Map<String, String> contents(List<String> ids) {
        return Ids.inBatches(
                        ids,
                        batch -> jdbc.sql(
                                        "select ids.id, (select string_agg(sha256, ',' order by sha256) from run_part where run_id = ids.id) from "
                                                + Ids.TABLE)
                                .param(batch)
                                .query((row, number) -> Map.entry(row.getString(1), String.valueOf(row.getString(2))))
                                .list())
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    @Override
    public List<CommitRun> ofCommits(String project, List<String> commits) {
        return Stream.of("commit_id", "head_commit")
                .flatMap(column -> joined("r.project = ? and r." + column + " = ids.id", commits, project).stream())
                .filter(run -> !run.apart())
                .distinct()
                .toList();
    }

    @Override
    public List<String> commitsStartingWith(String project, String start, int most) {
        return Stream.of("commit_id", "head_commit")
                .flatMap(column -> jdbc
                        .sql("select distinct " + column + " from run where project = ? and " + column
                                + " like ? and edited_files = '' limit " + most)
                        .params(project, start + "%")
                        .query((row, number) -> row.getString(1))
                        .list()
                        .stream())
                .distinct()
                .sorted()
                .limit(most)
                .toList();
    }

    @Override
    public Optional<CommitRun> newestOnBranch(String project, String branch) {
        return query(
                        IN_PROJECT + "branch = ? and commit_id is not null" + JUDGED
                                + " and edited_files = '' order by committed_at desc, created_at desc limit 1",
                        project,
                        branch)
                .stream()
                .findFirst();
    }

    /** The ids of the uploads from production, the newest first. */
    public List<String> fromProduction(String project, int most) {
        return newestIds("project = ? and production = true and upload_id is null", most, project);
    }

    /** The ids of the judged runs in a unit, the newest first. */
    public List<String> countedIn(String project, String unit, int most) {
        return newestIds("project = ? and unit = ? and complete" + JUDGED, most, project, unit);
    }

    private List<String> newestIds(String condition, int most, Object... values) {
        return jdbc.sql("select id from run where " + condition + " order by created_at desc limit " + most)
                .params(values)
                .query((row, number) -> row.getString(1))
                .list();
    }

    @Override
    public List<CommitRun> ofPullRequest(String project, int number) {
        return query(
                IN_PROJECT + "pull_request = ? and commit_id is not null order by committed_at desc, created_at desc",
                project,
                number);
    }

    @Override
    public Stream<CommitRun> newestFirst(String project) {
        return inPages("", project, utc(Ids.END_OF_TIME));
    }

    @Override
    public Stream<CommitRun> newestOnMain(String project, String mainBranch, Instant before) {
        return inPages(ON_MAIN, project, utc(before), mainBranch);
    }

    /** H2 reads rows in an index's order only if the order names all of the index's columns. */
    private Stream<CommitRun> inPages(String condition, Object... values) {
        record Page(int offset, int size, List<CommitRun> runs) {}
        BiFunction<Integer, Integer, Page> read = (offset, size) -> new Page(
                offset,
                size,
                query(
                        IN_PROJECT + "committed_at < ? and commit_id is not null" + JUDGED
                                + condition + " order by project, committed_at desc limit " + size + " offset "
                                + offset,
                        values));
        return Stream.iterate(
                        read.apply(0, FIRST_PAGE),
                        Objects::nonNull,
                        last -> last.runs().size() < last.size()
                                ? null
                                : read.apply(last.offset() + last.size(), 4 * last.size()))
                .flatMap(page -> page.runs().stream());
    }

    /** The rows of some uploads' further metrics. */
    public List<CommitRun> furtherMetrics(String project, List<String> uploads) {
        return joined("r.project = ? and r.upload_id = ids.id", uploads, project);
    }

    public List<CommitRun> committedSince(String project, Instant time) {
        return query(IN_PROJECT + "committed_at >= ?", project, utc(time));
    }

    public List<CommitRun> uploadedBetween(String project, Instant from, Instant until) {
        return query(IN_PROJECT + "created_at >= ? and created_at < ?", project, utc(from), utc(until));
    }

    public List<Track> tracks(String project) {
        return jdbc.sql("select distinct series, work is not null from run where project = ? and complete" + JUDGED)
                .param(project)
                .query((row, number) -> new Track(project, row.getString(1), row.getBoolean(2)))
                .list();
    }

    /**
     * The series that have a comparable run, the most recently uploaded first, and those of uploads' further metrics last.
     *
     * @param labels the values that they must have, by column
     */
    public List<String> series(String project, Map<String, String> labels) {
        return jdbc.sql(
                        "select series from run where project = :project and complete" + JUDGED
                                + labels.keySet().stream()
                                        .map(column -> " and " + column + " = :" + column)
                                        .collect(Collectors.joining())
                                + " group by series order by max(case when upload_id is null then created_at end) desc nulls last, max(created_at) desc")
                .param("project", project)
                .params(labels)
                .query((row, number) -> row.getString(1))
                .list();
    }

    /** A series' comparable run with the latest commit time; main's if it has one. */
    public Optional<CommitRun> newestOf(String project, String series, String mainBranch) {
        String whole = IN_PROJECT + "series = ? and complete" + JUDGED;
        String byTime = "committed_at desc, created_at desc limit 1";
        return query(
                        whole + " and branch = ? and pull_request is null order by series, branch, " + byTime,
                        project,
                        series,
                        mainBranch)
                .stream()
                .findFirst()
                .or(() -> query(whole + " order by " + byTime, project, series).stream()
                        .findFirst());
    }

    public Optional<Series> series(String project, String id) {
        return query(IN_PROJECT + "series = ? limit 1", project, id).stream()
                .map(CommitRun::series)
                .findFirst();
    }

    private List<CommitRun> joined(String condition, List<String> ids, Object... values) {
        return Ids.inBatches(
                ids,
                batch -> jdbc.sql(SELECT + Ids.TABLE + " left join run r on " + condition
                                + " where r.revision is not null")
                        .param(batch)
                        .params(values)
                        .query(RunIndex::run)
                        .list());
    }

    private List<CommitRun> query(String sql, Object... values) {
        return jdbc.sql(sql).params(values).query(RunIndex::run).list();
    }

    private static OffsetDateTime utc(Instant time) {
        return time.atOffset(ZoneOffset.UTC);
    }

    private static CommitRun run(ResultSet row, int number) throws SQLException {
        Double work = row.getObject(18, Double.class);
        return new CommitRun(
                row.getString(1),
                row.getInt(2),
                row.getString(3),
                new Track(row.getString(4), row.getString(5), work != null),
                new Series(row.getString(5), row.getString(6), row.getString(7), row.getString(8), row.getString(9)),
                new Ref(row.getString(10), row.getObject(11, Integer.class)),
                row.getString(12),
                row.getString(13),
                row.getString(14),
                Labels.numbers(row.getString(15)),
                row.getObject(16, OffsetDateTime.class).toInstant(),
                row.getObject(17, OffsetDateTime.class).toInstant(),
                work,
                row.getLong(19),
                row.getObject(20, Long.class),
                row.getInt(21),
                row.getBoolean(22),
                row.getBoolean(23),
                row.getBoolean(24),
                row.getBoolean(25));
    }
}
