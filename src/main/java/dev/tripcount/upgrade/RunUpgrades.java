package dev.tripcount.upgrade;

import dev.tripcount.profile.Counts;
import dev.tripcount.profile.text.Words;
import dev.tripcount.run.PreparedRun;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.run.store.Sections;
import dev.tripcount.run.store.WeightIndex;
import dev.tripcount.storage.Locks;
import dev.tripcount.storage.StoredJson;
import dev.tripcount.storage.Writes;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Works through the table {@code run_upgrade}. Each upload is one write, so a start that is killed goes on where it was. */
@Component
@DependsOnDatabaseInitialization
record RunUpgrades(JdbcClient jdbc, Runs runs, Rereader rereader, Sections sections, WeightIndex weights, Writes writes)
        implements SmartInitializingSingleton {
    private static final Logger LOG = LoggerFactory.getLogger(RunUpgrades.class);
    private static final Duration PROGRESS_INTERVAL = Duration.ofSeconds(5);

    @Override
    public void afterSingletonsInstantiated() {
        // A merge comes after the runs that it is the sum of.
        List<String> ids = jdbc.sql(
                        "select r.id from run_upgrade u join run r on r.id = u.run_id order by r.merged, r.created_at")
                .query((row, number) -> row.getString(1))
                .list();
        Instant nextReport = Instant.now();
        for (int done = 0; done < ids.size(); done++) {
            if (!Instant.now().isBefore(nextReport)) {
                LOG.info(
                        "Upgrading runs from their originals: {} of {} done",
                        Words.count(done),
                        Words.count(ids.size()));
                nextReport = Instant.now().plus(PROGRESS_INTERVAL);
            }
            runs.find(ids.get(done)).filter(this::isWaiting).ifPresent(this::upgrade);
        }
    }

    /** Another replica may have done it. */
    private boolean isWaiting(Run upload) {
        return jdbc.sql("select count(*) from run_upgrade where run_id = ?")
                        .param(upload.id())
                        .query(Long.class)
                        .single()
                > 0;
    }

    private void upgrade(Run upload) {
        Rereader.Reread reread = rereader.of(upload);
        writes.run(Locks.run(upload.project(), upload.id()), () -> {
            if (isWaiting(upload)) {
                reread.rows().forEach(this::replace);
                if (!reread.tooLarge()) {
                    jdbc.sql("delete from run_upgrade where run_id = ?")
                            .param(upload.id())
                            .update();
                }
            }
        });
    }

    private void replace(Rereader.Row row) {
        String id = row.run.id();
        row.shards.forEach((number, blobs) -> sections.putShard(id, number, blobs));
        ObjectNode receipt = StoredJson.MAPPER.valueToTree(row.run.receipt());
        receipt.putPOJO("warnings_by_metric", row.warnings);
        jdbc.sql("update run set metrics = ?, receipt = ? where id = ?")
                .params(StoredJson.write(row.metrics), StoredJson.write(receipt), id)
                .update();
        PreparedRun whole = row.whole;
        if (whole != null) {
            sections.put(id, whole.sections());
            weights.put(id, whole.heaviest());
            jdbc.sql("update run set footprint = ?, total_samples = ? where id = ?")
                    .param(whole.footprint())
                    .param(Counts.orNull(whole.analysis().profile().header().totalSamples()))
                    .param(id)
                    .update();
        }
    }
}
