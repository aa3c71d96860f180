package dev.tripcount.collector.runtime;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The entry points that instrumented code calls. Each loop's state is a long in the frame: negative outside the loop,
 * else twice its trips, plus one between passing its header and beginning its body.
 */
public final class Probes {
    public static final long OUTSIDE = -1;

    /** Sets how many slow lookups give a thread a method's fast path. Many, so that threads do not fight over it. */
    static final int PROMOTION_MASK = (1 << 14) - 1;

    private static final int QUICK_METHODS = 1 << 18;
    private static final int SHAPE = 4;

    /**
     * For each method, the counts of the first thread to run it. Each is set once, so the JIT treats it as a constant.
     */
    private static final @Nullable MethodCounts[] FIRST = new MethodCounts[QUICK_METHODS];

    /**
     * For each method, the counts of one more thread, found without a thread-local. Other threads take the slow path.
     */
    private static final MethodCounts[] FAVOURED = new MethodCounts[QUICK_METHODS];

    private static final MethodCounts NOBODYS = new MethodCounts(null, 0, 0, 0);

    static {
        Arrays.fill(FAVOURED, NOBODYS);
    }

    private static volatile int[] shapes = new int[SHAPE << 10];

    private Probes() {}

    /** Declares a method, before its class is defined. */
    public static synchronized void declare(int method, int counters, int loops, int sites, int slots) {
        int[] all = SHAPE * method < shapes.length ? shapes : Arrays.copyOf(shapes, 2 * SHAPE * method);
        all[SHAPE * method] = counters;
        all[SHAPE * method + 1] = loops;
        all[SHAPE * method + 2] = sites;
        all[SHAPE * method + 3] = slots;
        shapes = all;
    }

    /** A method's number of counters, excluding those of its loops. */
    static int counters(int method) {
        return shapes[SHAPE * method] - shapes[SHAPE * method + 1] * Trips.SIZE;
    }

    static int slots(int method) {
        return shapes[SHAPE * method + 3];
    }

    public static @Nullable MethodCounts first(int method) {
        return method < QUICK_METHODS ? FIRST[method] : null;
    }

    public static boolean isOwn(@Nullable MethodCounts counts) {
        return counts != null && counts.thread == Thread.currentThread();
    }

    /** This thread's counts, if it was not the first thread to run the method. */
    public static MethodCounts enter(int method) {
        MethodCounts counts = method < QUICK_METHODS ? FAVOURED[method] : NOBODYS;
        return counts.thread == Thread.currentThread() ? counts : enterSlowly(method);
    }

    static MethodCounts ofThisThread(int method) {
        ThreadCounts thread = Threads.current();
        MethodCounts counts = thread.get(method);
        if (counts == null) {
            int[] all = shapes;
            counts = thread.put(
                    method,
                    new MethodCounts(
                            Thread.currentThread(),
                            all[SHAPE * method],
                            all[SHAPE * method + 1],
                            all[SHAPE * method + 2]));
        }
        return counts;
    }

    private static MethodCounts enterSlowly(int method) {
        MethodCounts counts = ofThisThread(method);
        if (method >= QUICK_METHODS) {
            return counts;
        }
        if (FIRST[method] == null) {
            FIRST[method] = counts;
        } else if (FAVOURED[method] == NOBODYS || (++counts.slowLookups & PROMOTION_MASK) == 0) {
            FAVOURED[method] = counts;
        }
        return counts;
    }

    /**
     * A call on null is not counted: the JVM throws before it picks a target.
     *
     * @return the receiver's class, if the call has yet to be counted
     */
    public static @Nullable Class<?> receive(@Nullable Object receiver, @Nullable TargetCache[] sites, int site) {
        if (receiver == null) {
            return null;
        }
        TargetCache cache = sites[site];
        if (cache == null || cache.cachedClass != receiver.getClass()) {
            return receiver.getClass();
        }
        cache.streak++;
        return null;
    }

    /** @return the type, so that the stack is the same as on the fast path */
    public static Class<?> receiveSlowly(Class<?> type, @Nullable TargetCache[] sites, int site) {
        MethodCounts.own(sites, site).callUncached(type);
        return type;
    }

    public static long loopHeader(long state, long[] counts, int at) {
        if (state < 0) {
            counts[at + Trips.ENTRIES]++;
            return 1;
        }
        return state | 1;
    }

    /** The body's first block can run again within one trip, as an inner loop's header does; only the first time counts. */
    public static long loopBody(long state, long[] counts, int at) {
        counts[at + Trips.TOTAL] += state & 1;
        return (state + 1) & ~1L;
    }

    /** Called wherever the loop may just have been left, whether or not it was. */
    public static long loopExit(long state, long[] counts, int at) {
        if (state >= 0) {
            Trips.end(counts, at, state >>> 1);
        }
        return OUTSIDE;
    }
}
