package dev.tripcount.operations;

import dev.tripcount.profile.text.Words;
import dev.tripcount.project.Project;
import dev.tripcount.project.ProjectSettings;
import dev.tripcount.project.Projects;
import dev.tripcount.review.baseline.Track;
import dev.tripcount.review.measurement.Measurements;
import dev.tripcount.run.Pins;
import dev.tripcount.run.Runs;
import dev.tripcount.run.store.Originals;
import dev.tripcount.source.SourceSweep;
import dev.tripcount.storage.Ids;
import dev.tripcount.storage.LockTimeout;
import dev.tripcount.storage.Locks;
import dev.tripcount.storage.Writes;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Service;

/**
 * Deletes the runs that are older than their project's retention period, except pinned runs and current baselines, and
 * then the sources and original files that nothing uses.
 */
@Service
public class Retention {
    private static final Logger LOG = LoggerFactory.getLogger(Retention.class);
    /** Deleting in batches lets uploads take the lock in between. */
    private static final int BATCH = 100;

    private final JdbcClient jdbc;
    private final Projects projects;
    private final Runs runs;
    private final Measurements measurements;
    private final Pins pins;
    private final SourceSweep sources;
    private final Originals originals;
    private final Writes writes;

    Retention(
            JdbcClient jdbc,
            Projects projects,
            Runs runs,
            Measurements measurements,
            Pins pins,
            SourceSweep sources,
            Originals originals,
            Writes writes) {
        this.originals = originals;
        this.sources = sources;
        this.jdbc = jdbc;
        this.projects = projects;
        this.runs = runs;
        this.measurements = measurements;
        this.pins = pins;
        this.writes = writes;
    }

    @Scheduled(initialDelayString = "5m", fixedDelayString = "1h")
    void sweep() {
        sweep(Instant.now());
    }

    void sweep(Instant now) {
        for (Project project : projects.all()) {
            try {
                sweep(project, now);
            } catch (LockTimeout busy) {
                LOG.warn("Retention passed over {}, which is busy", project.name());
            }
        }
        originals.sweep();
    }

    private void sweep(Project project, Instant now) {
        Integer days = project.settings().retentionDays();
        Instant cutOff = days == null ? null : now.minus(Duration.ofDays(days));
        List<String> expired = cutOff == null ? List.of() : expired(project, cutOff.atOffset(ZoneOffset.UTC));
        for (int from = 0; from < expired.size(); from += BATCH) {
            List<String> batch = expired.subList(from, Math.min(from + BATCH, expired.size()));
            writes.run(
                    Locks.project(project.name()),
                    () -> runs.expire(batch.stream()
                            .filter(id -> pins.label(id).isEmpty())
                            .toList()));
        }
        if (!expired.isEmpty()) {
            LOG.info("Retention deleted {} from {}", Words.count(expired.size(), "run"), project.name());
        }
        sources.sweep(project.name(), cutOff);
    }

    /** A current baseline is main's newest runs of a series, or the runs that a kept branch run was compared with. */
    private List<String> expired(Project project, OffsetDateTime cutOff) {
        ProjectSettings settings = project.settings();
        Set<String> spared = new HashSet<>(ids(
                "select id from (select id, row_number() over (partition by series, work is null"
                        + " order by committed_at desc, created_at desc) as place from run where project = ? and branch = ? and pull_request is null and complete and not merged) ranked"
                        + " where place <= ?",
                project.name(),
                settings.mainBranch(),
                settings.regression().historyRuns()));
        ids(
                        "select id from run where project = ? and (branch <> ? or pull_request is not null) and created_at >= ?",
                        project.name(),
                        settings.mainBranch(),
                        cutOff)
                .stream()
                .flatMap(id -> runs.find(id).stream())
                .flatMap(kept -> measurements.withDetails(Track.of(kept), kept.commitKey()).stream())
                .forEach(measured -> spared.addAll(measured.details().baselineRuns()));
        // All of an upload's metrics are deleted together, so keeping any one keeps the upload.
        spared.addAll(Ids.inBatches(
                List.copyOf(spared),
                batch -> jdbc.sql("select r.upload_id from " + Ids.TABLE
                                + " left join run r on r.id = ids.id where r.upload_id is not null")
                        .param(batch)
                        .query((row, number) -> row.getString(1))
                        .list()));
        return ids(
                        "select id from run where project = ? and created_at < ? and upload_id is null and id not in (select run_id from pin)",
                        project.name(),
                        cutOff)
                .stream()
                .filter(id -> !spared.contains(id))
                .toList();
    }

    private List<String> ids(String query, Object... values) {
        return jdbc.sql(query)
                .params(values)
                .query((row, number) -> row.getString(1))
                .list();
    }
}
