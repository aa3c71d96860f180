package dev.tripcount.collector.runtime;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Counts SQL statements. A pool's wrapper calls the driver's statement, so only the outermost call counts. */
public final class Jdbc {
    private static final int MOST_AT_ONE_CALL = 200;

    private static final Map<Object, String> PREPARED = new WeakHashMap<>();

    /** This class's loader cannot see {@code java.sql}. */
    private static final Map<Class<?>, Boolean> IS_STATEMENT = new WeakHashMap<>();

    private Jdbc() {}

    public static void preparing(@Nullable String sql) {
        Meter.own().preparing = sql == null ? "" : sql;
    }

    public static void prepared(@Nullable Object statement) {
        Meter meter = Meter.own();
        int before = meter.tree.beginApart();
        try {
            String text = SqlText.of(meter.preparing);
            synchronized (PREPARED) {
                PREPARED.put(statement, text);
            }
        } finally {
            meter.tree.end(before);
        }
    }

    /** @param sql null if the statement was prepared, or is a batch */
    public static void begin(Object statement, @Nullable String sql) {
        CallTree tree = Meter.joined();
        int before = tree.beginApart();
        try {
            Meter meter = Meter.own();
            boolean outermost = meter.jdbcCalls == 0;
            synchronized (PREPARED) {
                boolean counts = outermost && isStatement(statement.getClass());
                if (counts) {
                    count(tree.slots[before], sql == null ? PREPARED.get(statement) : SqlText.of(sql));
                }
                meter.jdbcCalls = meter.jdbcCalls << 1 | (counts ? 1 : 0);
            }
        } finally {
            tree.end(before);
        }
    }

    public static void end() {
        Meter.own().jdbcCalls >>>= 1;
    }

    /** A slot's statements, which its thread may still be adding to. */
    public static Map<String, long[]> copy(Map<String, long[]> statements) {
        synchronized (PREPARED) {
            return new HashMap<>(statements);
        }
    }

    private static void count(Slot slot, @Nullable String text) {
        Map<String, long[]> counts = slot.statements == null ? new HashMap<>() : slot.statements;
        slot.statements = counts;
        String key = text == null ? "(a batch of statements)" : text;
        key = counts.size() < MOST_AT_ONE_CALL || counts.containsKey(key) ? key : "(other statements)";
        counts.putIfAbsent(key, new long[1]);
        requireNonNull(counts.get(key))[0]++;
    }

    private static boolean isStatement(@Nullable Class<?> type) {
        if (type == null) {
            return false;
        }
        Boolean known = IS_STATEMENT.get(type);
        if (known == null) {
            known = type.getName().equals("java.sql.Statement") || isStatement(type.getSuperclass());
            for (Class<?> implemented : type.getInterfaces()) {
                known |= isStatement(implemented);
            }
            IS_STATEMENT.put(type, known);
        }
        return known;
    }
}
