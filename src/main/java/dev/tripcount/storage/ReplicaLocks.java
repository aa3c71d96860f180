package dev.tripcount.storage;

import java.sql.SQLException;
import java.time.Duration;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The locks among replicas: PostgreSQL's advisory locks, which end with their transaction. */
final class ReplicaLocks {

    private static final Logger LOG = LoggerFactory.getLogger(ReplicaLocks.class);
    private static final Set<String> LOCK_NOT_AVAILABLE_OR_DEADLOCK = Set.of("55P03", "40P01");

    private final JdbcClient jdbc;
    private final Duration stuckAfter;

    ReplicaLocks(JdbcClient jdbc, Duration stuckAfter) {
        this.jdbc = jdbc;
        this.stuckAfter = stuckAfter;
    }

    void take(Locks locks) {
        if (locks.all().isEmpty()) {
            return;
        }
        jdbc.sql("select case when shared then pg_advisory_xact_lock_shared(id) else pg_advisory_xact_lock(id) end"
                        + " from unnest(cast(? as varchar array), cast(? as boolean array)) as wanted (name, shared),"
                        + " hashtextextended(current_schema() || name, 0) as id")
                .param(locks.all().stream().map(Locks.Lock::key).toArray(String[]::new))
                .param(locks.all().stream().map(Locks.Lock::shared).toArray(Boolean[]::new))
                .query()
                .listOfRows();
    }

    static boolean timedOut(RuntimeException failure) {
        return NestedExceptionUtils.getMostSpecificCause(failure) instanceof SQLException cause
                && LOCK_NOT_AVAILABLE_OR_DEADLOCK.contains(String.valueOf(cause.getSQLState()));
    }

    /** None of PostgreSQL's time limits ends a session whose client fell silent halfway through sending a statement. */
    void endStuckHolders() {
        jdbc.sql(
                        "select pid from (select pid, pg_terminate_backend(pid) as ended from pg_stat_activity"
                                + " where datname = current_database() and usename = current_user"
                                + " and application_name = current_setting('application_name')"
                                + " and wait_event_type = 'Client' and state_change < now() - make_interval(secs => ?)"
                                + " and pid in (select pid from pg_locks where locktype = 'advisory' and granted)) stuck where ended")
                .param(stuckAfter.toSeconds())
                .query(Integer.class)
                .list()
                .forEach(
                        pid -> LOG.warn("Ended the database session {}, which held a lock and had fallen silent", pid));
    }
}
