package dev.tripcount.storage;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Runs a change as one transaction under its locks, and returns only once it is on disk. */
@Component
public class Writes {

    private static final Logger LOG = LoggerFactory.getLogger(Writes.class);

    private static final class Write {
        final Set<Locks.Lock> locks = new HashSet<>();
        final List<LocalLocks.Held> held = new ArrayList<>();
        final List<Runnable> afterwards = new ArrayList<>();
    }

    private static final ThreadLocal<Write> CURRENT = new ThreadLocal<>();

    private final TransactionTemplate transactions;
    private final JdbcClient jdbc;
    private final LocalLocks local;
    private final @Nullable ReplicaLocks replicas;

    Writes(TransactionTemplate transactions, JdbcClient jdbc, Database database, TimeLimits limits) {
        this.transactions = transactions;
        this.jdbc = jdbc;
        this.local = new LocalLocks(limits.lockTimeout());
        this.replicas = database == Database.POSTGRESQL ? new ReplicaLocks(jdbc, limits.timeout()) : null;
    }

    /**
     * A change made inside another joins it, and its locks are kept until that one ends.
     *
     * @throws LockTimeout if another write keeps one of the locks for too long
     */
    public <T> T get(Locks locks, Supplier<T> change) {
        if (CURRENT.get() != null) {
            lock(locks);
            return change.get();
        }
        Write write = new Write();
        T result = commit(write, locks, change);
        for (Runnable tidying : write.afterwards) {
            try {
                tidying.run();
            } catch (RuntimeException failure) {
                LOG.warn("The tidying after a change failed, and is left to the hourly sweep: {}", failure.toString());
            }
        }
        return result;
    }

    public void run(Locks locks, Runnable change) {
        get(locks, () -> {
            change.run();
            return true;
        });
    }

    /** Adds to the locks of the write that is under way. */
    public void lock(Locks locks) {
        lockReplicas(lockLocally(current(), locks));
    }

    /** Runs once the write that is under way has committed and let go of its locks. A failure is only logged. */
    public void afterwards(Runnable tidying) {
        current().afterwards.add(tidying);
    }

    /** Runs once the write that is under way has committed, while it still has its locks. */
    public void onCommit(Runnable step) {
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void afterCommit() {
                step.run();
            }
        });
    }

    private static Write current() {
        return requireNonNull(CURRENT.get(), "This must be called within a write");
    }

    private <T> T commit(Write write, Locks locks, Supplier<T> change) {
        boolean committed = false;
        CURRENT.set(write);
        try {
            Locks taken = lockLocally(write, locks);
            T result = requireNonNull(transactions.execute(status -> {
                lockReplicas(taken);
                if (replicas == null) {
                    TransactionSynchronizationManager.registerSynchronization(new Checkpoint());
                }
                return change.get();
            }));
            committed = true;
            return result;
        } catch (RuntimeException failure) {
            if (replicas != null && ReplicaLocks.timedOut(failure)) {
                replicas.endStuckHolders();
                throw new LockTimeout();
            }
            throw failure;
        } finally {
            CURRENT.remove();
            for (LocalLocks.Held held : write.held) {
                held.release(committed);
            }
        }
    }

    /** @return those that the write did not have yet */
    private Locks lockLocally(Write write, Locks locks) {
        Locks lacking = locks.without(write.locks);
        for (Locks.Lock lock : lacking.all()) {
            write.held.add(local.take(lock));
            write.locks.add(lock);
        }
        return lacking;
    }

    private void lockReplicas(Locks locks) {
        if (replicas != null) {
            replicas.take(locks);
        }
    }

    /**
     * H2 acknowledges a commit before it writes it, so kill -9 could lose it. This runs on the commit's own connection:
     * another might be to a database that has been reopened without it.
     */
    private final class Checkpoint implements TransactionSynchronization {
        @Override
        public void afterCommit() {
            jdbc.sql("checkpoint sync").update();
        }
    }
}
