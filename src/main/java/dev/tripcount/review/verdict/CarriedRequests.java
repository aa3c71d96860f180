package dev.tripcount.review.verdict;

import dev.tripcount.run.Labels;
import dev.tripcount.storage.Ids;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Finds the pull requests whose changes a run holds beside its own: those ahead of it in a queue, or under it in a stack. */
@Repository
class CarriedRequests {
    private record Said(String project, String ancestors, String queuedBehind) {}

    private final JdbcClient jdbc;

    CarriedRequests(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** By run, for one request. It remembers its answers, which are the same for all of a commit's workloads. */
    Function<String, Set<Integer>> lookup() {
        Map<String, Set<Integer>> byRun = new HashMap<>();
        Map<Said, Set<Integer>> byLabels = new HashMap<>();
        return run -> byRun.computeIfAbsent(
                run,
                id -> jdbc.sql("select project, ancestors, queued_behind from run where id = ?")
                        .param(id)
                        .query((row, number) -> new Said(row.getString(1), row.getString(2), row.getString(3)))
                        .optional()
                        .map(said -> byLabels.computeIfAbsent(said, this::find))
                        .orElse(Set.of()));
    }

    private Set<Integer> find(Said said) {
        Set<Integer> numbers = new HashSet<>(withAncestorIn("commit_id", said));
        numbers.addAll(withAncestorIn("head_commit", said));
        Labels.split(said.queuedBehind()).forEach(number -> numbers.add(Integer.valueOf(number)));
        return numbers;
    }

    private List<Integer> withAncestorIn(String column, Said run) {
        return jdbc.sql("select distinct r.pull_request from " + Ids.TABLE + " left join run r on r.project = ? and r."
                        + column + " = ids.id where r.pull_request is not null")
                .param(Labels.split(run.ancestors()).toArray(String[]::new))
                .param(run.project())
                .query((row, number) -> row.getInt(1))
                .list();
    }
}
