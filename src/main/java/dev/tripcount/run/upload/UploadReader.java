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
import dev.tripcount.run.Draft;
import dev.tripcount.run.Drafts;
import dev.tripcount.run.Receipt;
import dev.tripcount.run.memory.MemoryBudget;
import dev.tripcount.run.store.Originals;
import dev.tripcount.storage.Workers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Reads and packs the files of an upload, so that only rows are left to write. */
@Component
class UploadReader {

    record Read(List<Draft> drafts, List<Originals.Pending> originals) {}

    private final Drafts drafting;
    private final Originals originals;
    private final Workers workers;
    private final Limits limits;

    UploadReader(Drafts drafting, Originals originals, Workers workers, LimitSettings limits) {
        this.drafting = drafting;
        this.originals = originals;
        this.workers = workers;
        this.limits = limits.forReading();
    }

    Read read(Spool spool, UploadParameters parameters, Thresholds thresholds, MemoryBudget.Lease memory)
            throws IOException {
        CompletableFuture<Void> packing = CompletableFuture.runAsync(
                () -> spool.files().forEach(file -> Uncheck.run(() -> Originals.pack(file.path(), file.packed()))),
                workers);
        List<Draft> drafts;
        try {
            drafts = drafts(spool, parameters, thresholds, memory);
        } finally {
            // Even a refused upload waits, so that nothing writes to the spool after it has been cleared.
            packing.exceptionally(failure -> null).join();
        }
        Workers.await(packing);
        return new Read(
                drafts,
                spool.files().stream()
                        .map(file -> originals.prepare(file.part().sha256(), file.packed()))
                        .toList());
    }

    /** One for each metric that is to be judged, the file's default first. */
    private List<Draft> drafts(
            Spool spool, UploadParameters parameters, Thresholds thresholds, MemoryBudget.Lease memory)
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
        return drafting.of(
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
