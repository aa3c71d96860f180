package db.migration;

import dev.tripcount.storage.Ids;
import dev.tripcount.storage.Sha256;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.flywaydb.core.api.migration.BaseJavaMigration;
import org.flywaydb.core.api.migration.Context;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** Turns each run's list of ancestors into a node of the commit graph, and the work that was queued into jobs. */
public final class V18__CommitsAndJobs extends BaseJavaMigration {
    private record Node(String id, List<String> ancestors) {}

    @Override
    public void migrate(Context context) {
        JdbcTemplate jdbc = new JdbcTemplate(new SingleConnectionDataSource(context.getConnection(), true));
        jdbc.setFetchSize(100);
        for (String project : jdbc.query("select name from project", (row, number) -> row.getString(1))) {
            addCommits(jdbc, project);
            markUnmeasured(jdbc, project);
            markUnannounced(jdbc, project);
        }
    }

    private static void addCommits(JdbcTemplate jdbc, String project) {
        Set<String> added = new HashSet<>();
        Map<String, Node> byCommit = new HashMap<>();
        jdbc.query(
                "select id, commit_id, ancestors from run where project = ? and ancestors <> '' order by committed_at, created_at",
                row -> {
                    String commit = row.getString(2);
                    Node node = new Node(
                            Sha256.of(project, commit, row.getString(3)).substring(0, 20),
                            Stream.of(row.getString(3).split(","))
                                    .map(String::intern)
                                    .toList());
                    if (added.add(node.id())) {
                        insert(jdbc, project, commit, node, byCommit);
                        byCommit.put(commit, node);
                    }
                    jdbc.update("update run set ancestry = ? where id = ?", node.id(), row.getString(1));
                },
                project);
    }

    private static void insert(
            JdbcTemplate jdbc, String project, @Nullable String commit, Node node, Map<String, Node> earlier) {
        List<String> ancestors = node.ancestors();
        int listed = 0;
        Node rest = null;
        while (rest == null && ++listed < ancestors.size()) {
            Node parent = earlier.get(ancestors.get(listed - 1));
            rest = parent != null
                            && Collections.indexOfSubList(
                                            parent.ancestors(), ancestors.subList(listed, ancestors.size()))
                                    == 0
                    ? parent
                    : null;
        }
        jdbc.update(
                "insert into git_commit (id, project, commit_id, ancestors, continued_by) values (?, ?, ?, ?, ?)",
                node.id(),
                project,
                commit,
                ancestors.size(),
                rest == null ? null : rest.id());
        jdbc.batchUpdate(
                "insert into commit_parent (child, ordinal, parent) values (?, ?, ?)",
                IntStream.range(0, listed)
                        .mapToObj(i -> new Object[] {node.id(), i, ancestors.get(i)})
                        .toList());
    }

    private static void markUnmeasured(JdbcTemplate jdbc, String project) {
        Set<String> seen = new HashSet<>(jdbc.query(
                "select track || '/' || commit_id from measurement where project = ? and not stale",
                (row, number) -> row.getString(1),
                project));
        jdbc.query(
                "select series, work, coalesce(commit_id, id), pull_request from run where project = ? and complete and not merged",
                row -> {
                    Integer pullRequest = row.getObject(4, Integer.class);
                    String subject = row.getString(1)
                            + (row.getObject(2) == null ? "/" : "+work/")
                            + (pullRequest == null ? row.getString(3) : Sha256.of(row.getString(3), pullRequest));
                    if (seen.add(subject)) {
                        mark(jdbc, project, "measure", subject, "", OffsetDateTime.now(ZoneOffset.UTC));
                    }
                },
                project);
    }

    /** A task's name for its instance begins with its project. */
    private static void markUnannounced(JdbcTemplate jdbc, String project) {
        OffsetDateTime now = OffsetDateTime.now(ZoneOffset.UTC);
        jdbc.query(
                "select commit_id from announcement where project = ? and due is not null",
                row -> {
                    mark(jdbc, project, "status", row.getString(1), "", now);
                },
                project);
        jdbc.query(
                "select distinct destination from delivery where project = ? and state = 'PENDING'",
                row -> {
                    mark(jdbc, project, "deliver", row.getString(1), "", now);
                },
                project);
        String tasks =
                "select task_instance, execution_time from scheduled_tasks where task_name = ? and position(? in task_instance) = 1";
        jdbc.query(
                tasks,
                row -> {
                    mark(
                            jdbc,
                            project,
                            "sweep",
                            "mute " + row.getString(1).substring(project.length() + 1),
                            "",
                            row.getObject(2, OffsetDateTime.class));
                },
                "mute-expiry",
                project + "/");
        // Which facts these were about is in serialised objects, so all that they can have changed is looked at.
        if (!jdbc.queryForList(tasks, "new-fact", project + "/").isEmpty()) {
            jdbc.query(
                    "select commit_id from announcement where project = ? union select coalesce(head_commit, commit_id) from run where project = ?"
                            + " and commit_id is not null and not merged and edited_files = ''"
                            + " and created_at > (select max(created_at) from run where project = ?) - interval '1' hour",
                    row -> {
                        mark(jdbc, project, "status", row.getString(1), "new", now);
                    },
                    project,
                    project,
                    project);
        }
    }

    private static void mark(
            JdbcTemplate jdbc, String project, String kind, String subject, String detail, OffsetDateTime dueAt) {
        jdbc.update(
                "insert into job (id, project, kind, subject, detail, due_at, failures) values (?, ?, ?, ?, ?, ?, 0)",
                Ids.next(),
                project,
                kind,
                subject,
                detail,
                dueAt);
    }
}
