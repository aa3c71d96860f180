package dev.tripcount.storage;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** The locks among this server's threads. They come before the database's, so that waiting takes no connection. */
final class LocalLocks {

    private static final class Entry {
        final ReentrantReadWriteLock lock = new ReentrantReadWriteLock(true);
        final AtomicLong commits = new AtomicLong();
    }

    /** Refers to its entry, which is what keeps that in the table. */
    static final class Held {
        private final Entry entry;
        private final java.util.concurrent.locks.Lock side;

        private Held(Entry entry, boolean shared) {
            this.entry = entry;
            this.side = shared ? entry.lock.readLock() : entry.lock.writeLock();
        }

        void release(boolean committed) {
            if (committed && entry.lock.isWriteLockedByCurrentThread()) {
                entry.commits.incrementAndGet();
            }
            side.unlock();
        }
    }

    private final LoadingCache<String, Entry> entries =
            Caffeine.newBuilder().weakValues().build(key -> new Entry());
    private final Duration timeout;

    LocalLocks(Duration timeout) {
        this.timeout = timeout;
    }

    /** Waits for as long as the queue moves, so only a holder that is stuck causes a timeout. */
    Held take(Locks.Lock lock) {
        Held held = new Held(entries.get(lock.key()), lock.shared());
        try {
            long seen;
            do {
                seen = held.entry.commits.get();
                if (held.side.tryLock(timeout.toMillis(), TimeUnit.MILLISECONDS)) {
                    return held;
                }
            } while (held.entry.commits.get() != seen);
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        }
        throw new LockTimeout();
    }
}
