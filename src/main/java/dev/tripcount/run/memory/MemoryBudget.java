package dev.tripcount.run.memory;

import dev.tripcount.format.Limits;
import dev.tripcount.web.Problem;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/** Counts the heap that is in use for profiles. Whatever is left over may hold decoded runs that nobody is using. */
@Component
public class MemoryBudget {

    private static final Duration PATIENCE = Duration.ofSeconds(20);

    /** Nobody is kept waiting by a job that waits for its turn, so it can outwait any request. */
    private static final int JOBS_PATIENCE = 15;

    private final long budget;
    private final Duration patience;
    private final Set<Lease> open = new HashSet<>();
    private final List<Runnable> caches = new CopyOnWriteArrayList<>();

    MemoryBudget() {
        this(Limits.defaults().memory(), PATIENCE);
    }

    MemoryBudget(long budget, Duration patience) {
        this.budget = budget;
        this.patience = patience;
    }

    public long total() {
        return budget;
    }

    /** What a cache may hold, besides the entries that are {@linkplain #isHeld held}. */
    public synchronized long spare() {
        return budget - used(lease -> true);
    }

    public synchronized boolean isHeld(Object key) {
        return open.stream().anyMatch(lease -> lease.shared.containsKey(key));
    }

    /** @param trim is run whenever there is less to spare */
    public void onPressure(Runnable trim) {
        caches.add(trim);
    }

    public synchronized Lease lease() {
        Lease lease = new Lease();
        open.add(lease);
        return lease;
    }

    private long used(Predicate<Lease> counted) {
        Map<Object, Long> shared = new HashMap<>();
        long own = 0;
        for (Lease lease : open) {
            if (counted.test(lease)) {
                own += lease.own;
                shared.putAll(lease.shared);
            }
        }
        return own + shared.values().stream().mapToLong(bytes -> bytes).sum();
    }

    /**
     * A thread that is alone may exceed the budget, since each profile has passed the limits. Threads never wait for
     * each other in a circle: one that holds nothing may wait, a reader may wait for those that only look, and any
     * other gives up at once.
     */
    private synchronized void change(Lease lease, long own, Map<Object, Long> shared, Duration longest) {
        Predicate<Lease> mine = other -> other.thread == lease.thread;
        boolean holdsNothing = used(mine) == 0;
        boolean onlyReads = open.stream().filter(mine).allMatch(other -> other.shared.isEmpty()) && shared.isEmpty();
        long deadline = System.nanoTime() + longest.toNanos();
        while (!tryChange(lease, own, shared, mine)) {
            boolean onlyLookersAreInTheWay = used(other -> other != lease && other.shared.isEmpty()) + own <= budget;
            if (!(holdsNothing || (onlyReads && onlyLookersAreInTheWay)) || !awaitRelease(deadline)) {
                throw Problem.unavailable(
                        "The server is working on other large profiles, and has no memory for this one yet.");
            }
        }
    }

    private boolean tryChange(Lease lease, long own, Map<Object, Long> shared, Predicate<Lease> mine) {
        long before = used(any -> true);
        long oldOwn = lease.own;
        Map<Object, Long> oldShared = lease.shared;
        lease.own = own;
        lease.shared = shared;
        long after = used(any -> true);
        if (after <= Math.max(budget, before) || after == used(mine)) {
            return true;
        }
        lease.own = oldOwn;
        lease.shared = oldShared;
        return false;
    }

    private boolean awaitRelease(long deadline) {
        try {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            return deadline - System.nanoTime() > 0;
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private synchronized void end(Lease lease) {
        open.remove(lease);
        notifyAll();
    }

    /** One thread's claim, until it is closed. Its methods throw a {@link Problem} with 503 if others leave no room. */
    public final class Lease implements AutoCloseable {

        private final Thread thread = Thread.currentThread();
        private long own;
        private Map<Object, Long> shared = Map.of();

        private Lease() {}

        /** For a profile that is being read or summed. */
        public void growTo(long bytes) {
            take(Math.max(bytes, own), shared);
        }

        /**
         * Replaces what it holds.
         *
         * @param runs the bytes of some decoded runs, each of which counts once however many hold it
         */
        public void take(long bytes, Map<?, Long> runs) {
            take(bytes, runs, patience);
        }

        /** The same, for a job. */
        public void await(long bytes, Map<?, Long> runs) {
            take(bytes, runs, patience.multipliedBy(JOBS_PATIENCE));
        }

        private void take(long bytes, Map<?, Long> runs, Duration longest) {
            change(this, bytes, Map.copyOf(runs), longest);
            caches.forEach(Runnable::run);
        }

        @Override
        public void close() {
            end(this);
        }
    }
}
