package dev.tripcount.collector.runtime;

import static java.util.Objects.requireNonNull;

import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** Tracks every thread's counts, and merges those of dead threads, so that memory does not grow with their number. */
public final class Threads {
    private static final int FEWEST_TO_SWEEP = 64;

    private static final ThreadLocal<ThreadCounts> OWN = new ThreadLocal<>();
    private static final IdentityHashMap<Thread, ThreadCounts> ALL = new IdentityHashMap<>();
    private static final ThreadCounts DEAD = new ThreadCounts();

    private static int sweepAt = FEWEST_TO_SWEEP;

    private Threads() {}

    static ThreadCounts current() {
        ThreadCounts own = OWN.get();
        if (own == null) {
            own = register(Thread.currentThread());
            OWN.set(own);
        }
        return own;
    }

    /** The thread may be known already, since some pools clear thread-locals between tasks. */
    private static synchronized ThreadCounts register(Thread thread) {
        if (ALL.size() >= sweepAt) {
            for (Thread other : ALL.keySet().toArray(new Thread[0])) {
                if (!other.isAlive()) {
                    DEAD.add(requireNonNull(ALL.remove(other)));
                }
            }
            sweepAt = Math.max(FEWEST_TO_SWEEP, 2 * ALL.size());
        }
        ALL.putIfAbsent(thread, new ThreadCounts());
        return requireNonNull(ALL.get(thread));
    }

    /** The sums so far, by method; null for one that never ran. */
    public static synchronized @Nullable MethodCounts[] sum(int methods) {
        ThreadCounts sum = new ThreadCounts();
        sum.add(DEAD);
        for (ThreadCounts thread : ALL.values()) {
            sum.add(thread);
        }
        @Nullable MethodCounts[] byMethod = new MethodCounts[methods];
        for (int method = 0; method < methods; method++) {
            byMethod[method] = sum.get(method);
        }
        return byMethod;
    }
}
