package dev.tripcount.support;

import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import org.awaitility.Awaitility;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** The PostgreSQL server that TRIPCOUNT_TEST_POSTGRES names, as a JDBC address with its user and password. */
public final class Postgres {
    private Postgres() {}

    /** @param setting as {@link #freshSchema} gave it */
    public static Connection connect(String setting) throws SQLException {
        return DriverManager.getConnection(setting.split("=", 2)[1]);
    }

    public static int port(String setting) {
        return URI.create(setting.substring(setting.indexOf("postgresql:"))).getPort();
    }

    /** Holds up whoever writes to a table, until the connection commits or closes. */
    public static void lockTable(Connection connection, String table) throws SQLException {
        connection.setAutoCommit(false);
        try (Statement sql = connection.createStatement()) {
            sql.execute("lock table " + table + " in share mode");
        }
    }

    public static void awaitWaiter(Connection connection, String table) {
        Awaitility.await()
                .atMost(Duration.ofSeconds(30))
                .pollInterval(Duration.ofMillis(10))
                .until(() -> {
                    try (Statement sql = connection.createStatement()) {
                        return sql.executeQuery("select 1 from pg_locks where not granted and relation = '" + table
                                        + "'::regclass")
                                .next();
                    }
                });
    }

    /** The setting for a server with a new, empty schema there. */
    public static String freshSchema() {
        String url = System.getenv("TRIPCOUNT_TEST_POSTGRES");
        if (url == null) {
            throw Programs.missing("TRIPCOUNT_TEST_POSTGRES does not name a PostgreSQL server");
        }
        String schema = Api.fresh();
        new JdbcTemplate(new DriverManagerDataSource(url)).execute("create schema " + schema);
        return "spring.datasource.url=" + url + "&currentSchema=" + schema;
    }
}
