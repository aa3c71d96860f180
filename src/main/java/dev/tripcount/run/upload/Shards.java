package dev.tripcount.run.upload;

import dev.tripcount.format.Limits;
import dev.tripcount.format.ReadContext;
import dev.tripcount.profile.Metric;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Thresholds;
import dev.tripcount.profile.merge.Merge;
import dev.tripcount.run.Labels;
import dev.tripcount.run.MetricRow;
import dev.tripcount.run.OtherMetrics;
import dev.tripcount.run.PreparedRun;
import dev.tripcount.run.Receipt;
import dev.tripcount.run.Run;
import dev.tripcount.run.RunPart;
import dev.tripcount.run.RunPreparer;
import dev.tripcount.run.Runs;
import dev.tripcount.run.ShardSet;
import dev.tripcount.run.memory.MemoryBudget;
import dev.tripcount.run.query.RunView;
import dev.tripcount.run.query.RunViews;
import dev.tripcount.run.store.Sections;
import dev.tripcount.storage.Sha256;
import dev.tripcount.storage.Writes;
import dev.tripcount.web.Problem;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import org.springframework.stereotype.Service;

/**
 * Adds shards to their run. Each is kept, so that a repeated one can replace it, and order does not matter. The sum is
 * stored only once all are in; until then it is kept in memory, or worked out for whoever looks.
 */
@Service
class Shards {
    private final Runs runs;
    private final Sections sections;

    private final RunPreparer preparer;
    private final RunViews views;
    private final Writes writes;
    private final Limits limits;

    Shards(Runs runs, Sections sections, RunPreparer preparer, RunViews views, Writes writes, LimitSettings limits) {
        this.preparer = preparer;
        this.views = views;
        this.writes = writes;
        this.limits = limits.forReading();
        this.runs = runs;
        this.sections = sections;
    }

    /** Must be called within a write. */
    Uploads.Outcome add(
            String project,
            Labels labels,
            ShardLabel label,
            String fingerprint,
            PreparedRun prepared,
            MetricRow metricRow,
            MemoryBudget.Lease memory) {
        String series =
                Run.series(project, labels, prepared.analysis().profile().header());
        String identity = metricRow.uploadId() == null
                ? labels.ref().commitKey(Sha256.of("shards", series, labels.commit(), label.group(), labels.branch()))
                : Sha256.of("shards", series, metricRow.uploadId());
        Optional<Run> earlier = runs.withFingerprint(identity);
        ShardSet before =
                earlier.map(Run::shards).orElseGet(() -> new ShardSet(label.group(), label.count(), new TreeMap<>()));
        if (before.count() != label.count()) {
            throw Problem.conflict(
                    "Earlier shards of this commit and group were of " + before.count() + ", not " + label.count()
                            + ". Give this set another group, or delete the run "
                            + earlier.orElseThrow().id() + ".");
        }
        ShardSet.Shard same = before.received().get(label.number());
        if (same != null && same.fingerprint().equals(fingerprint)) {
            return new Uploads.Outcome(earlier.orElseThrow(), false);
        }
        ShardSet shards = before.with(
                label.number(),
                new ShardSet.Shard(
                        fingerprint,
                        labels.work(),
                        prepared.parts(),
                        prepared.receipt().warnings(),
                        prepared.receipt().skipped()));
        Run run = earlier.orElseGet(() -> runs.begin(project, labels, identity, prepared, metricRow));
        sections.putShard(run.id(), label.number(), prepared.sections());

        ReadContext account = new ReadContext(limits, null, bytes -> memory.growTo(prepared.footprint() + bytes));
        Profile added = prepared.analysis().profile();
        Optional<Profile> soFar = same == null && !shards.missing().isEmpty()
                ? views.ifDecoded(run).map(RunView::profile)
                : Optional.empty();
        Profile sum = soFar.map(rest ->
                        label.number() < before.received().firstKey() ? Merge.of(added, rest) : Merge.of(rest, added))
                .or(() -> sections.sumOfShards(run.id(), account::keepOnly))
                .orElseThrow();
        account.keepOnly(sum);
        PreparedRun whole = prepared(sum, run, shards, prepared);
        writes.onCommit(() -> views.remember(run, whole));
        return new Uploads.Outcome(runs.revise(run, shards, whole), true);
    }

    private PreparedRun prepared(Profile sum, Run run, ShardSet shards, PreparedRun last) {
        List<String> skipped =
                shards.all(ShardSet.Shard::skipped).stream().distinct().toList();
        Receipt.Remarks remarks = new Receipt.Remarks(shards.all(ShardSet.Shard::warnings), skipped, List.of());
        List<Metric> shared =
                last.metrics().stream().filter(run.metrics()::contains).toList();
        Thresholds thresholds = last.analysis().thresholds();
        List<RunPart> parts = shards.all(ShardSet.Shard::parts);
        return shards.missing().isEmpty()
                ? preparer.of(sum, thresholds, remarks, parts, OtherMetrics.listing(shared))
                : PreparedRun.unpacked(sum, thresholds, remarks, parts, shared);
    }
}
