package dev.tripcount.commit;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tripcount.project.Projects;
import dev.tripcount.storage.Ids;
import dev.tripcount.storage.Locks;
import dev.tripcount.storage.Sha256;
import dev.tripcount.storage.Writes;
import dev.tripcount.web.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/**
 * What comes before each commit. A node lists its parents only as far as one that has a node with the same history, which
 * is nearly always the first. Nodes never change: uploads that disagree about a commit's history give it one node each.
 */
@Repository
public class CommitGraph {
    /** About 300 bytes each. */
    private static final int MOST_KEPT = 50_000;

    /**
     * @param ancestors how many its upload named
     * @param continuedBy the node of the last parent, whose ancestors come next
     */
    private record Node(
            int ancestors, List<String> parents, @Nullable String continuedBy) {}

    private final JdbcClient jdbc;
    private final JdbcTemplate batches;
    private final Projects projects;
    private final Writes writes;
    private final Cache<String, Node> nodes =
            Caffeine.newBuilder().maximumSize(MOST_KEPT).build();

    CommitGraph(JdbcClient jdbc, JdbcTemplate batches, Projects projects, Writes writes) {
        this.projects = projects;
        this.jdbc = jdbc;
        this.batches = batches;
        this.writes = writes;
    }

    /** The id of a commit's node; null if it names no ancestors, and so needs none. */
    public static @Nullable String node(String project, @Nullable String commit, List<String> ancestors) {
        return ancestors.isEmpty()
                ? null
                : Sha256.of(project, commit, String.join(",", ancestors)).substring(0, 20);
    }

    /**
     * Comes before the write that stores a run of the commit, so that its other workloads never wait for that. A node that
     * no run refers to does no harm.
     *
     * @param ancestors the newest first
     */
    public void add(String project, @Nullable String commit, List<String> ancestors) {
        String id = node(project, commit, ancestors);
        if (id == null || exists(id)) {
            return;
        }
        Node node = shortest(project, ancestors);
        writes.run(projects.locksToWrite(project, Locks.commit(project, id)), () -> {
            if (!exists(id)) {
                insert(id, projects.getOrCreate(project).name(), commit, node);
            }
        });
    }

    private void insert(String id, String project, @Nullable String commit, Node node) {
        jdbc.sql("insert into git_commit (id, project, commit_id, ancestors, continued_by) values (?, ?, ?, ?, ?)")
                .params(id, project)
                .param(commit)
                .param(node.ancestors())
                .param(node.continuedBy())
                .update();
        batches.batchUpdate(
                "insert into commit_parent (child, ordinal, parent) values (?, ?, ?)",
                IntStream.range(0, node.parents().size())
                        .mapToObj(i -> new Object[] {id, i, node.parents().get(i)})
                        .toList());
    }

    private boolean exists(String id) {
        return jdbc.sql("select count(*) from git_commit where id = ?")
                        .param(id)
                        .query(Long.class)
                        .single()
                > 0;
    }

    private Node shortest(String project, List<String> ancestors) {
        for (int listed = 1; listed < ancestors.size(); listed++) {
            List<String> rest = ancestors.subList(listed, ancestors.size());
            for (String id : jdbc.sql("select id from git_commit where project = ? and commit_id = ?")
                    .params(project, ancestors.get(listed - 1))
                    .query((row, number) -> row.getString(1))
                    .list()) {
                if (ancestors(id).limit(rest.size()).toList().equals(rest)) {
                    return new Node(ancestors.size(), ancestors.subList(0, listed), id);
                }
            }
        }
        return new Node(ancestors.size(), ancestors, null);
    }

    /** As the upload named them, the newest first. They are read only as far as they are taken. */
    public Stream<String> ancestors(@Nullable String node) {
        return node == null
                ? Stream.empty()
                : Stream.iterate(
                                get(node),
                                Objects::nonNull,
                                last -> last.continuedBy() == null ? null : get(last.continuedBy()))
                        .flatMap(each -> each.parents().stream())
                        .limit(get(node).ancestors());
    }

    /** Reads many nodes at once, ahead of their use. */
    public void prefetch(Stream<@Nullable String> ids) {
        var unused = nodes.getAll(ids.filter(Objects::nonNull).toList(), this::read);
    }

    private Node get(String id) {
        Node node = nodes.getAll(List.of(id), this::read).get(id);
        if (node == null) {
            nodes.invalidateAll();
            throw Problem.unavailable("The project was deleted while its commits were being read.");
        }
        return node;
    }

    private Map<String, Node> read(Set<? extends String> ids) {
        Map<String, Node> found = new HashMap<>();
        Ids.inBatches(
                List.copyOf(ids),
                batch -> jdbc.sql(
                                "select c.id, c.ancestors, c.continued_by, p.parent from " + Ids.TABLE
                                        + " left join git_commit c on c.id = ids.id left join commit_parent p on p.child = ids.id where c.ancestors is not null order by p.ordinal")
                        .param(batch)
                        .query((row, number) -> {
                            Node node = new Node(row.getInt(2), new ArrayList<>(1), row.getString(3));
                            return found.computeIfAbsent(row.getString(1), id -> node)
                                    .parents()
                                    .add(row.getString(4));
                        })
                        .list());
        return found;
    }

    /** The commits that name this one as an ancestor, or name one that does. */
    public Set<String> descendants(String project, String commit) {
        Set<String> found = new HashSet<>();
        List<String> parents = List.of(commit);
        while (!parents.isEmpty()) {
            parents = Ids.inBatches(
                            parents,
                            batch -> jdbc.sql(
                                            "select c.commit_id from " + Ids.TABLE
                                                    + " left join commit_parent p on p.parent = ids.id left join git_commit c on c.id = p.child where c.project = ? and c.commit_id is not null")
                                    .param(batch)
                                    .param(project)
                                    .query((row, number) -> row.getString(1))
                                    .list())
                    .stream()
                    .filter(found::add)
                    .toList();
        }
        return found;
    }
}
