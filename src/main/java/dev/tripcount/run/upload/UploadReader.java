package dev.tripcount.run.upload;

import static java.util.Objects.requireNonNull;

import dev.tripcount.format.Formats;
import dev.tripcount.format.Limits;
import dev.tripcount.format.ReadContext;
import dev.tripcount.profile.Metric;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.Thresholds;
import dev.tripcount.profile.merge.Merge;
import dev.tripcount.run.PreparedRun;
import dev.tripcount.run.Receipt;
import dev.tripcount.run.RunPreparer;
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

    record Read(List<PreparedRun> preparedRuns, List<Originals.Pending> originals) {}

    private final RunPreparer preparer;
    private final Originals originals;
    private final Workers workers;
    private final Limits limits;

    UploadReader(RunPreparer preparer, Originals originals, Workers workers, LimitSettings limits) {
        this.preparer = preparer;
        this.originals = originals;
        this.workers = workers;
        this.limits = limits.forReading();
    }

    Read read(Spool spool, UploadParameters parameters, Thresholds thresholds, MemoryBudget.Lease memory)
            throws IOException {
        CompletableFuture<Void> packing = CompletableFuture.runAsync(
                () -> spool.files().forEach(file -> Uncheck.run(() -> Originals.pack(file.path(), file.packed()))),
                workers);
        List<PreparedRun> preparedRuns;
        try {
            preparedRuns = preparedRuns(spool, parameters, thresholds, memory);
        } finally {
            // Even a refused upload waits, so that nothing writes to the spool after it has been cleared.
            packing.exceptionally(failure -> null).join();
        }
        Workers.await(packing);
        return new Read(
                preparedRuns,
                spool.files().stream()
                        .map(file -> originals.prepare(file.part().sha256(), file.packed()))
                        .toList());
    }

    /** One for each metric that is to be judged, the file's default first. */
    private List<PreparedRun> preparedRuns(
            Spool spool, UploadParameters parameters, Thresholds thresholds, MemoryBudget.Lease memory)
            throws IOException {
        String asked = parameters.allMetrics() ? null : parameters.metric();
        ReadContext usual = new ReadContext(limits, asked, memory::growTo);
        PreparedRun first = prepared(spool, parameters, thresholds, usual);
        boolean all = parameters.allMetrics() || (asked == null && usual.checksAllMetrics());
        List<PreparedRun> preparedRuns = new ArrayList<>(List.of(first));
        for (Metric metric : all ? first.metrics() : List.<Metric>of()) {
            if (!metric.name()
                    .equals(Metric.of(first.analysis().profile().measure()).name())) {
                ReadContext context = new ReadContext(limits, metric.name(), memory::growTo);
                context.use(
                        preparedRuns.stream().mapToLong(PreparedRun::footprint).sum());
                preparedRuns.add(prepared(spool, parameters, thresholds, context));
            }
        }
        return preparedRuns;
    }

    private PreparedRun prepared(Spool spool, UploadParameters parameters, Thresholds thresholds, ReadContext context)
            throws IOException {
        Profile profile = null;
        Map<String, String> namesByDigest = new HashMap<>();
        for (Spool.Received file : spool.files()) {
            String same =
                    namesByDigest.putIfAbsent(file.part().sha256(), file.part().name());
            if (same != null) {
                context.warnOfRepeat(same, file.part().name());
            }
            try {
                if (profile != null) {
                    context.keepOnly(profile);
                }
                Profile part = atRate(Formats.read(file.path(), context), parameters.samplingRate());
                profile = profile == null ? part : Merge.of(profile, part);
            } catch (ProfileException refused) {
                throw spool.files().size() == 1
                        ? refused
                        : refused.in(file.part().name());
            }
        }
        if (requireNonNull(profile).measure().metric() == null && context.askedMetric() != null) {
            context.warn("The parameter metric was ignored: this format has only one.");
        }
        return preparer.of(
                profile,
                thresholds,
                new Receipt.Remarks(context.warnings(), context.skipped(), List.of(), context.labels()),
                spool.parts(),
                context.metrics(profile.measure()));
    }

    static Profile atRate(Profile profile, @Nullable Long rate) {
        return rate == null
                ? profile
                : profile.withHeader(
                        profile.header().withMeasure(profile.measure().withSamplingRate(rate)));
    }
}
