package dev.tripcount.notify.delivery;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Lists and prunes recent deliveries, both sent and unsent. */
@Repository
public class DeliveryLog {
    public static final Duration KEPT = Duration.ofDays(30);
    public static final int MOST_LISTED = 1_000;
    public static final int MOST_SHOWN = 8;

    private static final String SELECT = "select id, title, state, attempts, error, created_at, attempted_at"
            + " from delivery where project = ? and destination = ?";

    private final JdbcClient jdbc;

    DeliveryLog(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** The newest first. */
    public List<Delivery> recent(String project, String destination, int most) {
        return jdbc.sql(SELECT + " order by created_at desc, ordinal desc limit ?")
                .params(project, destination, most)
                .query(Delivery.class)
                .list();
    }

    public Optional<Delivery> latest(String project, String destination, String lane) {
        return jdbc.sql(SELECT + " and lane = ? order by ordinal desc limit 1")
                .params(project, destination, lane)
                .query(Delivery.class)
                .optional();
    }

    /** The latest failed attempt, among undelivered messages with no later delivered message in their lane. */
    public Optional<Delivery> lastFailure(String project, String destination) {
        return jdbc.sql(SELECT + " and error is not null and not exists (select 1 from delivery later"
                        + " where later.destination = delivery.destination and later.lane = delivery.lane"
                        + " and later.ordinal > delivery.ordinal and later.state = 'DELIVERED')"
                        + " order by attempted_at desc limit 1")
                .params(project, destination)
                .query(Delivery.class)
                .optional();
    }

    /** Deletes a destination's deliveries, including pending ones. Must be called within a write. */
    public void forget(String destination) {
        jdbc.sql("delete from delivery where destination = ?")
                .param(destination)
                .update();
    }

    void prune(String project) {
        jdbc.sql("delete from delivery where project = ? and created_at < ? and state <> 'PENDING'")
                .params(project, Instant.now().minus(KEPT).atOffset(ZoneOffset.UTC))
                .update();
    }
}
