package dev.tripcount.project;

import dev.tripcount.storage.Ids;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import org.springframework.web.context.request.RequestContextHolder;

/** The record of who deleted what. */
@Repository
public class Deletions {

    public record Deletion(String project, String what, String who, Instant deletedAt) {}

    private final JdbcClient jdbc;
    private final Permissions permissions;

    Deletions(JdbcClient jdbc, Permissions permissions) {
        this.jdbc = jdbc;
        this.permissions = permissions;
    }

    /** Must be called within the write that deletes it. */
    public void record(String project, String what) {
        String who = permissions
                .caller()
                .orElse(RequestContextHolder.getRequestAttributes() == null ? "retention" : "anonymous");
        jdbc.sql("insert into deletion (id, project, what, who, deleted_at) values (?, ?, ?, ?, ?)")
                .params(Ids.next(), project, what, who, Ids.now().atOffset(ZoneOffset.UTC))
                .update();
    }

    /** The newest first. */
    List<Deletion> of(String project, int most) {
        return jdbc.sql(
                        "select project, what, who, deleted_at from deletion where project = ? order by deleted_at desc limit ?")
                .params(project, most)
                .query(Deletion.class)
                .list();
    }
}
