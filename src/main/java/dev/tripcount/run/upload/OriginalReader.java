package dev.tripcount.run.upload;

import static java.util.Objects.requireNonNull;

import dev.tripcount.format.Formats;
import dev.tripcount.format.Limits;
import dev.tripcount.format.ReadContext;
import dev.tripcount.profile.Metric;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.lines.FunctionLines;
import dev.tripcount.profile.lines.LineCounter;
import dev.tripcount.profile.merge.Merge;
import dev.tripcount.run.Receipt;
import dev.tripcount.run.Run;
import dev.tripcount.run.RunPart;
import dev.tripcount.run.memory.MemoryBudget;
import dev.tripcount.run.store.Originals;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Reads a run's originals again, for what its upload did not store: other metrics, and figures for each line. */
@Service
public class OriginalReader {

    public record Read(Profile profile, List<Metric> metrics, List<FunctionLines> lines, Receipt.Remarks remarks) {}

    private final Originals originals;
    private final Spools spools;
    private final MemoryBudget budget;
    private final Limits limits;

    OriginalReader(Originals originals, Spools spools, MemoryBudget budget, LimitSettings limits) {
        this.originals = originals;
        this.spools = spools;
        this.budget = budget;
        this.limits = limits.forReading();
    }

    /**
     * One at a time, so that looking at pages never crowds out uploads. A merge has no original.
     *
     * @throws ProfileException if today's reader, or today's limits, refuse it
     */
    public Read read(Run run, @Nullable String metric, boolean withLines) {
        return read(run, metric, run.tests(), withLines);
    }

    /** @param tests null for all */
    public synchronized Read read(Run run, @Nullable String metric, @Nullable Set<String> tests, boolean withLines) {
        try (MemoryBudget.Lease memory = budget.lease()) {
            ReadContext context = new ReadContext(limits, metric, memory::growTo);
            if (tests != null) {
                context.narrowTo(tests);
            }
            LineCounter lines = withLines ? context.countLines() : null;
            Profile sum = null;
            for (RunPart part : run.parts()) {
                if (sum != null) {
                    context.keepOnly(sum);
                }
                Profile one =
                        UploadReader.atRate(read(part, context), run.measure().samplingRate());
                sum = sum == null ? one : Merge.of(sum, one);
            }
            return new Read(
                    requireNonNull(sum),
                    context.metrics(sum.measure()),
                    lines == null ? List.of() : lines.build(),
                    new Receipt.Remarks(context.warnings(), context.skipped(), List.of(), context.labels()));
        }
    }

    private Profile read(RunPart part, ReadContext context) {
        try (Spool spool = spools.open();
                InputStream content = originals.open(part.sha256())) {
            spool.add(part.name(), content);
            return Formats.read(spool.paths().get(0), context);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
