package app;

import com.zaxxer.hikari.HikariDataSource;
import org.springframework.jdbc.core.JdbcTemplate;

class Fixtures {
    static JdbcTemplate database() {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl("jdbc:h2:mem:pets");
        pool.setMaximumPoolSize(1);
        JdbcTemplate database = new JdbcTemplate(pool);
        database.execute("create table pets as select x id, x owner_id, 'pet' || x name from system_range(0, 41)");
        return database;
    }

    static int count(JdbcTemplate database) {
        StringBuilder waste = new StringBuilder();
        for (int i = 0; i < 200_000; i++) waste.append(i);
        return database.queryForObject("select count(*) from pets", Integer.class);
    }

    static class SlowClock implements Pets.Clock {
        public long now() { return "tick".repeat(1_000).replaceAll("t", "").length(); }
    }
}
