package dev.tripcount.collector.runtime;

import org.jspecify.annotations.Nullable;

/** Counts the calls from one slot to one method. A slot's edges form a linked list. */
public final class Edge {
    public final Context callee;
    public final @Nullable Edge next;

    /** False for a recursive call, and for a second edge into a context that stands for many paths. */
    public final boolean ownsCallee;

    public long calls;

    final int method;

    Edge(Context callee, boolean ownsCallee, @Nullable Edge next) {
        this.callee = callee;
        this.method = callee.method;
        this.ownsCallee = ownsCallee;
        this.next = next;
    }
}
