package dev.tripcount.review.verdict;

import dev.tripcount.run.Labels;
import dev.tripcount.run.Ref;
import dev.tripcount.storage.Ids;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/**
 * Finds the other pull requests whose changes a run contains: those ahead of it in a merge queue, or below it in a
 * stack.
 */
@Repository
class CarriedRequests {
    /** For each such pull request, the keys of its commits that the run may contain, the newest first. */
    record Carried(Map<Integer, List<String>> commits) {
        List<String> of(int pullRequest) {
            return commits.getOrDefault(pullRequest, List.of());
        }
    }

    private record Said(String project, String ancestors, String queuedBehind) {}

    private record Push(int pullRequest, String commit) {}

    private final JdbcClient jdbc;

    CarriedRequests(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /**
     * A lookup by run id, for one HTTP request. It caches results, which are the same for all of a commit's workloads.
     */
    Function<String, Carried> lookup(String mainBranch) {
        Map<String, Carried> byRun = new HashMap<>();
        Map<Said, Carried> byLabels = new HashMap<>();
        return run -> byRun.computeIfAbsent(
                run,
                id -> jdbc.sql("select project, ancestors, queued_behind from run where id = ?")
                        .param(id)
                        .query((row, number) -> new Said(row.getString(1), row.getString(2), row.getString(3)))
                        .optional()
                        .map(said -> byLabels.computeIfAbsent(said, unknown -> find(said, mainBranch)))
                        .orElse(new Carried(Map.of())));
    }

    private Carried find(Said run, String mainBranch) {
        Object ancestors = notOnMain(run, mainBranch).toArray(String[]::new);
        Object ahead = Labels.split(run.queuedBehind()).toArray(String[]::new);
        String select = "select r.pull_request, r.commit_id, r.committed_at from " + Ids.TABLE
                + " left join run r on r.project = ? and %s where r.pull_request is not null and r.commit_id is not null";
        return new Carried(jdbc
                .sql(select.formatted("r.commit_id = ids.id") + " union " + select.formatted("r.head_commit = ids.id")
                        + " union " + select.formatted("r.pull_request = cast(ids.id as integer)") + " order by 3 desc")
                .params(ancestors, run.project(), ancestors, run.project(), ahead, run.project())
                .query((row, number) -> new Push(row.getInt(1), row.getString(2)))
                .list()
                .stream()
                .distinct()
                .collect(Collectors.groupingBy(
                        Push::pullRequest,
                        Collectors.mapping(
                                push -> new Ref("", push.pullRequest()).commitKey(push.commit()),
                                Collectors.toList()))));
    }

    /** A merged pull request is an ancestor of all later ones, so its acceptances must no longer cover them. */
    private List<String> notOnMain(Said run, String mainBranch) {
        List<String> ancestors = Labels.split(run.ancestors());
        // The last two conditions are written so that H2 uses the index on the commit.
        Set<String> onMain = ancestors.stream()
                .flatMap(commit -> jdbc
                        .sql("select commit_id || ',' || ancestors from run where project = ? and commit_id = ?"
                                + " and branch || '' = ? and coalesce(pull_request, 0) = 0 limit 1")
                        .params(run.project(), commit, mainBranch)
                        .query(String.class)
                        .optional()
                        .stream())
                .limit(1)
                .flatMap(base -> Labels.split(base).stream())
                .collect(Collectors.toSet());
        return ancestors.stream().filter(commit -> !onMain.contains(commit)).toList();
    }
}
