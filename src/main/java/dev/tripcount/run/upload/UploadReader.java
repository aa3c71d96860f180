package dev.tripcount.run.upload;

import dev.tripcount.format.Limits;
import dev.tripcount.format.NamedFile;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.Reading;
import dev.tripcount.format.ReadingSum;
import dev.tripcount.format.SourceFiles;
import dev.tripcount.profile.Metric;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Thresholds;
import dev.tripcount.run.OtherMetrics;
import dev.tripcount.run.PreparedRun;
import dev.tripcount.run.Receipt;
import dev.tripcount.run.RunPreparer;
import dev.tripcount.run.memory.MemoryBudget;
import dev.tripcount.run.store.Originals;
import dev.tripcount.storage.Workers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Reads and packs the files of an upload, so that only rows are left to write. */
@Component
public class UploadReader {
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

    Read read(
            Spool spool,
            UploadParameters parameters,
            SourceFiles sources,
            Thresholds thresholds,
            MemoryBudget.Lease memory)
            throws IOException {
        CompletableFuture<Void> packing = CompletableFuture.runAsync(
                () -> spool.files().forEach(file -> Uncheck.run(() -> Originals.pack(file.path(), file.packed()))),
                workers);
        List<PreparedRun> preparedRuns;
        try {
            preparedRuns = preparedRuns(spool, parameters, sources, thresholds, memory);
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
            Spool spool,
            UploadParameters parameters,
            SourceFiles sources,
            Thresholds thresholds,
            MemoryBudget.Lease memory)
            throws IOException {
        String asked = parameters.allMetrics() ? null : parameters.metric();
        ReadContext context = new ReadContext(limits, asked, memory::growTo).with(sources, parameters.testsByFile());
        Reading reading = sum(spool, parameters.samplingRate(), context);
        if (asked != null && reading.chosen().measure().metric() == null) {
            context.warn("The parameter metric was ignored: this format has only one.");
        }
        boolean all = parameters.allMetrics() || (asked == null && context.checksAllMetrics());
        OtherMetrics others = all ? OtherMetrics.listing(reading.metrics()) : OtherMetrics.of(reading, context);
        Function<Profile, PreparedRun> prepare = profile -> preparer.of(
                profile,
                thresholds,
                new Receipt.Remarks(
                        context.warnings(Metric.of(profile.measure()).name()),
                        context.skipped(),
                        List.of(),
                        others.warnings(),
                        context.summed()),
                spool.parts(),
                others);
        List<PreparedRun> preparedRuns = new ArrayList<>(List.of(prepare.apply(reading.chosen())));
        for (Metric metric : all ? reading.otherMetrics() : List.<Metric>of()) {
            context.use(preparedRuns.get(preparedRuns.size() - 1).footprint());
            preparedRuns.add(prepare.apply(reading.other().apply(metric)));
        }
        return preparedRuns;
    }

    /** @param rate null for the sampling rate that the files state */
    static Reading sum(Spool spool, @Nullable Long rate, ReadContext context) throws IOException {
        return ReadingSum.of(
                spool.files().stream()
                        .map(file -> new NamedFile(file.part().name(), file.path()))
                        .toList(),
                context,
                profile -> atRate(profile, rate));
    }

    private static Profile atRate(Profile profile, @Nullable Long rate) {
        return rate == null
                ? profile
                : profile.withHeader(
                        profile.header().withMeasure(profile.measure().withSamplingRate(rate)));
    }
}
