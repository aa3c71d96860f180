package dev.tripcount.project;

import dev.tripcount.storage.Ids;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import org.springframework.web.context.request.RequestContextHolder;

/** The record of who deleted what. */
@Repository
public class Deletions {

    static final String WHOLE_PROJECT = "The project";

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

    boolean hasProjectSince(String project, Instant time) {
        return !jdbc.sql("select id from deletion where project = ? and what = ? and deleted_at > ?")
                .params(project, WHOLE_PROJECT, time.atOffset(ZoneOffset.UTC))
                .query()
                .listOfRows()
                .isEmpty();
    }

    /** The newest first. Only the admin sees those of an earlier project of the same name. */
    List<Deletion> of(String project, int most) {
        return jdbc.sql(
                        "select project, what, who, deleted_at from deletion where project = :project"
                                + " and (:admin or deleted_at >= (select created_at from project where name = :project)) order by deleted_at desc limit :most")
                .params(Map.of(
                        "project", project, "admin", permissions.allow(Permission.ADMINISTER, null), "most", most))
                .query(Deletion.class)
                .list();
    }
}
