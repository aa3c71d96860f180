package dev.tripcount.storage;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.HikariPoolMXBean;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Keeps an H2 file small. H2 only appends to it, since reusing space is not safe from kill -9. So the live data is
 * copied to a new file, which takes the old one's place in one rename.
 */
@Component
class Compaction {

    private static final Logger LOG = LoggerFactory.getLogger(Compaction.class);

    private static final long LEAST_WASTE = 4L << 20;

    /** A server that is never quiet is held up once the waste is this much, and this many times the live data. */
    private static final long URGENT_WASTE = 256L << 20;

    private static final int URGENT_RATIO = 4;
    private static final Duration DRAINING = Duration.ofSeconds(1);
    private static final Duration AFTER_FAILURE = Duration.ofMinutes(1);

    private final HikariDataSource pool;
    private final JdbcClient jdbc;
    private final boolean wanted;
    private final Duration quietTime;

    private long lastSize;
    private long compactedSize;
    private Instant lastGrowth = Instant.now();
    private Instant nextTry = Instant.now();

    Compaction(HikariDataSource pool, JdbcClient jdbc, @Value("${tripcount.compact-after}") Duration quietTime) {
        this.pool = pool;
        this.jdbc = jdbc;
        this.quietTime = quietTime;
        this.wanted = pool.getJdbcUrl().startsWith("jdbc:h2:file:");
    }

    @Scheduled(initialDelayString = "2s", fixedDelayString = "2s")
    synchronized void compactIfWasteful() {
        if (!wanted || pool.isClosed() || Instant.now().isBefore(nextTry)) {
            return;
        }
        try {
            Path file = Path.of(
                    jdbc.sql("select database_path()").query(String.class).single() + ".mv.db");
            if (isDue(file)) {
                compact(file);
            }
        } catch (IOException | DataAccessException failure) {
            LOG.warn(
                    "The database file could not be compacted: {}",
                    NestedExceptionUtils.getMostSpecificCause(failure).toString());
            nextTry = Instant.now().plus(AFTER_FAILURE);
        }
    }

    private boolean isDue(Path file) throws IOException {
        long size = Files.size(file);
        if (size != lastSize) {
            lastSize = size;
            lastGrowth = Instant.now();
        }
        boolean quiet = !Instant.now().isBefore(lastGrowth.plus(quietTime));
        if (size == compactedSize || size < (quiet ? LEAST_WASTE : URGENT_WASTE)) {
            return false;
        }
        long live = size * percent("info.FILL_RATE") * percent("info.CHUNKS_FILL_RATE") / 10_000;
        return size - live > (quiet ? Math.max(LEAST_WASTE, live) : Math.max(URGENT_WASTE, URGENT_RATIO * live))
                && Files.getFileStore(file).getUsableSpace() > 2 * live;
    }

    private int percent(String setting) {
        return jdbc.sql("select setting_value from information_schema.settings where setting_name = ?")
                .param(setting)
                .query(Integer.class)
                .single();
    }

    /** Requests wait meanwhile. One that keeps its connection, such as a backup, puts it off instead. */
    private void compact(Path file) throws IOException {
        HikariPoolMXBean connections = pool.getHikariPoolMXBean();
        Instant began = Instant.now();
        connections.suspendPool();
        try {
            while (connections.getActiveConnections() > 0) {
                if (Instant.now().isAfter(began.plus(DRAINING))) {
                    nextTry = Instant.now().plus(quietTime);
                    return;
                }
                LockSupport.parkNanos(1_000_000);
            }
            // Outside the pool, which would keep a connection that SHUTDOWN has closed.
            new JdbcTemplate(new DriverManagerDataSource(
                            pool.getJdbcUrl(), pool.getUsername(), requireNonNullElse(pool.getPassword(), "")))
                    .execute("shutdown compact");
            syncFolder(requireNonNull(file.getParent()));
        } finally {
            connections.softEvictConnections();
            connections.resumePool();
        }
        // Opening it again writes a little.
        jdbc.sql("checkpoint sync").update();
        compactedSize = Files.size(file);
        LOG.info(
                "Compacted the database file from {} to {} KB, in {} ms",
                lastSize >> 10,
                compactedSize >> 10,
                Duration.between(began, Instant.now()).toMillis());
    }

    /** So that a power cut cannot undo the rename, and with it all later commits. Windows opens no folder. */
    private static void syncFolder(Path folder) throws IOException {
        if (File.separatorChar == '/') {
            try (FileChannel channel = FileChannel.open(folder)) {
                channel.force(true);
            }
        }
    }
}
