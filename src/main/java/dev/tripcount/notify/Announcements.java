package dev.tripcount.notify;

import dev.tripcount.notify.delivery.DeliveryLog;
import dev.tripcount.review.commit.CommitVerdict;
import dev.tripcount.rule.Verdict;
import dev.tripcount.storage.Ids;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** The commits whose verdicts are sent out. Methods that modify them must be called under the lock of notifications. */
@Repository
class Announcements {
    /** @param verdict the last one sent */
    record Announcement(@Nullable Verdict verdict, Instant announcedAt) {}

    private final JdbcClient jdbc;

    Announcements(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    Optional<Announcement> find(String project, String commit) {
        return jdbc.sql("select verdict, announced_at from announcement where project = ? and commit_id = ?")
                .params(project, commit)
                .query(Announcement.class)
                .optional();
    }

    List<String> all(String project) {
        return commits(project, "true");
    }

    /** Those whose verdict an acceptance or a mute could change. */
    List<String> withRises(String project) {
        return commits(project, "has_rises");
    }

    /** Those whose verdict a retirement could change. */
    List<String> lackingSeries(String project) {
        return commits(project, "lacks_series");
    }

    private List<String> commits(String project, String condition) {
        return jdbc.sql("select commit_id from announcement where project = ? and " + condition)
                .param(project)
                .query((row, number) -> row.getString(1))
                .list();
    }

    /** Records what was sent. */
    void told(String project, String commit, List<CommitVerdict> verdicts) {
        OffsetDateTime now = Ids.now().atOffset(ZoneOffset.UTC);
        if (find(project, commit).isEmpty()) {
            jdbc.sql("delete from announcement where project = ? and created_at < ?")
                    .params(project, now.minus(DeliveryLog.KEPT))
                    .update();
            jdbc.sql(
                            "insert into announcement (id, project, commit_id, has_rises, lacks_series, created_at, announced_at) values (?, ?, ?, false, false, ?, ?)")
                    .params(Ids.next(), project, commit, now, now)
                    .update();
        }
        jdbc.sql(
                        "update announcement set verdict = ?, has_rises = ?, lacks_series = ?, announced_at = ? where project = ? and commit_id = ?")
                .param(verdicts.isEmpty() ? null : verdicts.get(0).verdict().name())
                .param(verdicts.stream().anyMatch(it -> !it.findings().isEmpty() || it.hasMuted()))
                .param(verdicts.stream().anyMatch(it -> it.contents().lacksAny()))
                .params(now, project, commit)
                .update();
    }
}
