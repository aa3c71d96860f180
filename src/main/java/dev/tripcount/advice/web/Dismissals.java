package dev.tripcount.advice.web;

import dev.tripcount.profile.text.Words;
import dev.tripcount.project.Permissions;
import dev.tripcount.project.SignOffFields;
import dev.tripcount.storage.Ids;
import dev.tripcount.storage.Locks;
import dev.tripcount.storage.Writes;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Stores the advice that a project has dismissed. */
@Repository
class Dismissals {
    private static final int LONGEST_PLACE = 500;

    /** @param advice the item's id */
    record Dismissal(String advice, String kind, String place, String reason, String who, Instant createdAt) {}

    record DismissalRequest(
            @Nullable String advice,
            @Nullable String reason,
            @Nullable String who) {}

    private final JdbcClient jdbc;
    private final Permissions permissions;
    private final Writes writes;

    Dismissals(JdbcClient jdbc, Permissions permissions, Writes writes) {
        this.jdbc = jdbc;
        this.permissions = permissions;
        this.writes = writes;
    }

    /** Dismissing an item again replaces the reason. */
    Dismissal dismiss(String project, AdviceItem item, DismissalRequest request) {
        // PostgreSQL's text cannot hold a NUL.
        String place =
                Words.shortened(item.advice().place().title(), LONGEST_PLACE).replace('\0', '\uFFFD');
        Dismissal made = new Dismissal(
                item.id(),
                Words.id(item.advice().kind()),
                place,
                SignOffFields.reason(request.reason()),
                SignOffFields.who(permissions, request.who()),
                Ids.now());
        writes.run(Locks.within(project, Locks.Topic.SIGN_OFFS), () -> {
            delete(project, item.id());
            jdbc.sql(
                            "insert into dismissal (project, advice, kind, place, reason, who, created_at) values (?, ?, ?, ?, ?, ?, ?)")
                    .params(
                            project,
                            made.advice(),
                            made.kind(),
                            made.place(),
                            made.reason(),
                            made.who(),
                            made.createdAt().atOffset(ZoneOffset.UTC))
                    .update();
        });
        return made;
    }

    void undo(String project, String advice) {
        if (!advice.matches("\\p{XDigit}+")
                || writes.get(Locks.within(project, Locks.Topic.SIGN_OFFS), () -> delete(project, advice)) == 0) {
            throw SignOffFields.gone("dismissal", advice);
        }
    }

    private int delete(String project, String advice) {
        return jdbc.sql("delete from dismissal where project = ? and advice = ?")
                .params(project, advice)
                .update();
    }

    /** The newest first. */
    List<Dismissal> of(String project) {
        return jdbc.sql(
                        "select advice, kind, place, reason, who, created_at from dismissal where project = ? order by created_at desc")
                .param(project)
                .query(Dismissal.class)
                .list();
    }
}
