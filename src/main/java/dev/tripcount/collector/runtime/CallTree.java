package dev.tripcount.collector.runtime;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The call paths of one thread within one scope. A slot is a place in a context: what the JDK and libraries did there
 * is charged to it, and the project's methods that were entered from there hang under it.
 */
public final class CallTree {
    public static final int ROOT = 0;

    /** Class loading, static initialisers, linking and the agent itself. */
    public static final int APART = 1;

    /** Once the tree is full, each method on any new path has one context here. */
    public static final int OTHER_PATHS = 2;

    /** Cost, bytes and objects. */
    public static final int METRICS = 3;

    private static final int MOST_BYTES = 16 << 20;
    private static final int CONTEXT_BYTES = 100;
    private static final int SLOT_BYTES = 64;

    public final Scope scope;
    public long[] charged = new long[8 * METRICS];
    public @Nullable Edge[] edges = new Edge[8];

    final Meter meter;

    /** The tree that this one has interrupted; null for a thread's outermost. */
    final @Nullable CallTree outer;

    int at = ROOT;
    int slots = OTHER_PATHS + 1;

    private @Nullable Context[] owners = new Context[8];
    private @Nullable Map<Integer, Context> others;
    private int bytes;

    CallTree(Meter meter, Scope scope, @Nullable CallTree outer) {
        this.meter = meter;
        this.scope = scope;
        this.outer = outer;
    }

    /** The present thread's. A pool's thread takes the scope of the one test that is running. */
    public static CallTree current() {
        CallTree tree = Meter.own().tree;
        return tree.at == ROOT && tree.outer == null ? Scope.joinSlowly(tree) : tree;
    }

    public int slot() {
        return at;
    }

    /** Whether this thread began a test that has not ended, as opposed to joining one. */
    boolean inOwnTest() {
        return outer != null && (scope != Scope.OUTSIDE || outer.inOwnTest());
    }

    boolean inProject() {
        return at > OTHER_PATHS;
    }

    public Context enter(int method) {
        Edge edge = edges[at];
        if (edge == null || edge.method != method) {
            edge = findSlowly(method);
        }
        edge.calls++;
        moveTo(edge.callee.firstSlot);
        return edge.callee;
    }

    public Context enterApart(int method) {
        moveTo(APART);
        return enter(method);
    }

    void moveTo(int slot) {
        Meter pending = meter;
        if ((pending.cost | pending.objects) != 0) {
            int first = at * METRICS;
            charged[first] += pending.cost;
            charged[first + 1] += pending.bytes;
            charged[first + 2] += pending.objects;
            pending.cost = 0;
            pending.bytes = 0;
            pending.objects = 0;
        }
        at = slot;
    }

    private Edge findSlowly(int method) {
        for (Edge edge = edges[at]; edge != null; edge = edge.next) {
            if (edge.method == method) {
                return edge;
            }
        }
        int from = at;
        moveTo(APART);
        try {
            return link(from, method);
        } finally {
            moveTo(from);
        }
    }

    private Edge link(int from, int method) {
        Context caller = owners[from];
        Context callee = caller;
        while (callee != null && callee.method != method) {
            callee = callee.caller;
        }
        if (callee != null) {
            return link(from, callee, false);
        }
        return bytes < MOST_BYTES || isApart(caller, from)
                ? link(from, add(caller, method), true)
                : link(from, other(method), false);
    }

    /** What is apart must not share a context with what is not. */
    private boolean isApart(@Nullable Context caller, int from) {
        Context outermost = caller;
        while (outermost != null && outermost.caller != null) {
            outermost = outermost.caller;
        }
        for (Edge edge = edges[APART]; edge != null; edge = edge.next) {
            if (edge.callee == outermost) {
                return bytes < 2 * MOST_BYTES;
            }
        }
        return from == APART;
    }

    private Edge link(int from, Context callee, boolean owns) {
        Edge edge = new Edge(callee, owns, edges[from]);
        edges[from] = edge;
        return edge;
    }

    private Context other(int method) {
        others = others == null ? new HashMap<>() : others;
        Context context = others.get(method);
        if (context == null) {
            context = add(null, method);
            others.put(method, context);
            link(OTHER_PATHS, context, true);
        }
        return context;
    }

    private Context add(@Nullable Context caller, int method) {
        int needed = slots + Probes.slots(method);
        if (needed > edges.length) {
            charged = Arrays.copyOf(charged, 2 * needed * METRICS);
            owners = Arrays.copyOf(owners, 2 * needed);
            edges = Arrays.copyOf(edges, 2 * needed);
        }
        Context context = new Context(this, caller, method, Probes.ofThisThread(method), slots);
        Arrays.fill(owners, slots, needed, context);
        bytes += CONTEXT_BYTES + Long.BYTES * context.counts.length + SLOT_BYTES * (needed - slots);
        slots = needed;
        return context;
    }
}
