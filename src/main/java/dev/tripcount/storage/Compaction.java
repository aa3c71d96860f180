package dev.tripcount.storage;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.HikariPoolMXBean;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.function.IOSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.env.Environment;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Keeps an H2 file small. H2 only appends to it, since reusing space is not safe from kill -9. So the live data is copied
 * to a new file, which takes the old one's place in one rename.
 */
@Component
@DependsOnDatabaseInitialization
class Compaction {
    private static final Logger LOG = LoggerFactory.getLogger(Compaction.class);
    private static final long LEAST_WASTE = 4L << 20;

    /** A server that is never quiet compacts once the waste is this much, and this many times the live data. */
    private static final long URGENT_WASTE = 256L << 20;

    private static final int URGENT_RATIO = 4;

    /** So little live data is copied in a fraction of a second, while requests wait. */
    private static final long QUICK = 8L << 20;

    private static final Duration DRAINING = Duration.ofMillis(250);
    private static final Duration AFTER_FAILURE = Duration.ofMinutes(1);

    private final HikariDataSource pool;
    private final JdbcClient jdbc;
    private final Optional<H2File> database;
    private final Duration quietTime;
    private long lastSize;
    private long compactedSize;
    private Instant lastGrowth = Instant.now();
    private Instant nextTry = Instant.now();

    Compaction(
            HikariDataSource pool,
            JdbcClient jdbc,
            Environment settings,
            @Value("${tripcount.compact-after}") Duration quietTime) {
        this.pool = pool;
        this.jdbc = jdbc;
        this.quietTime = quietTime;
        this.database = H2File.of(settings);
    }

    @Scheduled(initialDelayString = "2s", fixedDelayString = "2s")
    synchronized void compactIfWasteful() {
        if (database.isEmpty() || pool.isClosed() || Instant.now().isBefore(nextTry)) {
            return;
        }
        try {
            compactIfWasteful(database.get());
        } catch (IOException | DataAccessException failure) {
            LOG.warn(
                    "The database file could not be compacted: {}",
                    NestedExceptionUtils.getMostSpecificCause(failure).toString());
            nextTry = Instant.now().plus(AFTER_FAILURE);
        }
    }

    private void compactIfWasteful(H2File file) throws IOException {
        long size = Files.size(file.path());
        if (size != lastSize) {
            lastSize = size;
            lastGrowth = Instant.now();
        }
        boolean quiet = !Instant.now().isBefore(lastGrowth.plus(quietTime));
        if (size == compactedSize || size < (quiet ? LEAST_WASTE : URGENT_WASTE)) {
            return;
        }
        long live = size * percent("info.FILL_RATE") * percent("info.CHUNKS_FILL_RATE") / 10_000;
        boolean quick = live <= QUICK && size <= 2 * URGENT_WASTE;
        if (size - live <= (quiet ? Math.max(LEAST_WASTE, live) : Math.max(URGENT_WASTE, URGENT_RATIO * live))
                || Files.getFileStore(file.path()).getUsableSpace() < 2 * live + (quick ? 0 : size)) {
            return;
        }
        Instant began = Instant.now();
        if (quick ? whileRequestsWait(() -> true, file::compact) : besideRequests(file)) {
            // Opening it again writes a little.
            jdbc.sql("checkpoint sync").update();
            compactedSize = Files.size(file.path());
            LOG.info(
                    "Compacted the database file from {} to {} KB, in {} ms",
                    size >> 10,
                    compactedSize >> 10,
                    Duration.between(began, Instant.now()).toMillis());
        } else {
            // A busy server spends at most a tenth of its time on copies that come to nothing.
            nextTry = Instant.now()
                    .plus(quietTime)
                    .plus(Duration.between(began, Instant.now()).multipliedBy(10));
        }
    }

    private int percent(String setting) {
        return jdbc.sql("select setting_value from information_schema.settings where setting_name = ?")
                .param(setting)
                .query(Integer.class)
                .single();
    }

    /** Compacts a copy while requests go on. If one of them writes, the copy is thrown away. */
    private boolean besideRequests(H2File file) throws IOException {
        long size = writtenSize(file);
        try {
            JdbcTemplate copy = new JdbcTemplate(file.copy());
            if (writtenSize(file) != size) {
                return false;
            }
            copy.execute("shutdown compact");
            file.syncCopy();
            return writtenSize(file) == size
                    && whileRequestsWait(() -> writtenSize(file) == size, file::replaceWithCopy);
        } finally {
            file.discardCopy();
        }
    }

    /** Since H2 only appends, the size tells whether anything has changed. */
    private static long writtenSize(H2File file) throws IOException {
        new JdbcTemplate(file.original()).execute("checkpoint");
        return Files.size(file.path());
    }

    /** A request that keeps its connection, such as a backup, puts it off instead. */
    private boolean whileRequestsWait(IOSupplier<Boolean> stillWanted, IORunnable replace) throws IOException {
        HikariPoolMXBean connections = pool.getHikariPoolMXBean();
        Instant deadline = Instant.now().plus(DRAINING);
        connections.suspendPool();
        try {
            while (connections.getActiveConnections() > 0) {
                if (Instant.now().isAfter(deadline)) {
                    return false;
                }
                LockSupport.parkNanos(1_000_000);
            }
            if (!stillWanted.get()) {
                return false;
            }
            try {
                replace.run();
            } finally {
                connections.softEvictConnections();
            }
            return true;
        } finally {
            connections.resumePool();
        }
    }
}
