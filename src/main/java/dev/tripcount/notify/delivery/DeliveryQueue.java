package dev.tripcount.notify.delivery;

import dev.tripcount.notify.delivery.Delivery.State;
import dev.tripcount.profile.text.Words;
import dev.tripcount.storage.Ids;
import dev.tripcount.storage.Locks;
import dev.tripcount.storage.Writes;
import dev.tripcount.storage.job.Job;
import dev.tripcount.storage.job.Jobs;
import dev.tripcount.web.Problem;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** The outbox. The messages of one lane go in order, so one that is being retried holds up those after it. */
@Repository
public class DeliveryQueue {
    static final String KIND = "deliver";

    record Queued(
            String id,
            String project,
            String destination,
            String lane,
            long ordinal,
            String body,
            int attempts,
            Instant dueAt) {}

    private record Last(long ordinal, String digest) {}

    private static final String SELECT =
            "select id, project, destination, lane, ordinal, body, attempts, due_at from delivery where ";
    private static final String LANE = "destination = ? and lane = ?";

    private final JdbcClient jdbc;
    private final Jobs jobs;
    private final DeliveryLog log;
    private final Writes writes;

    DeliveryQueue(JdbcClient jdbc, Jobs jobs, DeliveryLog log, Writes writes) {
        this.jdbc = jdbc;
        this.jobs = jobs;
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
        if (!message.repeats()
                && last.filter(it -> it.digest().equals(message.digest())).isPresent()) {
            return;
        }
        log.prune(project);
        jdbc.sql("insert into delivery (id, project, destination, lane, ordinal, title, digest, body, state, attempts,"
                        + " created_at, due_at) values (?, ?, ?, ?, ?, ?, ?, ?, 'PENDING', 0, ?, ?)")
                .params(
                        Ids.next(),
                        project,
                        destination,
                        message.lane(),
                        last.map(Last::ordinal).orElse(0L) + 1)
                .params(message.title(), message.digest(), message.body(), utc(Ids.now()), utc(Ids.now()))
                .update();
        jobs.mark(new Job(project, KIND, destination), Instant.now());
    }

    /** Sends a message once more, or now if it is waiting for a retry. It still waits for its lane. */
    void sendAgain(String project, String id, Destinations destinations) {
        writes.run(Locks.within(project, Locks.Topic.NOTIFICATIONS), () -> {
            Queued message = jdbc.sql(SELECT + "project = ? and id = ?")
                    .params(project, id)
                    .query(Queued.class)
                    .optional()
                    .orElseThrow(() -> Problem.notFound("The project " + project + " has no delivery "
                            + Words.quoted(id) + ". Each is kept for " + DeliveryLog.KEPT.toDays() + " days."));
            boolean onlyTheLatest = destinations
                    .find(project, message.destination())
                    .filter(Destination::wantsOnlyTheLatest)
                    .isPresent();
            revive(onlyTheLatest ? latestInLaneOf(message) : message);
        });
    }

    private Queued latestInLaneOf(Queued message) {
        return jdbc.sql(SELECT + LANE + " order by ordinal desc limit 1")
                .params(message.destination(), message.lane())
                .query(Queued.class)
                .single();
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
        jdbc.sql("update delivery set due_at = ? where " + LANE + " and state = 'PENDING'")
                .params(utc(Ids.now()), message.destination(), message.lane())
                .update();
        jobs.mark(new Job(message.project(), KIND, message.destination()), Instant.now());
    }

    /** Of the first pending message in each lane, the one that is due first. */
    Optional<Queued> next(String destination) {
        return jdbc.sql(
                        SELECT
                                + "destination = ? and state = 'PENDING' and not exists (select 1 from delivery earlier where earlier.destination = delivery.destination"
                                + " and earlier.lane = delivery.lane and earlier.ordinal < delivery.ordinal and earlier.state = 'PENDING') order by destination, state, due_at limit 1")
                .param(destination)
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
            jdbc.sql("update delivery set due_at = ? where id = ?")
                    .params(utc(at), message.id())
                    .update();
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
        jdbc.sql("update delivery set state = ? where id = ?")
                .params(state.name(), message.id())
                .update();
    }

    private static OffsetDateTime utc(Instant time) {
        return time.atOffset(ZoneOffset.UTC);
    }
}
