package dev.tripcount.run.upload;

import static java.util.Objects.requireNonNull;

import dev.tripcount.format.Formats;
import dev.tripcount.format.Limits;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.Reading;
import dev.tripcount.format.SourceFiles;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.Thresholds;
import dev.tripcount.profile.merge.Merge;
import dev.tripcount.run.OtherMetrics;
import dev.tripcount.run.PreparedRun;
import dev.tripcount.run.Receipt;
import dev.tripcount.run.Run;
import dev.tripcount.run.RunPart;
import dev.tripcount.run.RunPreparer;
import dev.tripcount.run.Runs;
import dev.tripcount.run.ShardSet;
import dev.tripcount.run.memory.MemoryBudget;
import dev.tripcount.run.query.RunViews;
import dev.tripcount.run.store.Originals;
import dev.tripcount.run.store.Sections;
import dev.tripcount.storage.Locks;
import dev.tripcount.storage.Writes;
import java.io.InputStream;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Service;

/** Reads a run's files again once their sources have come, if its format takes functions or lines from those. */
@Service
public class Rereads {

    private static final Logger LOG = LoggerFactory.getLogger(Rereads.class);

    private final Runs runs;
    private final RunViews views;
    private final Sections sections;
    private final Originals originals;
    private final Spools spools;
    private final RunPreparer preparer;
    private final MemoryBudget budget;
    private final Writes writes;
    private final Limits limits;

    Rereads(
            Runs runs,
            RunViews views,
            Sections sections,
            Originals originals,
            Spools spools,
            RunPreparer preparer,
            MemoryBudget budget,
            Writes writes,
            LimitSettings limits) {
        this.runs = runs;
        this.views = views;
        this.sections = sections;
        this.originals = originals;
        this.spools = spools;
        this.preparer = preparer;
        this.budget = budget;
        this.writes = writes;
        this.limits = limits.forReading();
    }

    /** A run that cannot be read with the sources stays as it is. */
    public void withSources(Run run, SourceFiles sources) {
        if (run.merged() || !Formats.byId(run.measure().format()).readsSources()) {
            return;
        }
        boolean testsByFile = views.of(run).profile().header().hasTestsByFile();
        try (MemoryBudget.Lease memory = budget.lease()) {
            reread(run, () -> new ReadContext(limits, null, memory::growTo).with(sources, testsByFile));
        } catch (ProfileException refused) {
            LOG.warn("The run {} could not be read with its sources: {}", run.id(), refused.getMessage());
        }
    }

    private void reread(Run run, Supplier<ReadContext> contexts) {
        ShardSet shards = run.shards();
        Map<Integer, PreparedRun> read = new TreeMap<>();
        if (shards == null) {
            read.put(0, read(run, run.parts(), contexts.get()));
        } else {
            shards.received().forEach((number, shard) -> read.put(number, read(run, shard.parts(), contexts.get())));
        }
        PreparedRun whole = shards == null ? requireNonNull(read.get(0)) : sum(run, read.values(), shards);
        writes.run(
                Locks.series(run.project(), List.of(run.series())),
                () -> runs.find(run.id())
                        .filter(now -> now.parts().equals(run.parts()))
                        .ifPresent(now -> {
                            if (shards != null) {
                                read.forEach((number, shard) -> sections.putShard(run.id(), number, shard.sections()));
                            }
                            runs.revise(now, shards, whole);
                        }));
    }

    /** Adds up some of a run's originals. */
    public Reading originals(Run run, List<RunPart> files, ReadContext context) {
        return spools.use(spool -> {
            for (RunPart file : files) {
                try (InputStream content = originals.open(file.sha256())) {
                    spool.add(file.name(), content);
                }
            }
            return UploadReader.sum(spool, run.measure().samplingRate(), context);
        });
    }

    private PreparedRun read(Run run, List<RunPart> files, ReadContext context) {
        Reading reading = originals(run, files, context);
        return preparer.of(
                reading.chosen(),
                Thresholds.DEFAULTS,
                new Receipt.Remarks(context.warnings(), context.skipped(), List.of(), Map.of(), context.summed()),
                files,
                OtherMetrics.listing(reading.metrics()));
    }

    private PreparedRun sum(Run run, Collection<PreparedRun> read, ShardSet shards) {
        Profile sum =
                Merge.of(read.stream().map(shard -> shard.analysis().profile()).toList());
        Receipt.Remarks remarks = new Receipt.Remarks(
                read.stream()
                        .flatMap(shard -> shard.receipt().warnings().stream())
                        .distinct()
                        .toList(),
                run.receipt().skipped(),
                List.of());
        return shards.missing().isEmpty()
                ? preparer.of(sum, Thresholds.DEFAULTS, remarks, run.parts(), OtherMetrics.listing(run.metrics()))
                : PreparedRun.unpacked(sum, Thresholds.DEFAULTS, remarks, run.parts(), run.metrics());
    }
}
