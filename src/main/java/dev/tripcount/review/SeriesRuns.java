package dev.tripcount.review;

import static java.util.Objects.requireNonNull;

import dev.tripcount.run.Labels;
import dev.tripcount.run.Run;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Finds the runs that can be judged with a given one: whole, not merged, of its series, and with work if it has. */
@Repository
public class SeriesRuns {
    private static final String SELECT =
            "select id, commit_id, committed_at, created_at, work, total_weight, total_samples from run"
                    + " where series = :series and complete and not merged and (work is null) = :noWork";
    private static final String BY_TIME = "committed_at desc, created_at desc limit :most";
    /** For one series and branch. H2 takes rows in an index's order only if the order names all of its columns. */
    private static final String NEWEST_FIRST = " order by series, branch, " + BY_TIME;

    private final JdbcClient jdbc;

    SeriesRuns(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** The runs of its commit, on any branch, itself included: the newest upload first. */
    List<SeriesRun> repeats(Run run, int most) {
        String commit = run.labels().commit();
        return commit == null
                ? List.of(SeriesRun.of(run))
                : query(
                        run,
                        " and commit_id = :commit order by created_at desc limit :most",
                        Map.of("commit", commit, "most", most));
    }

    List<SeriesRun> ofCommits(Run run, String branch, List<String> commits) {
        return commits.isEmpty()
                ? List.of()
                : query(
                        run,
                        " and branch = :branch and commit_id in (:commits) order by created_at desc",
                        Map.of("branch", branch, "commits", commits));
    }

    /** The newest commit first, of those committed no later than one time and uploaded before another. */
    public List<SeriesRun> newest(Run run, String branch, Instant committedBy, Instant uploadedBefore, int most) {
        return inCommitOrder(query(
                run,
                " and branch = :branch and committed_at <= :committed and created_at < :uploaded" + NEWEST_FIRST,
                Map.of(
                        "branch",
                        branch,
                        "committed",
                        committedBy.atOffset(ZoneOffset.UTC),
                        "uploaded",
                        uploadedBefore.atOffset(ZoneOffset.UTC),
                        "most",
                        most)));
    }

    /** A rebase gives several commits one time. Among those, the one with more of the others behind it is the newer. */
    private List<SeriesRun> inCommitOrder(List<SeriesRun> newestFirst) {
        Map<String, Long> behind = new HashMap<>();
        newestFirst.stream()
                .collect(Collectors.groupingBy(SeriesRun::committedAt))
                .values()
                .forEach(tied -> {
                    Set<String> commits = tied.stream().map(SeriesRun::revision).collect(Collectors.toSet());
                    if (commits.size() > 1) {
                        ancestors(tied)
                                .forEach((id, ancestors) -> behind.put(
                                        id,
                                        ancestors.stream()
                                                .filter(commits::contains)
                                                .count()));
                    }
                });
        return newestFirst.stream()
                .sorted(Comparator.comparing(SeriesRun::committedAt)
                        .thenComparing(run -> behind.getOrDefault(run.id(), 0L))
                        .reversed())
                .toList();
    }

    /** Each run's ancestors, by its id. */
    Map<String, List<String>> ancestors(List<SeriesRun> runs) {
        Map<String, List<String>> ancestors = new HashMap<>();
        if (!runs.isEmpty()) {
            jdbc.sql("select id, ancestors from run where id in (:ids)")
                    .param("ids", runs.stream().map(SeriesRun::id).toList())
                    .query(row -> {
                        ancestors.put(row.getString(1), Labels.split(row.getString(2)));
                    });
        }
        return ancestors;
    }

    /** The id of the newest whole run of each of a project's series, the series with the newest first; main's if it has one. */
    public List<String> newestOfEachSeries(String project, String mainBranch, int most) {
        return jdbc
                .sql(
                        "select series from run where project = ? and complete and not merged group by series order by max(created_at) desc limit ?")
                .params(project, most)
                .query(String.class)
                .list()
                .stream()
                .flatMap(series -> newestOf(project, requireNonNull(series), mainBranch).stream())
                .toList();
    }

    public Optional<String> newestOf(String project, String series, String mainBranch) {
        String select = "select id from run where series = :series and project = :project and complete and not merged";
        Map<String, Object> values = Map.of("series", series, "project", project, "branch", mainBranch, "most", 1);
        return jdbc.sql(select + " and branch = :branch" + NEWEST_FIRST)
                .params(values)
                .query(String.class)
                .optional()
                .or(() -> jdbc.sql(select + " order by " + BY_TIME)
                        .params(values)
                        .query(String.class)
                        .optional());
    }

    private List<SeriesRun> query(Run like, String rest, Map<String, Object> values) {
        return jdbc.sql(SELECT + rest)
                .param("series", like.series())
                .param("noWork", like.labels().work() == null)
                .params(values)
                .query((row, number) -> new SeriesRun(
                        row.getString(1),
                        row.getString(2),
                        row.getObject(3, OffsetDateTime.class).toInstant(),
                        row.getObject(4, OffsetDateTime.class).toInstant(),
                        row.getObject(5, Double.class),
                        row.getLong(6),
                        row.getObject(7, Long.class)))
                .list();
    }
}
