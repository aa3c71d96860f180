package dev.tripcount.source;

import dev.tripcount.run.Run;
import dev.tripcount.storage.Ids;
import dev.tripcount.storage.StoredJson;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Maps commits and runs to their source trees. Methods that modify them must be called within a write. */
@Repository
class SourceTrees {
    private static final String OWNED = " from source_tree where project = ? and commit_id = ? and run_id = ?";

    private final JdbcClient jdbc;

    SourceTrees(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    void put(SourceOwner owner, String root, SourceReceipt receipt) {
        remove(owner);
        jdbc.sql(
                        "insert into source_tree (project, commit_id, run_id, root, receipt, created_at) values (?, ?, ?, ?, ?, ?)")
                .params(
                        owner.project(),
                        owner.commit(),
                        owner.run(),
                        root,
                        StoredJson.write(receipt),
                        Ids.now().atOffset(ZoneOffset.UTC))
                .update();
    }

    /** @return whether the owner had a tree */
    boolean remove(SourceOwner owner) {
        return jdbc.sql("delete" + OWNED)
                        .params(owner.project(), owner.commit(), owner.run())
                        .update()
                > 0;
    }

    boolean has(SourceOwner owner) {
        return column("root", owner).isPresent();
    }

    Optional<String> root(SourceOwner owner) {
        return column("root", owner);
    }

    Optional<String> root(Run run) {
        return column("root", run);
    }

    Optional<SourceReceipt> receipt(Run run) {
        return column("receipt", run).map(json -> StoredJson.read(json, SourceReceipt.class));
    }

    /** A run's own sources take precedence over its commit's. */
    private Optional<String> column(String name, Run run) {
        return column(name, SourceOwner.ofRun(run))
                .or(() -> Optional.ofNullable(run.labels().commit())
                        .flatMap(commit -> column(name, SourceOwner.ofCommit(run.project(), commit))));
    }

    private Optional<String> column(String name, SourceOwner owner) {
        return jdbc.sql("select " + name + OWNED)
                .params(owner.project(), owner.commit(), owner.run())
                .query(String.class)
                .optional();
    }

    List<String> roots(String project) {
        return jdbc.sql("select distinct root from source_tree where project = ?")
                .param(project)
                .query((row, number) -> row.getString(1))
                .list();
    }

    /** The commits whose trees were uploaded before a time. */
    List<String> commitsBefore(String project, Instant time) {
        return jdbc.sql("select commit_id from source_tree where project = ? and run_id = '' and created_at < ?")
                .params(project, time.atOffset(ZoneOffset.UTC))
                .query((row, number) -> row.getString(1))
                .list();
    }
}
