package dev.tripcount.run.upload;

import static java.util.Objects.requireNonNull;

import dev.tripcount.format.Formats;
import dev.tripcount.format.Limits;
import dev.tripcount.format.Reading;
import dev.tripcount.profile.Metric;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.Thresholds;
import dev.tripcount.profile.merge.Merge;
import dev.tripcount.project.ProjectSettings;
import dev.tripcount.project.Projects;
import dev.tripcount.run.Draft;
import dev.tripcount.run.Judging;
import dev.tripcount.run.Labels;
import dev.tripcount.run.Receipt;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.run.query.RunViews;
import dev.tripcount.run.store.Originals;
import dev.tripcount.storage.Sha256;
import dev.tripcount.storage.Writes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
        List<Draft> drafts;
        List<Outcome> outcomes;
        try (RunViews.Lease memory = views.lease()) {
            drafts = draftWhilePacking(spool, parameters, settings.thresholds(), memory);
            Reading account = new Reading(limits, null, memory::growTo);
            outcomes = writes.get(() -> retried(fingerprint).map(List::of).orElseGet(() -> {
                spool.files().forEach(file -> originals.keep(file.part().sha256(), file.packed()));
                return add(project, parameters, labels, fingerprint, drafts, account);
            }));
        }
        for (int i = 0; i < outcomes.size(); i++) {
            if (parameters.shard() == null) {
                views.remember(outcomes.get(i).run(), drafts.get(i));
            }
            if (outcomes.get(i).created()) {
                runs.announce(outcomes.get(i).run());
            }
        }
        return outcomes.get(0);
    }

    /** A run for each draft, or a shard of one. */
    private List<Outcome> add(
            String project,
            UploadParameters parameters,
            Labels labels,
            String fingerprint,
            List<Draft> drafts,
            Reading account) {
        ShardLabel shard = parameters.shard();
        List<Outcome> added = new ArrayList<>();
        for (Draft draft : drafts) {
            Judging judging = new Judging(
                    parameters.allMetrics() || drafts.size() > 1,
                    added.isEmpty() ? null : added.get(0).run().id());
            String own = added.isEmpty()
                    ? fingerprint
                    : Sha256.of(
                            fingerprint, draft.analysis().profile().measure().metric());
            added.add(
                    shard == null
                            ? new Outcome(runs.add(project, labels, own, draft, judging), true)
                            : shards.add(project, labels, shard, own, draft, judging, account));
            // A set that was begun with one metric stays so.
            if (!added.get(0).run().allMetrics()) {
                break;
            }
        }
        runs.dropIncompleteMetrics(added.get(0).run());
        return added;
    }

    private Optional<Outcome> retried(String fingerprint) {
        return runs.withFingerprint(fingerprint).map(run -> new Outcome(run, false));
    }

    private List<Draft> draftWhilePacking(
            Spool spool, UploadParameters parameters, Thresholds thresholds, RunViews.Lease memory) throws IOException {
        CompletableFuture<Void> packing = CompletableFuture.runAsync(() ->
                spool.files().forEach(file -> Uncheck.run(() -> Originals.pack(file.path(), file.packed()))));
        List<Draft> drafts;
        try {
            drafts = drafts(spool, parameters, thresholds, memory);
        } finally {
            // Even a refused upload waits, so that nothing writes to the spool after it has been cleared.
            packing.exceptionally(failure -> null).join();
        }
        packing.join();
        return drafts;
    }

    /** One for each metric that is to be judged, the file's default first. */
    private List<Draft> drafts(Spool spool, UploadParameters parameters, Thresholds thresholds, RunViews.Lease memory)
            throws IOException {
        String asked = parameters.allMetrics() ? null : parameters.metric();
        Reading usual = new Reading(limits, asked, memory::growTo);
        Draft first = draft(spool, parameters, thresholds, usual);
        boolean all = parameters.allMetrics() || (asked == null && usual.allMetricsJudged());
        List<Draft> drafts = new ArrayList<>(List.of(first));
        for (Metric metric : all ? first.metrics() : List.<Metric>of()) {
            if (!metric.name()
                    .equals(Metric.of(first.analysis().profile().measure()).name())) {
                Reading reading = new Reading(limits, metric.name(), memory::growTo);
                reading.use(drafts.stream().mapToLong(Draft::footprint).sum());
                drafts.add(draft(spool, parameters, thresholds, reading));
            }
        }
        return drafts;
    }

    private Draft draft(Spool spool, UploadParameters parameters, Thresholds thresholds, Reading reading)
            throws IOException {
        Profile profile = null;
        Map<String, String> namesByDigest = new HashMap<>();
        for (Spool.Received file : spool.files()) {
            String same =
                    namesByDigest.putIfAbsent(file.part().sha256(), file.part().name());
            if (same != null) {
                reading.warnOfRepeat(same, file.part().name());
            }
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
        if (requireNonNull(profile).measure().metric() == null && reading.askedMetric() != null) {
            reading.warn("The parameter metric was ignored: this format has only one.");
        }
        return Draft.of(
                profile,
                thresholds,
                new Receipt.Remarks(reading.warnings(), reading.skipped(), List.of(), reading.labels()),
                spool.parts(),
                reading.metrics(profile.measure()));
    }

    static Profile atRate(Profile profile, @Nullable Long rate) {
        return rate == null
                ? profile
                : profile.withHeader(
                        profile.header().withMeasure(profile.measure().withSamplingRate(rate)));
    }
}
