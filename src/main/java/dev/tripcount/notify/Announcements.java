package dev.tripcount.notify;

import com.github.kagkarlsson.scheduler.SchedulerClient;
import com.github.kagkarlsson.scheduler.task.TaskInstance;
import dev.tripcount.notify.delivery.DeliveryLog;
import dev.tripcount.review.Verdict;
import dev.tripcount.storage.Ids;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/**
 * The commits whose verdicts are told, and which of them may have changed. One that is due has exactly one task, so its
 * verdicts are told in order. What changes them must be called within a write.
 */
@Repository
class Announcements {
    static final String TASK = "announce";

    /** @param verdict as it was last told */
    record Announcement(
            String id,
            String project,
            String commitId,
            @Nullable String due,
            @Nullable Verdict verdict,
            Instant announcedAt) {}

    private static final String SELECT =
            "select id, project, commit_id, due, verdict, announced_at from announcement where ";
    /** Time for an upload to measure its own run, and for those that come with it. */
    private static final Duration SETTLING = Duration.ofMillis(500);

    private static final int MOST_CONTESTED = 200;

    private final JdbcClient jdbc;
    private final SchedulerClient tasks;

    Announcements(JdbcClient jdbc, SchedulerClient tasks) {
        this.jdbc = jdbc;
        this.tasks = tasks;
    }

    /** Makes a commit one of those that are told, and due. */
    void add(String project, String commit) {
        if (find(project, commit).isEmpty()) {
            jdbc.sql("delete from announcement where project = ? and announced_at < ? and due is null")
                    .params(project, Instant.now().minus(DeliveryLog.KEPT).atOffset(ZoneOffset.UTC))
                    .update();
            jdbc.sql(
                            "insert into announcement (id, project, commit_id, contested, announced_at) values (?, ?, ?, false, ?)")
                    .params(Ids.next(), project, commit, Ids.now().atOffset(ZoneOffset.UTC))
                    .update();
        }
        review(project, commit);
    }

    /** Only if it has been told before: measuring old commits again is no reason to tell of them. */
    void review(String project, String commit) {
        find(project, commit).ifPresent(this::markDue);
    }

    /** One that is being worked out just now may turn out contested, by facts that were read before this write. */
    void reviewContested(String project) {
        jdbc.sql(SELECT + "project = ? and (contested or due is not null) order by announced_at desc limit ?")
                .params(project, MOST_CONTESTED)
                .query(Announcement.class)
                .list()
                .forEach(this::markDue);
    }

    private void markDue(Announcement announcement) {
        jdbc.sql("update announcement set due = ? where id = ?")
                .params(Ids.next(), announcement.id())
                .update();
        if (announcement.due() == null) {
            schedule(announcement, Instant.now().plus(SETTLING));
        }
    }

    private Optional<Announcement> find(String project, String commit) {
        return jdbc.sql(SELECT + "project = ? and commit_id = ?")
                .params(project, commit)
                .query(Announcement.class)
                .optional();
    }

    Optional<Announcement> due(TaskInstance<Void> task) {
        return jdbc.sql(SELECT + "id = ? and due is not null")
                .param(task.getId().split("/", 2)[0])
                .query(Announcement.class)
                .optional();
    }

    void schedule(Announcement announcement, Instant at) {
        tasks.scheduleIfNotExists(new TaskInstance<>(TASK, announcement.id() + "/" + Ids.next()), at);
    }

    /** It stays due if a fact has changed since it was read. */
    void told(Announcement read, @Nullable Verdict verdict, boolean contested) {
        jdbc.sql("update announcement set verdict = ?, contested = ?, announced_at = ? where id = ?")
                .param(verdict == null ? null : verdict.name())
                .params(contested, Ids.now().atOffset(ZoneOffset.UTC), read.id())
                .update();
        int settled = jdbc.sql("update announcement set due = null where id = ? and due = ?")
                .param(read.id())
                .param(read.due())
                .update();
        if (settled == 0) {
            schedule(read, Instant.now());
        }
    }
}
