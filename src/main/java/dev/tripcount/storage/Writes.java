package dev.tripcount.storage;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Runs a change as one transaction, one change at a time, and returns only once it is on disk. */
@Component
public class Writes {
    private final TransactionTemplate transactions;
    private final JdbcClient jdbc;
    // Changes look before they write (is this a retry? does another run hold this original?). They are short, since
    // parsing and packing come first, so taking turns costs little and leaves no race to reason about.
    private final ReentrantLock turn = new ReentrantLock(true);

    Writes(TransactionTemplate transactions, JdbcClient jdbc) {
        this.transactions = transactions;
        this.jdbc = jdbc;
    }

    /** A change made inside another joins it. */
    public <T> T get(Supplier<T> change) {
        if (turn.isHeldByCurrentThread()) {
            return change.get();
        }
        T result;
        turn.lock();
        try {
            result = requireNonNull(transactions.execute(status -> change.get()));
        } finally {
            turn.unlock();
        }
        // H2 acknowledges a commit before it writes it: without this, kill -9 loses the last second.
        jdbc.sql("checkpoint sync").update();
        return result;
    }

    public void run(Runnable change) {
        get(() -> {
            change.run();
            return true;
        });
    }
}
