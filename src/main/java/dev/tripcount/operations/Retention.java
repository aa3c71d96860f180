package dev.tripcount.operations;

import dev.tripcount.commit.CommitRun;
import dev.tripcount.commit.Lineages;
import dev.tripcount.commit.Ref;
import dev.tripcount.profile.text.Words;
import dev.tripcount.project.Project;
import dev.tripcount.project.ProjectSettings;
import dev.tripcount.project.Projects;
import dev.tripcount.review.measurement.Measurements;
import dev.tripcount.run.Pins;
import dev.tripcount.run.RunIndex;
import dev.tripcount.run.Runs;
import dev.tripcount.run.store.Originals;
import dev.tripcount.source.SourceSweep;
import dev.tripcount.storage.Ids;
import dev.tripcount.storage.LockTimeout;
import dev.tripcount.storage.Locks;
import dev.tripcount.storage.Writes;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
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

    private final RunIndex index;
    private final Lineages lineages;
    private final Projects projects;
    private final Runs runs;
    private final Measurements measurements;
    private final Pins pins;
    private final SourceSweep sources;
    private final Originals originals;
    private final Writes writes;

    Retention(
            RunIndex index,
            Lineages lineages,
            Projects projects,
            Runs runs,
            Measurements measurements,
            Pins pins,
            SourceSweep sources,
            Originals originals,
            Writes writes) {
        this.originals = originals;
        this.sources = sources;
        this.index = index;
        this.lineages = lineages;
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
        List<String> expired = cutOff == null ? List.of() : expired(project, cutOff);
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
    private List<String> expired(Project project, Instant cutOff) {
        ProjectSettings settings = project.settings();
        Ref main = Ref.ofBranch(settings.mainBranch());
        Set<String> spared = new HashSet<>(pins.labels(project).keySet());
        index.tracks(project.name())
                .forEach(track -> lineages.of(track)
                        .newest(main, settings.regression().historyRuns())
                        .forEach(run -> spared.add(run.id())));
        index.uploadedBetween(project.name(), cutOff, Ids.END_OF_TIME).stream()
                .filter(kept -> !kept.ref().equals(main))
                .flatMap(kept -> measurements.withDetails(kept.track(), kept.key()).stream())
                .forEach(measured -> spared.addAll(measured.details().baselineRuns()));
        // All of an upload's metrics are deleted together, so keeping any one keeps the upload.
        index.withIds(List.copyOf(spared)).forEach(run -> spared.add(run.uploadId()));
        return index.uploadedBetween(project.name(), Instant.EPOCH, cutOff).stream()
                .filter(run -> run.id().equals(run.uploadId()) && !spared.contains(run.id()))
                .map(CommitRun::id)
                .toList();
    }
}
