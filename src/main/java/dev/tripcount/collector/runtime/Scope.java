package dev.tripcount.collector.runtime;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One run of a test or a region, or the time outside any. Each thread's work in it has a tree of its own. */
public final class Scope {
    public static final Scope OUTSIDE = new Scope(null);

    private static final AtomicInteger RUNNING = new AtomicInteger();

    /** The one test that is running. Once two have overlapped, a pool's work could be either's, and this stays null. */
    private static volatile @Nullable Scope sole;

    private static volatile boolean overlapped;
    private static @Nullable Consumer<CallTree> harvester;

    /** Null outside a test. */
    public final @Nullable String id;

    private Scope(@Nullable String id) {
        this.id = id;
    }

    /** @param sink takes each tree that is done with, in any thread, and must not throw */
    public static void harvestInto(Consumer<CallTree> sink) {
        harvester = sink;
    }

    /** Scopes nest within a thread. One that is no test, such as a class of tests, is outside. */
    public static void begin(Object id, boolean isTest) {
        Meter meter = Meter.own();
        int before = meter.beginApart();
        Scope scope = isTest ? new Scope(id.toString()) : OUTSIDE;
        if (isTest && !meter.tree.inOwnTest()) {
            overlapped |= RUNNING.incrementAndGet() > 1;
            sole = overlapped ? null : scope;
        }
        meter.end(before);
        meter.tree = new CallTree(meter, scope, meter.tree);
    }

    public static void end() {
        Meter meter = Meter.own();
        CallTree done = meter.tree;
        CallTree outer = done.outer;
        if (outer == null) {
            return;
        }
        done.moveTo(CallTree.ROOT);
        meter.tree = outer;
        int before = meter.beginApart();
        if (done.scope != OUTSIDE && !outer.inOwnTest()) {
            sole = null;
            RUNNING.decrementAndGet();
        }
        requireNonNull(harvester).accept(done);
        meter.end(before);
    }

    /** For a thread that is in none of the project's methods, and in no scope of its own. */
    static CallTree joinSlowly(CallTree tree) {
        Scope running = sole;
        Scope scope = running == null ? OUTSIDE : running;
        if (scope == tree.scope) {
            return tree;
        }
        Meter meter = tree.meter;
        tree.moveTo(CallTree.ROOT);
        meter.tree = new CallTree(meter, scope, null);
        int before = meter.beginApart();
        requireNonNull(harvester).accept(tree);
        meter.end(before);
        return meter.tree;
    }

    static void harvest(Meter meter) {
        for (CallTree tree = meter.tree; tree != null; tree = tree.outer) {
            requireNonNull(harvester).accept(tree);
        }
    }

    /** At exit. A thread that is still running is counted as far as it has got. */
    public static void harvestAll() {
        for (Meter meter : Meter.all()) {
            harvest(meter);
        }
    }

    public static boolean testsOverlapped() {
        return overlapped;
    }
}
