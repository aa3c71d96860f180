package dev.tripcount.review.verdict;

import dev.tripcount.run.Labels;
import dev.tripcount.storage.Ids;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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

    Set<Integer> of(String run) {
        Set<Integer> numbers = new HashSet<>();
        jdbc.sql("select project, ancestors, queued_behind from run where id = ?")
                .param(run)
                .query(Said.class)
                .optional()
                .ifPresent(said -> {
                    Labels.split(said.queuedBehind()).forEach(number -> numbers.add(Integer.valueOf(number)));
                    numbers.addAll(withAncestorIn("commit_id", said));
                    numbers.addAll(withAncestorIn("head_commit", said));
                });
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
