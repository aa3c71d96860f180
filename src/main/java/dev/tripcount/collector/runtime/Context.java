package dev.tripcount.collector.runtime;

import org.jspecify.annotations.Nullable;

/** One of the project's methods on one call path. A recursive call stays in the context of the outer one. */
public final class Context {
    public final int method;
    public final long[] counts;

    /** The method's loops and call sites, which are counted for all paths together. */
    public final MethodCounts shared;

    /** Where the method's slots begin in the tree. It has one for each of its calls and allocations. */
    public final int firstSlot;

    final CallTree tree;
    final @Nullable Context caller;

    Context(CallTree tree, @Nullable Context caller, int method, MethodCounts shared, int firstSlot) {
        this.tree = tree;
        this.caller = caller;
        this.method = method;
        this.shared = shared;
        this.firstSlot = firstSlot;
        this.counts = new long[Probes.counters(method)];
    }

    /** Charges what the thread does from now on to one of this method's slots. */
    public void at(int slot) {
        tree.at = firstSlot + slot;
    }

    /** The tree's current slot, which is the caller's until this method moves it. */
    public int position() {
        return tree.at;
    }

    public void leave(int callersPosition) {
        tree.at = callersPosition;
    }

    public Slot slot() {
        return tree.slots[tree.at];
    }
}
