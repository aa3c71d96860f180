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

    /** Cost, bytes and objects. */
    public static final int METRICS = 3;

    private static final int MOST_BYTES = 16 << 20;
    private static final int CONTEXT_BYTES = 100;
    private static final int SLOT_BYTES = 64;

    public final Scope scope;
    public Slot[] slots = {new Slot(null), new Slot(null), new Slot(null)};

    final @Nullable Thread thread;

    /** The tree that this one interrupted; null for a thread's outermost tree. */
    final @Nullable CallTree outer;

    /** The index of the slot being charged. Storing a reference at each call would cost a GC write barrier. */
    int at = ROOT;

    private int size = OTHER_PATHS + 1;
    private @Nullable Map<Integer, Context> others;
    private int bytes;

    CallTree(@Nullable Thread thread, Scope scope, @Nullable CallTree outer) {
        this.thread = thread;
        this.scope = scope;
        this.outer = outer;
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
        return at > OTHER_PATHS;
    }

    /** Whether its thread is in none of the project's methods, and in no scope of its own. */
    boolean isIdle() {
        return at == ROOT && outer == null;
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
            return bytes < MOST_BYTES || isApart(from)
                    ? link(from, add(from.owner, method), true)
                    : link(from, other(method), false);
        } finally {
            end(before);
        }
    }

    /** Work that is counted apart must not share a context with ordinary work. */
    private boolean isApart(Slot from) {
        Context outermost = from.owner;
        while (outermost != null && outermost.caller != null) {
            outermost = outermost.caller;
        }
        for (Edge edge = slots[APART].edges; edge != null; edge = edge.next) {
            if (edge.callee == outermost) {
                return bytes < 2 * MOST_BYTES;
            }
        }
        return from == slots[APART];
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
            context = add(null, method);
            others.put(method, context);
            link(slots[OTHER_PATHS], context, true);
        }
        return context;
    }

    private Context add(@Nullable Context caller, int method) {
        int needed = size + Probes.slots(method);
        if (needed > slots.length) {
            slots = Arrays.copyOf(slots, 2 * needed);
        }
        Context context = new Context(this, caller, method, Probes.ofThisThread(method), size);
        bytes += CONTEXT_BYTES + Long.BYTES * context.counts.length + SLOT_BYTES * (needed - size);
        while (size < needed) {
            slots[size] = new Slot(context);
            size++;
        }
        return context;
    }
}
