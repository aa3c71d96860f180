package dev.tripcount.run.query;

import dev.tripcount.run.memory.MemoryBudget;
import dev.tripcount.web.Problem;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Counts the runs that one request or check is looking at against the memory budget, until it is closed. */
public final class ViewScope implements AutoCloseable {

    /** A comparison's two. Whoever goes through more lets go of the earlier ones. */
    private static final int MOST_HELD = 2;

    private static final ThreadLocal<ViewScope> CURRENT = new ThreadLocal<>();

    private final MemoryBudget.Lease lease;
    private final @Nullable ViewScope outer = CURRENT.get();
    private final Map<ViewKey, Long> held = new LinkedHashMap<>(4, 0.75f, true);
    private boolean reserved;

    ViewScope(MemoryBudget budget) {
        lease = budget.lease();
        CURRENT.set(this);
    }

    static Optional<ViewScope> current() {
        return Optional.ofNullable(CURRENT.get());
    }

    /** Takes all that the scope will need, which then covers whatever else it looks at. */
    void reserve(Map<ViewKey, Long> runs, long workingRoom) {
        lease.await(workingRoom, runs);
        reserved = true;
    }

    void hold(ViewKey run, long bytes) {
        if (reserved || held.put(run, bytes) != null) {
            return;
        }
        if (held.size() > MOST_HELD) {
            held.remove(held.keySet().iterator().next());
        }
        try {
            lease.take(0, held);
        } catch (Problem noRoom) {
            held.remove(run);
            throw noRoom;
        }
    }

    @Override
    public void close() {
        lease.close();
        CURRENT.set(outer);
    }
}
