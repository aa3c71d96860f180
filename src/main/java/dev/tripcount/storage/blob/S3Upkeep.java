package dev.tripcount.storage.blob;

import dev.tripcount.profile.text.Words;
import dev.tripcount.storage.Ids;
import dev.tripcount.storage.Locks;
import dev.tripcount.storage.Writes;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** With S3, moves the blobs that are still in rows there, and deletes the objects that no row names. */
@Component
public class S3Upkeep {

    private static final Logger LOG = LoggerFactory.getLogger(S3Upkeep.class);

    /** Few enough that their blobs fit in memory. */
    private static final int ROWS_AT_ONCE = 8;

    private static final int ROWS_LISTED = 10_000;

    private final BlobStore store;
    private final JdbcClient jdbc;
    private final Writes writes;

    private Set<String> orphansLastTime = Set.of();
    private boolean moved;

    S3Upkeep(BlobStore store, JdbcClient jdbc, Writes writes) {
        this.store = store;
        this.jdbc = jdbc;
        this.writes = writes;
    }

    /** Until it has once come to the end. Replicas may do it at the same time. */
    @Scheduled(fixedDelayString = "1m")
    void move() {
        if (moved || !(store instanceof S3Blobs)) {
            return;
        }
        long count = BlobStore.TABLES.entrySet().stream()
                .mapToLong(table -> move(table.getKey(), table.getValue()))
                .sum();
        moved = true;
        if (count > 0) {
            LOG.info("Moved {} to S3. None is left in the database.", Words.count(count, "blob"));
        }
    }

    private long move(String table, List<String> key) {
        String one = " where " + key.get(0) + " = ? and " + key.get(1) + " = ? and object_key is null";
        long count = 0;
        List<List<Object>> rows;
        do {
            rows = jdbc.sql("select " + String.join(", ", key) + " from " + table + " where object_key is null limit "
                            + ROWS_LISTED)
                    .query((row, number) -> List.of(row.getObject(1), row.getObject(2)))
                    .list();
            for (int from = 0; from < rows.size(); from += ROWS_AT_ONCE) {
                Map<List<Object>, byte[]> contents = new HashMap<>();
                for (List<Object> row : rows.subList(from, Math.min(from + ROWS_AT_ONCE, rows.size()))) {
                    jdbc.sql("select data from " + table + one).params(row).query(found -> {
                        contents.put(row, found.getBytes(1));
                    });
                }
                Map<List<Object>, Blob> objects = store.putAll(contents);
                // A row that has been replaced meanwhile has a key of its own, and is left alone.
                writes.run(
                        Locks.NONE,
                        () -> objects.forEach(
                                (row, blob) -> jdbc.sql("update " + table + " set data = ?, object_key = ?" + one)
                                        .param(blob.data())
                                        .param(store.checked(blob).key())
                                        .params(row)
                                        .update()));
                count += objects.size();
            }
        } while (!rows.isEmpty());
        return count;
    }

    @Scheduled(initialDelayString = "10m", fixedDelayString = "1h")
    void sweep() {
        sweep(Instant.now());
    }

    /** An object goes when two sweeps in a row find it without a row, since a backup may still be reading it. */
    public synchronized void sweep(Instant now) {
        if (!(store instanceof S3Blobs s3)) {
            return;
        }
        Instant settled = now.minus(S3Blobs.ROW_DEADLINE.multipliedBy(2));
        Set<String> orphans = new HashSet<>();
        s3.list(keys -> orphans.addAll(withoutRows(keys.stream()
                .filter(key -> S3Blobs.madeAt(key).isBefore(settled))
                .toList())));
        s3.delete(orphans.stream().filter(orphansLastTime::contains).toList());
        orphans.removeAll(orphansLastTime);
        orphansLastTime = orphans;
    }

    private List<String> withoutRows(List<String> keys) {
        String unnamed = BlobStore.TABLES.keySet().stream()
                .map(table -> "not exists (select 1 from " + table + " where object_key = ids.id)")
                .collect(Collectors.joining(" and "));
        return Ids.inBatches(
                keys,
                batch -> jdbc.sql("select ids.id from " + Ids.TABLE + " where " + unnamed)
                        .param(batch)
                        .query((row, number) -> row.getString(1))
                        .list());
    }
}
