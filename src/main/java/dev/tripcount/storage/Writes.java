package dev.tripcount.storage;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Runs a change as one transaction, one change at a time, and returns only once it is on disk. */
@Component
public class Writes {
    private final TransactionTemplate transactions;
    private final JdbcClient jdbc;
    private final Database database;
    // Changes look before they write (is this a retry? does another run hold this original?). They are short, since
    // parsing and packing come first, so taking turns costs little and leaves no race to reason about.
    private final ReentrantLock turn = new ReentrantLock(true);

    Writes(TransactionTemplate transactions, JdbcClient jdbc, Database database) {
        this.database = database;
        this.transactions = transactions;
        this.jdbc = jdbc;
    }

    /** A change made inside another joins it. */
    public <T> T get(Supplier<T> change) {
        if (turn.isHeldByCurrentThread()) {
            return change.get();
        }
        turn.lock();
        try {
            return requireNonNull(transactions.execute(status -> {
                if (database == Database.POSTGRESQL) {
                    // Replicas take turns too.
                    jdbc.sql("select pg_advisory_xact_lock(hashtext(current_schema()))")
                            .query()
                            .listOfRows();
                } else {
                    TransactionSynchronizationManager.registerSynchronization(new Checkpoint());
                }
                return change.get();
            }));
        } finally {
            turn.unlock();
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

    public void run(Runnable change) {
        get(() -> {
            change.run();
            return true;
        });
    }
}
