package dev.tripcount.notify.delivery;

import com.github.kagkarlsson.scheduler.SchedulerClient;
import com.github.kagkarlsson.scheduler.task.TaskInstance;
import dev.tripcount.notify.delivery.Delivery.State;
import dev.tripcount.profile.text.Words;
import dev.tripcount.storage.Ids;
import dev.tripcount.storage.Locks;
import dev.tripcount.storage.TaskTable;
import dev.tripcount.storage.Writes;
import dev.tripcount.web.Problem;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/**
 * The queue of pending messages. In each lane exactly one message holds a ticket, which names the only task that may
 * send it; the write that settles that message gives the next one a ticket.
 */
@Repository
public class DeliveryQueue {
    static final String TABLE = "outbound_tasks";
    static final String TASK = "deliver";

    record Queued(
            String id, String project, String destination, String lane, long ordinal, String body, int attempts) {}

    private record Last(long ordinal, String digest) {}

    private static final String SELECT =
            "select id, project, destination, lane, ordinal, body, attempts from delivery where ";
    private static final String LANE = "destination = ? and lane = ?";

    private final JdbcClient jdbc;
    private final SchedulerClient tasks;
    private final DeliveryLog log;
    private final Writes writes;

    DeliveryQueue(JdbcClient jdbc, DataSource source, DeliveryLog log, Writes writes) {
        this.jdbc = jdbc;
        this.tasks = new TaskTable(source, TABLE).client();
        this.log = log;
        this.writes = writes;
    }

    /** Must be called within a write. */
    public void add(String project, String destination, Message message) {
        Optional<Last> last = jdbc.sql(
                        "select ordinal, digest from delivery where " + LANE + " order by ordinal desc limit 1")
                .params(destination, message.lane())
                .query(Last.class)
                .optional();
        if (last.filter(it -> it.digest().equals(message.digest())).isPresent()) {
            return;
        }
        log.prune(project);
        jdbc.sql("insert into delivery (id, project, destination, lane, ordinal, title, digest, body, state, attempts,"
                        + " created_at) values (?, ?, ?, ?, ?, ?, ?, ?, 'PENDING', 0, ?)")
                .params(
                        Ids.next(),
                        project,
                        destination,
                        message.lane(),
                        last.map(Last::ordinal).orElse(0L) + 1)
                .params(message.title(), message.digest(), message.body(), utc(Ids.now()))
                .update();
        advance(destination, message.lane());
    }

    /** Sends a message once more, or now if it is waiting for a retry. It still waits for its lane. */
    public void sendAgain(String project, String id) {
        writes.run(
                Locks.within(project, Locks.Topic.NOTIFICATIONS),
                () -> revive(jdbc.sql(SELECT + "project = ? and id = ?")
                        .params(project, id)
                        .query(Queued.class)
                        .optional()
                        .orElseThrow(() -> Problem.notFound("The project " + project + " has no delivery "
                                + Words.quoted(id) + ". Each is kept for " + DeliveryLog.KEPT.toDays() + " days."))));
    }

    /** Retries a destination's failed messages after its settings change. Must be called within a write. */
    public void resume(String destination) {
        jdbc.sql(
                        SELECT
                                + "destination = ? and error is not null and state in ('PENDING', 'FAILED') order by created_at desc")
                .param(destination)
                .query(Queued.class)
                .list()
                .forEach(this::revive);
    }

    private void revive(Queued message) {
        jdbc.sql("update delivery set paused_until = null where destination = ? and paused_until is not null")
                .param(message.destination())
                .update();
        jdbc.sql("update delivery set state = 'PENDING', attempts = 0 where id = ?")
                .param(message.id())
                .update();
        advance(message.destination(), message.lane()).ifPresent(holder -> schedule(holder, Instant.now()));
    }

    /** The message that a task may send; empty if its ticket has been withdrawn. */
    Optional<Queued> claim(TaskInstance<Void> task) {
        List<String> parts = List.of(task.getId().split("/"));
        return jdbc.sql(SELECT + "id = ? and ticket = ?")
                .params(parts)
                .query(Queued.class)
                .optional();
    }

    boolean isOvertaken(Queued message) {
        return jdbc.sql("select count(*) from delivery where " + LANE + " and ordinal > ?")
                        .params(message.destination(), message.lane(), message.ordinal())
                        .query(Long.class)
                        .single()
                > 0;
    }

    Optional<Instant> pausedUntil(String destination) {
        return jdbc.sql(
                        "select paused_until from delivery where destination = ? and paused_until > ? order by paused_until desc limit 1")
                .params(destination, utc(Instant.now()))
                .query((row, number) -> row.getObject(1, OffsetDateTime.class).toInstant())
                .optional();
    }

    void skip(Queued message) {
        writes.run(Locks.within(message.project(), Locks.Topic.NOTIFICATIONS), () -> settle(message, State.SUPERSEDED));
    }

    /** @param error null if it was delivered */
    void finish(Queued message, @Nullable String error) {
        writes.run(Locks.within(message.project(), Locks.Topic.NOTIFICATIONS), () -> {
            recordAttempt(message, error, null);
            settle(message, error == null ? State.DELIVERED : State.FAILED);
        });
    }

    void retry(Queued message, String error, Instant pausedUntil, Instant at) {
        writes.run(Locks.within(message.project(), Locks.Topic.NOTIFICATIONS), () -> {
            recordAttempt(message, error, pausedUntil);
            schedule(message.id(), at);
        });
    }

    private void recordAttempt(Queued message, @Nullable String error, @Nullable Instant pausedUntil) {
        jdbc.sql(
                        "update delivery set attempts = attempts + 1, attempted_at = ?, error = ?, paused_until = ? where id = ?")
                .param(utc(Ids.now()))
                .param(error)
                .param(pausedUntil == null ? null : utc(pausedUntil))
                .param(message.id())
                .update();
    }

    private void settle(Queued message, State state) {
        jdbc.sql("update delivery set state = ?, ticket = null where id = ?")
                .params(state.name(), message.id())
                .update();
        advance(message.destination(), message.lane());
    }

    /** Schedules a lane's first pending message, unless one already has a ticket: then returns that message's id. */
    private Optional<String> advance(String destination, String lane) {
        Optional<String> holder = first("ticket is not null", destination, lane);
        if (holder.isEmpty()) {
            first("state = 'PENDING'", destination, lane).ifPresent(id -> schedule(id, Instant.now()));
        }
        return holder;
    }

    private Optional<String> first(String condition, String destination, String lane) {
        return jdbc.sql("select id from delivery where " + LANE + " and " + condition + " order by ordinal limit 1")
                .params(destination, lane)
                .query(String.class)
                .optional();
    }

    private void schedule(String id, Instant at) {
        String ticket = Ids.next();
        jdbc.sql("update delivery set ticket = ? where id = ? and state = 'PENDING'")
                .params(ticket, id)
                .update();
        tasks.scheduleIfNotExists(new TaskInstance<>(TASK, id + "/" + ticket), at);
    }

    private static OffsetDateTime utc(Instant time) {
        return time.atOffset(ZoneOffset.UTC);
    }
}
