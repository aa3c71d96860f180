package dev.tripcount.collector.runtime;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The call paths of one thread within one scope. */
public final class CallTree {
    public static final int ROOT = 0;

    /** The slot for work that is counted apart: class loading, static initialisers, linking and the agent itself. */
    public static final int APART = 1;

    /** Once the tree is full, each method on any new path has one context here. */
    public static final int OTHER_PATHS = 2;

    /** The muted slot of the root. */
    private static final int MUTED_ROOT = 3;

    /** Cost, bytes, objects and SQL statements. */
    public static final int METRICS = 4;

    private static final int MOST_BYTES = 16 << 20;
    private static final int CONTEXT_BYTES = 100;
    private static final int SLOT_BYTES = 64;

    public final Scope scope;
    public Slot[] slots = {
        new Slot(null, false, false),
        new Slot(null, true, false),
        new Slot(null, false, false),
        new Slot(null, false, true)
    };

    final @Nullable Thread thread;

    /** The tree that this one interrupted; null for a thread's outermost tree. */
    final @Nullable CallTree outer;

    /** The index of the slot being charged. Storing a reference at each call would cost a GC write barrier. */
    int at = ROOT;

    private int size = MUTED_ROOT + 1;
    private @Nullable Map<Integer, Context> others;
    private int bytes;

    CallTree(@Nullable Thread thread, Scope scope, @Nullable CallTree outer) {
        this.thread = thread;
        this.scope = scope;
        this.outer = outer;
        slots[ROOT].muted = MUTED_ROOT;
        slots[MUTED_ROOT].muted = MUTED_ROOT;
        slots[APART].muted = APART;
    }

    /** The work that was apart or muted, such as loading classes and filling caches. */
    public long warmUp() {
        long sum = 0;
        for (Slot slot : slots) {
            sum += slot != null && slot.lasting ? slot.cost + slot.librariesCost() : 0;
        }
        return sum;
    }

    /** Whether its thread works for a test that another thread runs. */
    public boolean isHelping() {
        return outer == null && scope != Scope.OUTSIDE;
    }

    /**
     * Until {@link #end}, the work of the JDK and libraries is not counted. The project's methods that they call still
     * are.
     */
    public int beginMuted() {
        int before = at;
        int muted = slots[before].muted;
        at = muted == 0 ? muteSlowly(before) : muted;
        return before;
    }

    private int muteSlowly(int position) {
        at = APART;
        Slot from = slots[position];
        from.muted = from.apart ? APART : append(new Slot(from.owner, false, true));
        slots[from.muted].muted = from.muted;
        return from.muted;
    }

    private int append(Slot slot) {
        if (size == slots.length) {
            slots = Arrays.copyOf(slots, 2 * size);
        }
        slots[size] = slot;
        bytes += SLOT_BYTES;
        return size++;
    }

    /**
     * Until {@link #end}, work is not charged to any test or call.
     *
     * @return the value to pass to {@code end}
     */
    public int beginApart() {
        int before = at;
        at = APART;
        return before;
    }

    public void end(int before) {
        at = before;
    }

    /** Whether this thread began a test that has not ended, as opposed to joining one. */
    boolean inOwnTest() {
        return outer != null && (scope != Scope.OUTSIDE || outer.inOwnTest());
    }

    boolean inProject() {
        return at > MUTED_ROOT;
    }

    /** Whether its thread is in none of the project's methods, and in no scope of its own. */
    boolean isIdle() {
        return (at == ROOT || at == MUTED_ROOT) && outer == null;
    }

    Context enter(int method) {
        Slot from = slots[at];
        Edge edge = from.edges;
        while (edge != null && edge.method != method) {
            edge = edge.next;
        }
        edge = edge == null ? linkSlowly(from, method) : edge;
        edge.calls++;
        // An idle thread gets no fast path, since it must check each time which test is running.
        if ((from.busiest == null || edge.calls > from.busiest.calls) && !isIdle()) {
            from.busiest = edge;
        }
        return edge.callee;
    }

    private Edge linkSlowly(Slot from, int method) {
        int before = beginApart();
        try {
            Context callee = from.owner;
            while (callee != null && callee.method != method) {
                callee = callee.caller;
            }
            if (callee != null) {
                return link(from, callee, false);
            }
            // Work that is counted apart must not share a context with ordinary work.
            return bytes < (from.apart ? 2 * MOST_BYTES : MOST_BYTES) || from == slots[APART]
                    ? link(from, add(from.owner, method, from.apart), true)
                    : link(from, other(method), false);
        } finally {
            end(before);
        }
    }

    private static Edge link(Slot from, Context callee, boolean owns) {
        Edge edge = new Edge(callee, owns, from.edges);
        from.edges = edge;
        return edge;
    }

    private Context other(int method) {
        others = others == null ? new HashMap<>() : others;
        Context context = others.get(method);
        if (context == null) {
            context = add(null, method, false);
            others.put(method, context);
            link(slots[OTHER_PATHS], context, true);
        }
        return context;
    }

    private Context add(@Nullable Context caller, int method, boolean apart) {
        Context context = new Context(this, caller, method, Probes.ofThisThread(method), size);
        bytes += CONTEXT_BYTES + Long.BYTES * context.counts.length;
        for (int i = Probes.slots(method); i > 0; i--) {
            append(new Slot(context, apart, false));
        }
        return context;
    }
}
