package dev.tripcount.review.commit;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.run.Labels;
import dev.tripcount.run.Ref;
import dev.tripcount.run.Run;
import dev.tripcount.storage.Ids;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Finds a project's runs by their commits, across all its series. Merged runs belong to no commit. */
@Repository
public class CommitRuns {
    private static final String SELECT =
            "select id, series, workload, environment, metric, format, branch, pull_request,"
                    + " commit_id, head_commit, committed_at, created_at, work, all_metrics, coalesce(upload_id, id) from run where project = :project and not merged";
    /** Written so that no index applies: H2 would choose that index, and read all of main's runs. */
    private static final String ON_MAIN = " and branch || '' = :main and coalesce(pull_request, 0) = 0 and not merged";
    /** H2 reads rows in index order only if the ORDER BY names all of the index's columns. */
    private static final String NEWEST_FIRST = " order by project, committed_at desc";

    /** A run without committed_at has the time of its upload, which may be after its descendants'. */
    private static final Duration CLOCK_SLACK = Duration.ofHours(2);

    private static final int PAGE = 200;
    private static final int MOST_SCANNED = 5_000;

    private final JdbcClient jdbc;

    CommitRuns(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** The runs that profiled a commit, or a merge of it into its pull request's base. */
    List<CommitRun> of(String project, String commit) {
        return jdbc.sql(SELECT + " and commit_id = :commit union " + SELECT + " and head_commit = :commit")
                .param("project", project)
                .param("commit", commit)
                .query(CommitRuns::run)
                .list();
    }

    /** The nearest of a run's ancestors that has a run on main; failing that, main's last commit before a time. */
    Optional<String> base(String project, CommitRun run, Instant committedAt, String mainBranch) {
        List<String> ancestors = Labels.split(jdbc.sql("select ancestors from run where id = ?")
                .param(run.id())
                .query(String.class)
                .optional()
                .orElse(""));
        // Query in growing batches: the base is nearly always among the first few ancestors.
        for (int from = 0, to = 2; from < ancestors.size(); from = to, to *= 10) {
            List<String> some = ancestors.subList(from, Math.min(to, ancestors.size()));
            Set<String> found = onMain(project, some, mainBranch);
            Optional<String> nearest = some.stream()
                    .filter(commit -> found.contains(commit) && !commit.equals(run.commit()))
                    .findFirst();
            if (nearest.isPresent()) {
                return nearest;
            }
        }
        return jdbc.sql("select commit_id from run where project = :project and committed_at < :time"
                        + " and commit_id <> :commit and position(',' || :commit || ',' in ',' || ancestors || ',') = 0"
                        + ON_MAIN + NEWEST_FIRST + " limit 1")
                .param("project", project)
                .param("time", committedAt.atOffset(ZoneOffset.UTC))
                .param("commit", run.commit())
                .param("main", mainBranch)
                .query(String.class)
                .optional();
    }

    private Set<String> onMain(String project, List<String> commits, String mainBranch) {
        return new HashSet<>(jdbc.sql("select ids.id from " + Ids.TABLE + " where exists (select 1 from run"
                        + " where project = ? and commit_id = ids.id" + ON_MAIN.replace(":main", "?") + ")")
                .param(commits.toArray(String[]::new))
                .params(project, mainBranch)
                .query((row, number) -> row.getString(1))
                .list());
    }

    /** Main's run with the latest commit time. */
    Optional<CommitRun> latestOnMain(String project, String mainBranch) {
        return jdbc.sql(SELECT + " and commit_id is not null" + ON_MAIN + NEWEST_FIRST + " limit 1")
                .param("project", project)
                .param("main", mainBranch)
                .query(CommitRuns::run)
                .optional();
    }

    public List<String> allOf(String project, int pullRequest) {
        return jdbc.sql(
                        "select distinct coalesce(head_commit, commit_id) from run where project = ? and pull_request = ?"
                                + " and commit_id is not null")
                .params(project, pullRequest)
                .query((row, number) -> row.getString(1))
                .list();
    }

    /** The last commit that was pushed to a pull request, or queued for it. */
    public Optional<String> latestOf(String project, int pullRequest) {
        return jdbc.sql("select coalesce(head_commit, commit_id) from run where project = ? and pull_request = ?"
                        + " and commit_id is not null order by committed_at desc, created_at desc limit 1")
                .params(project, pullRequest)
                .query(String.class)
                .optional();
    }

    /** The first commits that descend from a run's, or that are newer and so may have it as their base. */
    public List<String> after(Run run, String mainBranch) {
        return jdbc.sql(
                        "select coalesce(head_commit, commit_id) from run where project = :project and committed_at >= :time"
                                + " and commit_id <> :commit and (position(:commit in ancestors) > 0 or (:onMain and committed_at >= :own))"
                                + " group by head_commit, commit_id order by min(committed_at) limit :most")
                .param("project", run.project())
                .param("time", run.labels().committedAt().minus(CLOCK_SLACK).atOffset(ZoneOffset.UTC))
                .param("onMain", run.labels().ref().isMain(mainBranch))
                .param("own", run.labels().committedAt().atOffset(ZoneOffset.UTC))
                .param("commit", requireNonNullElse(run.labels().commit(), run.id()))
                .param("most", PAGE)
                .query((row, number) -> row.getString(1))
                .list();
    }

    /** The newest commits first, with only the last commit of each pull request. */
    List<String> recent(String project, int most) {
        Set<String> commits = new LinkedHashSet<>();
        Set<Integer> requests = new HashSet<>();
        for (int offset = 0; commits.size() < most && offset < MOST_SCANNED; offset += PAGE) {
            List<CommitRun> page = jdbc.sql(SELECT + " and commit_id is not null and edited_files = ''" + NEWEST_FIRST
                            + " limit :most offset :offset")
                    .param("project", project)
                    .param("most", PAGE)
                    .param("offset", offset)
                    .query(CommitRuns::run)
                    .list();
            for (CommitRun run : page) {
                Integer request = run.ref().pullRequest();
                if (request == null || requests.add(request)) {
                    commits.add(run.reviewedCommit());
                }
            }
            if (page.size() < PAGE) {
                break;
            }
        }
        return commits.stream().limit(most).toList();
    }

    private static CommitRun run(ResultSet row, int number) throws SQLException {
        return new CommitRun(
                row.getString(1),
                new Series(row.getString(2), row.getString(3), row.getString(4), row.getString(5), row.getString(6)),
                row.getObject(13) != null,
                new Ref(row.getString(7), row.getObject(8, Integer.class)),
                row.getString(9),
                row.getString(10),
                row.getObject(11, OffsetDateTime.class).toInstant(),
                row.getObject(12, OffsetDateTime.class).toInstant(),
                row.getBoolean(14),
                row.getString(15));
    }
}
