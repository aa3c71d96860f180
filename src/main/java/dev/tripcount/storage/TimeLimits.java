package dev.tripcount.storage;

import com.zaxxer.hikari.HikariDataSource;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;

/**
 * The {@code tripcount.database} settings, by which a server outlives a frozen replica or a silent connection.
 *
 * @param timeout for a statement, and for a transaction whose server says nothing
 * @param lockTimeout for which a write waits for one other
 */
@ConfigurationProperties(prefix = "tripcount.database", ignoreUnknownFields = false)
record TimeLimits(Duration timeout, Duration lockTimeout) {

    /** So that a statement's own limit, with its clearer error, comes first. */
    private static final Duration SOCKET_MARGIN = Duration.ofSeconds(2);

    /** Parameters in the JDBC address win over these. */
    void applyTo(HikariDataSource pool) {
        pool.addDataSourceProperty("ApplicationName", "Tripcount");
        pool.addDataSourceProperty("tcpKeepAlive", "true");
        pool.addDataSourceProperty(
                "socketTimeout", String.valueOf(timeout.plus(SOCKET_MARGIN).toSeconds()));
        pool.addDataSourceProperty("queryTimeout", String.valueOf(Math.max(1, timeout.toSeconds())));
    }

    /** For one transaction. Behind a pooler such as PgBouncer, a session's settings would stay with another client. */
    String forTransaction() {
        return "set local lock_timeout = " + lockTimeout.toMillis()
                + "; set local statement_timeout = " + timeout.toMillis()
                + "; set local idle_in_transaction_session_timeout = " + timeout.toMillis();
    }
}
