package dev.tripcount.collector.runtime;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One run of a test or a region, or the time outside any. Each thread's work in it has a tree of its own. */
public final class Scope {
    public static final Scope OUTSIDE = new Scope(null);

    private static final AtomicInteger RUNNING = new AtomicInteger();

    /** The only running test. Once two have overlapped, a pool's work could be either's, and this stays null. */
    private static volatile @Nullable Scope sole;

    private static volatile boolean overlapped;
    private static @Nullable Consumer<CallTree> sink;

    /** Null outside a test. */
    public final @Nullable String id;

    private Scope(@Nullable String id) {
        this.id = id;
    }

    /** @param sink receives each finished tree, on any thread, and must not throw */
    public static void flushInto(Consumer<CallTree> sink) {
        Scope.sink = sink;
    }

    /** Scopes nest within a thread. A scope that is not a test, such as a test class, counts as outside any test. */
    public static void begin(Object id, boolean isTest) {
        Meter meter = Meter.own();
        CallTree outer = meter.tree;
        int before = outer.beginApart();
        Scope scope = isTest ? new Scope(id.toString()) : OUTSIDE;
        if (isTest && !outer.inOwnTest()) {
            overlapped |= RUNNING.incrementAndGet() > 1;
            sole = overlapped ? null : scope;
        }
        outer.end(before);
        meter.switchTo(new CallTree(meter.thread, scope, outer));
    }

    public static void end() {
        Meter meter = Meter.own();
        CallTree done = meter.tree;
        CallTree outer = done.outer;
        if (outer == null) {
            return;
        }
        meter.switchTo(outer);
        int before = outer.beginApart();
        if (done.scope != OUTSIDE && !outer.inOwnTest()) {
            sole = null;
            RUNNING.decrementAndGet();
        }
        requireNonNull(sink).accept(done);
        outer.end(before);
    }

    /** Switches an idle thread to the scope of the running test, if there is one. */
    static CallTree join(Meter meter) {
        Scope running = sole;
        Scope scope = running == null ? OUTSIDE : running;
        CallTree done = meter.tree;
        if (scope != done.scope) {
            meter.switchTo(new CallTree(meter.thread, scope, null));
            int before = meter.tree.beginApart();
            requireNonNull(sink).accept(done);
            meter.tree.end(before);
        }
        return meter.tree;
    }

    static void flush(Meter meter) {
        for (CallTree tree = meter.tree; tree != null; tree = tree.outer) {
            requireNonNull(sink).accept(tree);
        }
    }

    /** Called at exit. A thread that is still running is counted as far as it has got. */
    public static void flushAll() {
        for (Meter meter : Meter.all()) {
            flush(meter);
        }
    }

    public static boolean testsOverlapped() {
        return overlapped;
    }
}
