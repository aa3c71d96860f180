package app;

import java.util.*;
import org.springframework.jdbc.core.JdbcTemplate;

public class Pets {
    public interface Clock { long now(); }

    private final JdbcTemplate database;

    public Pets(JdbcTemplate database) {
        this.database = database;
    }

    public List<String> names(int owners) {
        List<String> names = new ArrayList<>();
        names.addAll(database.query("select name, id from pets where owner_id < ?", (row, i) -> row.getString(1), owners));
        return names;
    }

    public static long ticks(Clock clock) {
        long sum = 0;
        for (int i = 0; i < 200; i++) sum += clock.now();
        return sum;
    }

    public static void make() {
        java.util.function.Supplier<Object> hidden = Object::new;
        for (int i = 0; i < 500; i++) hidden.get();
    }
}
