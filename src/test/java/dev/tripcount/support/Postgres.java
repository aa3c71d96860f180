package dev.tripcount.support;

import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** The PostgreSQL server that TRIPCOUNT_TEST_POSTGRES names, as a JDBC address with its user and password. */
public final class Postgres {
    private Postgres() {}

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
