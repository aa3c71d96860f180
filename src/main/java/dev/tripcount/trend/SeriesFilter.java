package dev.tripcount.trend;

import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Selects a series by its id, or by some of its labels. If several match, the most recently uploaded one is used. */
public record SeriesFilter(
        @Nullable String series,
        @Nullable String workload,
        @Nullable String environment,
        @Nullable String metric) {
    public static final SeriesFilter ANY = new SeriesFilter(null, null, null, null);

    /** The values that were given, keyed by column of the run table. */
    Map<String, String> columns() {
        Map<String, String> given = new TreeMap<>();
        BiConsumer<String, @Nullable String> add = (column, value) -> {
            if (value != null && !value.isEmpty()) {
                // No label contains a NUL, and PostgreSQL rejects one in a query.
                given.put(column, value.replace('\0', '\n'));
            }
        };
        add.accept("series", series);
        add.accept("workload", workload);
        add.accept("environment", environment);
        add.accept("metric", metric);
        return given;
    }
}
