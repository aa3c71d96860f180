package dev.tripcount.access;

import dev.tripcount.storage.Ids;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Lets one request, on any replica, renew a sign-in. A refresh token may be good for one use, and a second may revoke it. */
@Repository
class Renewals {

    enum Turn {
        OURS,
        /** Another request is at it, or has just done it. */
        TAKEN,
        /** The request that took it never stored its result. */
        LOST
    }

    private static final Duration LONGEST = Duration.ofMinutes(5);
    private static final Duration KEPT = Duration.ofHours(1);

    private final JdbcClient jdbc;

    Renewals(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    Turn claim(String id) {
        OffsetDateTime now = Ids.now().atOffset(ZoneOffset.UTC);
        try {
            jdbc.sql("insert into sign_in_renewal (id, began_at) values (?, ?)")
                    .params(id, now)
                    .update();
        } catch (DuplicateKeyException taken) {
            return jdbc.sql("select count(*) from sign_in_renewal where id = ? and began_at > ?")
                                    .params(id, now.minus(LONGEST))
                                    .query(Long.class)
                                    .single()
                            > 0
                    ? Turn.TAKEN
                    : Turn.LOST;
        }
        jdbc.sql("delete from sign_in_renewal where began_at < ?")
                .param(now.minus(KEPT))
                .update();
        return Turn.OURS;
    }
}
