package dev.tripcount.run.upload;

import static java.util.Objects.requireNonNull;

import dev.tripcount.format.Formats;
import dev.tripcount.format.Limits;
import dev.tripcount.format.Reading;
import dev.tripcount.profile.Merge;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.Thresholds;
import dev.tripcount.project.ProjectSettings;
import dev.tripcount.project.Projects;
import dev.tripcount.run.Draft;
import dev.tripcount.run.Labels;
import dev.tripcount.run.Receipt;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.run.query.RunViews;
import dev.tripcount.run.store.Originals;
import dev.tripcount.storage.Writes;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Turns the files of an upload into a stored run. */
@Service
public class Uploads {
    /** @param created false for a retry, which gives the run that the first try made */
    public record Outcome(Run run, boolean created) {}

    private final Runs runs;
    private final RunViews views;
    private final Projects projects;
    private final Originals originals;
    private final Shards shards;
    private final Writes writes;
    private final Admission admission;
    private final Limits limits;

    Uploads(
            Runs runs,
            RunViews views,
            Projects projects,
            Originals originals,
            Shards shards,
            Writes writes,
            Admission admission,
            LimitSettings limits) {
        this.admission = admission;
        this.shards = shards;
        this.runs = runs;
        this.views = views;
        this.projects = projects;
        this.originals = originals;
        this.writes = writes;
        this.limits = limits.forReading();
    }

    public Outcome store(String project, UploadParameters parameters, Spool spool) throws IOException {
        ProjectSettings settings = projects.settings(project);
        Labels labels = parameters.labels(settings);
        String fingerprint = parameters.fingerprint(project, labels, spool.parts());
        // Looking again in turn waits for a first try that is not yet on disk.
        Optional<Outcome> retry = retried(fingerprint).flatMap(seen -> writes.get(() -> retried(fingerprint)));
        if (retry.isPresent()) {
            return retry.get();
        }
        return admission.admit(() -> storeNew(project, parameters, spool, settings, labels, fingerprint));
    }

    private Outcome storeNew(
            String project,
            UploadParameters parameters,
            Spool spool,
            ProjectSettings settings,
            Labels labels,
            String fingerprint)
            throws IOException {
        ShardLabel shard = parameters.shard();
        Draft draft;
        Outcome outcome;
        try (RunViews.Lease memory = views.lease()) {
            Reading reading = new Reading(limits, parameters.metric(), memory::growTo);
            draft = draftWhilePacking(spool, parameters, settings.thresholds(), reading);
            outcome = writes.get(() -> retried(fingerprint).orElseGet(() -> {
                spool.files().forEach(file -> originals.keep(file.part().sha256(), file.packed()));
                return shard == null
                        ? new Outcome(runs.add(project, labels, fingerprint, draft), true)
                        : shards.add(project, labels, shard, fingerprint, draft, reading);
            }));
        }
        if (shard == null) {
            views.remember(outcome.run(), draft);
        }
        return outcome.created() ? new Outcome(runs.announce(outcome.run()), true) : outcome;
    }

    private Optional<Outcome> retried(String fingerprint) {
        return runs.withFingerprint(fingerprint).map(run -> new Outcome(run, false));
    }

    private Draft draftWhilePacking(Spool spool, UploadParameters parameters, Thresholds thresholds, Reading reading)
            throws IOException {
        CompletableFuture<Void> packing = CompletableFuture.runAsync(() ->
                spool.files().forEach(file -> Uncheck.run(() -> Originals.pack(file.path(), file.packed()))));
        Draft draft;
        try {
            draft = draft(spool, parameters, thresholds, reading);
        } finally {
            // Even a refused upload waits, so that nothing writes to the spool after it has been cleared.
            packing.exceptionally(failure -> null).join();
        }
        packing.join();
        return draft;
    }

    private Draft draft(Spool spool, UploadParameters parameters, Thresholds thresholds, Reading reading)
            throws IOException {
        Profile profile = null;
        for (Spool.Received file : spool.files()) {
            try {
                if (profile != null) {
                    reading.keepOnly(profile);
                }
                Profile part = atRate(Formats.read(file.path(), reading), parameters.samplingRate());
                profile = profile == null ? part : Merge.of(profile, part);
            } catch (ProfileException refused) {
                throw spool.files().size() == 1
                        ? refused
                        : refused.in(file.part().name());
            }
        }
        if (requireNonNull(profile).measure().metric() == null && parameters.metric() != null) {
            reading.warn("The parameter metric was ignored: this format has only one.");
        }
        return Draft.of(
                profile,
                thresholds,
                new Receipt.Remarks(reading.warnings(), reading.skipped(), List.of()),
                spool.parts());
    }

    private static Profile atRate(Profile profile, @Nullable Long rate) {
        return rate == null
                ? profile
                : profile.withHeader(
                        profile.header().withMeasure(profile.measure().withSamplingRate(rate)));
    }
}
