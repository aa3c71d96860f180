package dev.tripcount.collector.runtime;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the call tree that a thread is counting into. The JDK's own code calls this, so nothing reachable from
 * {@link #tree()} may call the JDK, except native methods.
 *
 * <p>Each fast lookup returns null if its slow counterpart is needed. See {@code ProbeCode.slowPath} for why it does
 * not make that call itself.
 */
public final class Meter {
    /** A dummy for threads that have run none of the project's code. Its counts are never read. */
    private static final Meter NOBODYS = new Meter(null);

    /** The fast path: the current tree of the thread that has recently made the most slow lookups. */
    private static CallTree favoured = NOBODYS.tree;

    /** Open addressing. A thread looks only for its own meter, which it put there itself, so it needs no lock. */
    private static volatile @Nullable Meter[] table = new Meter[256];

    private static int size;

    final @Nullable Thread thread;
    CallTree tree;
    private int slowLookups;

    /** What libraries did outside the project's code, in the trees that this thread has left. */
    private long earlierIdleCost;

    /** A bit for each method of JDBC's names that the thread is in, set if it is a statement's. The innermost is last. */
    long jdbcCalls;

    String preparing = "";

    private Meter(@Nullable Thread thread) {
        this.thread = thread;
        this.tree = new CallTree(thread, Scope.OUTSIDE, null);
    }

    /** Where this thread's work is being charged. */
    public static @Nullable Slot slot() {
        CallTree tree = favoured;
        return tree.thread == Thread.currentThread() ? tree.slots[tree.at] : null;
    }

    public static Slot slotSlowly() {
        CallTree tree = findSlowly().tree;
        return tree.slots[tree.at];
    }

    /** The same, for a library's own code. */
    public static @Nullable Slot slot(int library) {
        Slot slot = slot();
        return slot == null ? null : slot.library(library);
    }

    public static Slot slotSlowly(int library) {
        Slot slot = slotSlowly();
        Slot own = slot.library(library);
        return own == null ? slot.addLibrary(library) : own;
    }

    /** Counts a call of one of the project's methods. */
    public static @Nullable Context enter(int method) {
        Slot from = slot();
        Edge edge = from == null ? null : from.busiest;
        if (edge == null || edge.method != method) {
            return null;
        }
        edge.calls++;
        return edge.callee;
    }

    public static Context enterSlowly(int method) {
        CallTree tree = favoured;
        return (tree.thread == Thread.currentThread() && !tree.isIdle() ? tree : joined()).enter(method);
    }

    /** For a static initialiser. */
    public static Context enterApart(int method) {
        CallTree tree = joined();
        int before = tree.beginApart();
        Context context = tree.enter(method);
        tree.end(before);
        return context;
    }

    /** This thread's tree. An idle pool thread first joins the scope of the only running test. */
    static CallTree joined() {
        Meter meter = own();
        return meter.tree.isIdle() ? Scope.join(meter) : meter.tree;
    }

    public static CallTree tree() {
        CallTree tree = favoured;
        return tree.thread == Thread.currentThread() ? tree : findSlowly().tree;
    }

    private static Meter findSlowly() {
        Thread thread = Thread.currentThread();
        @Nullable Meter[] all = table;
        for (int at = System.identityHashCode(thread); ; at++) {
            Meter meter = all[at & (all.length - 1)];
            if (meter == null) {
                return NOBODYS;
            }
            if (meter.thread == thread) {
                if ((++meter.slowLookups & Probes.PROMOTION_MASK) == 0 && meter.tree.inProject()) {
                    favoured = meter.tree;
                }
                return meter;
            }
        }
    }

    /** This thread's meter, created if it has none. */
    public static Meter own() {
        Meter meter = findSlowly();
        return meter == NOBODYS ? register() : meter;
    }

    /** Gives this thread the fast path, although it is in none of the project's code. */
    public static void favourThisThread() {
        favoured = own().tree;
    }

    private static Meter register() {
        Meter meter = new Meter(Thread.currentThread());
        int before = meter.tree.beginApart();
        for (Meter dead : add(meter)) {
            Scope.flush(dead);
        }
        meter.tree.end(before);
        return meter;
    }

    /** @return the meters of dead threads, if it had to make room */
    private static synchronized List<Meter> add(Meter meter) {
        List<Meter> dead = new ArrayList<>();
        if (2 * ++size > table.length) {
            List<Meter> living = new ArrayList<>();
            for (Meter other : all()) {
                (requireNonNull(other.thread).isAlive() ? living : dead).add(other);
            }
            size = living.size() + 1;
            @Nullable Meter[] fresh = new Meter[Math.max(256, Integer.highestOneBit(size) * 8)];
            for (Meter other : living) {
                put(fresh, other);
            }
            table = fresh;
        }
        put(table, meter);
        favoured = favoured == NOBODYS.tree ? meter.tree : favoured;
        return dead;
    }

    private static void put(@Nullable Meter[] all, Meter meter) {
        int at = System.identityHashCode(meter.thread);
        while (all[at & (all.length - 1)] != null) {
            at++;
        }
        all[at & (all.length - 1)] = meter;
    }

    static synchronized List<Meter> all() {
        List<Meter> all = new ArrayList<>();
        for (Meter meter : table) {
            if (meter != null) {
                all.add(meter);
            }
        }
        return all;
    }

    /** An estimate of what libraries have done on the other threads, outside the project's code. */
    long idleCostOfOthers() {
        // Threads that share it may have left it at any slot.
        NOBODYS.tree.end(CallTree.ROOT);
        long sum = NOBODYS.idleCost();
        for (Meter other : all()) {
            sum += other == this ? 0 : other.idleCost();
        }
        return sum;
    }

    private long idleCost() {
        CallTree now = tree;
        return earlierIdleCost + (now.outer == null ? now.slots[CallTree.ROOT].librariesCost() : 0);
    }

    /** Only this meter's thread may call this. */
    void switchTo(CallTree next) {
        earlierIdleCost = next.outer == null && tree.outer == null ? idleCost() : earlierIdleCost;
        favoured = favoured == tree ? next : favoured;
        tree = next;
    }
}
