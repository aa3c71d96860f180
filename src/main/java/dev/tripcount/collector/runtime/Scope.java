package dev.tripcount.collector.runtime;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One run of a test or a region, or the time outside any. Each thread's work in it has a tree of its own. */
public final class Scope {
    public static final Scope OUTSIDE = new Scope(null);

    private static final AtomicInteger RUNNING = new AtomicInteger();

    /** The JUnit Platform's open containers and tests. Under it, the runners that it drives are passed over. */
    private static final AtomicInteger ON_PLATFORM = new AtomicInteger();

    private static final AtomicInteger ERAS = new AtomicInteger();

    /** The only running test. Once two have overlapped, a pool's work could be either's, and this stays null. */
    private static volatile @Nullable Scope sole;

    private static volatile boolean overlapped;
    private static volatile boolean runnerSeen;
    private static @Nullable Function<Object, String> namer;
    private static @Nullable Consumer<CallTree> sink;

    /** Null outside a test. */
    public final @Nullable String name;

    /** An estimate of what libraries did for it on other threads, outside the project's code. Known once it has ended. */
    public long unseen;

    private Scope(@Nullable String name) {
        this.name = name;
    }

    /**
     * Both are called on any thread, and must not throw.
     *
     * @param namer names a test by what its runner knows it as
     * @param sink receives each finished tree
     */
    public static void reportTo(Function<Object, String> namer, Consumer<CallTree> sink) {
        Scope.namer = namer;
        Scope.sink = sink;
    }

    public static void beginOnPlatform(Object descriptor, boolean isTest) {
        ON_PLATFORM.incrementAndGet();
        runnerSeen = true;
        begin(descriptor, isTest);
    }

    public static void endOnPlatform() {
        end();
        ON_PLATFORM.decrementAndGet();
    }

    public static void beginOffPlatform(Object test) {
        if (ON_PLATFORM.get() == 0) {
            runnerSeen = true;
            begin(test, true);
        }
    }

    public static void endOffPlatform() {
        if (ON_PLATFORM.get() == 0) {
            end();
        }
    }

    /** Scopes nest within a thread. A scope that is not a test, such as a test class, counts as outside any test. */
    public static void begin(Object subject, boolean isTest) {
        Meter meter = Meter.own();
        CallTree outer = meter.tree;
        int before = outer.beginApart();
        Scope scope = isTest ? new Scope(requireNonNull(namer).apply(subject)) : OUTSIDE;
        if (isTest && !outer.inOwnTest()) {
            boolean alone = RUNNING.incrementAndGet() == 1;
            overlapped |= !alone;
            Caches.era = alone ? ERAS.incrementAndGet() : ERAS.get();
            scope.unseen = overlapped ? 0 : -meter.idleCostOfOthers();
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
            done.scope.unseen = overlapped ? 0 : done.scope.unseen + meter.idleCostOfOthers();
            Caches.era = RUNNING.decrementAndGet() == 0 ? 0 : ERAS.get();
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

    /** Whether a test runner has run anything. */
    public static boolean runnerSeen() {
        return runnerSeen;
    }

    public static boolean testsOverlapped() {
        return overlapped;
    }
}
