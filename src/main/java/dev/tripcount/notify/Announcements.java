package dev.tripcount.notify;

import com.github.kagkarlsson.scheduler.SchedulerClient;
import com.github.kagkarlsson.scheduler.task.TaskInstance;
import dev.tripcount.notify.delivery.DeliveryLog;
import dev.tripcount.review.Verdict;
import dev.tripcount.review.commit.CommitVerdict;
import dev.tripcount.storage.Ids;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/**
 * Tracks the commits whose verdicts are sent out, and which of them may have changed. A commit that is due has exactly
 * one task, so its verdicts are sent in order. Methods that modify them must be called within a write.
 */
@Repository
class Announcements {
    static final String TASK = "announce";

    /** @param verdict the last one sent */
    record Announcement(
            String id,
            String project,
            String commitId,
            @Nullable String due,
            @Nullable Verdict verdict,
            Instant announcedAt) {}

    private static final String SELECT =
            "select id, project, commit_id, due, verdict, announced_at from announcement where ";
    /** Gives an upload time to measure its own run, and related uploads time to arrive. */
    private static final Duration SETTLING = Duration.ofMillis(500);

    /** The delay between the commits of a sweep, so that a commit that someone is waiting for gets its turn. */
    private static final Duration SPACING = Duration.ofMillis(100);

    private final JdbcClient jdbc;
    private final SchedulerClient tasks;

    Announcements(JdbcClient jdbc, SchedulerClient tasks) {
        this.jdbc = jdbc;
        this.tasks = tasks;
    }

    /** Starts tracking a commit if it is new, and marks it due. */
    void add(String project, String commit) {
        if (find(project, commit).isEmpty()) {
            jdbc.sql("delete from announcement where project = ? and created_at < ? and due is null")
                    .params(project, Instant.now().minus(DeliveryLog.KEPT).atOffset(ZoneOffset.UTC))
                    .update();
            OffsetDateTime now = Ids.now().atOffset(ZoneOffset.UTC);
            jdbc.sql(
                            "insert into announcement (id, project, commit_id, has_rises, lacks_series, created_at, announced_at)"
                                    + " values (?, ?, ?, false, false, ?, ?)")
                    .params(Ids.next(), project, commit, now, now)
                    .update();
        }
        review(project, commit);
    }

    /** Marks a commit due only if it is already tracked: remeasuring old commits is no reason to notify. */
    void review(String project, String commit) {
        find(project, commit).ifPresent(found -> markDue(found, SETTLING));
    }

    void reviewWithRises(String project) {
        sweep(project, "has_rises");
    }

    void reviewIncomplete(String project) {
        sweep(project, "lacks_series");
    }

    /** Includes commits that are being processed right now, from data that was read before this write. */
    private void sweep(String project, String flag) {
        List<Announcement> newestFirst = jdbc.sql(
                        SELECT + "project = ? and (" + flag + " or due is not null) order by created_at desc")
                .param(project)
                .query(Announcement.class)
                .list();
        for (int i = 0; i < newestFirst.size(); i++) {
            markDue(newestFirst.get(i), SETTLING.plus(SPACING.multipliedBy(i)));
        }
    }

    private void markDue(Announcement announcement, Duration delay) {
        jdbc.sql("update announcement set due = ? where id = ?")
                .params(Ids.next(), announcement.id())
                .update();
        if (announcement.due() == null) {
            schedule(announcement, Instant.now().plus(delay));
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

    /** Records what was sent. The commit stays due if something has changed since it was read. */
    void told(Announcement read, List<CommitVerdict> verdicts) {
        jdbc.sql("update announcement set verdict = ?, has_rises = ?, lacks_series = ?, announced_at = ? where id = ?")
                .param(verdicts.isEmpty() ? null : verdicts.get(0).verdict().name())
                .param(verdicts.stream().anyMatch(it -> !it.findings().isEmpty() || it.hasMuted()))
                .param(verdicts.stream().anyMatch(it -> it.contents().lacksAny()))
                .params(Ids.now().atOffset(ZoneOffset.UTC), read.id())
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
