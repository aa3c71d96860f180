package dev.tripcount.run.upload;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tripcount.format.Reading;
import dev.tripcount.profile.Metric;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.merge.Merge;
import dev.tripcount.run.Draft;
import dev.tripcount.run.Judging;
import dev.tripcount.run.Labels;
import dev.tripcount.run.Receipt;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.run.ShardSet;
import dev.tripcount.run.store.Sections;
import dev.tripcount.storage.Sha256;
import dev.tripcount.web.Problem;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Service;

/** Sums the shards of a run as they come. Each is kept, so that a repeated one can replace it, and order does not matter. */
@Service
class Shards {
    private final Runs runs;
    private final Sections sections;

    Shards(Runs runs, Sections sections) {
        this.runs = runs;
        this.sections = sections;
    }

    /** Must be called within a write. */
    Uploads.Outcome add(
            String project,
            Labels labels,
            ShardLabel label,
            String fingerprint,
            Draft draft,
            Judging judging,
            Reading account) {
        String series = Run.series(project, labels, draft.analysis().profile().measure());
        String identity = judging.uploadId() == null
                ? labels.ref().commitKey(Sha256.of("shards", series, labels.commit(), label.group(), labels.branch()))
                : Sha256.of("shards", series, judging.uploadId());
        // A set that was begun by version 0.1 has an identity without its branch.
        Optional<Run> earlier = runs.withFingerprint(identity)
                .or(() -> runs.withFingerprint(Sha256.of("shards", series, labels.commit(), label.group()))
                        .filter(run ->
                                judging.uploadId() == null && run.labels().ref().equals(labels.ref())));
        ShardSet before =
                earlier.map(Run::shards).orElseGet(() -> new ShardSet(label.group(), label.count(), new TreeMap<>()));
        if (before.count() != label.count()) {
            throw new Problem(
                    HttpStatus.CONFLICT,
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
                        draft.parts(),
                        draft.receipt().warnings(),
                        draft.receipt().skipped()));
        Run run = earlier.orElseGet(() -> runs.begin(project, labels, identity, draft, judging));
        sections.putShard(run.id(), label.number(), draft.sections());
        return new Uploads.Outcome(runs.revise(run, shards, sum(run, shards, draft, account)), true);
    }

    private Draft sum(Run run, ShardSet shards, Draft last, Reading account) {
        Profile sum = null;
        for (int number : shards.received().keySet()) {
            Profile shard = sections.shard(run.id(), number);
            sum = sum == null ? shard : Merge.of(sum, shard);
            account.keepOnly(sum);
        }

        List<String> skipped =
                shards.all(ShardSet.Shard::skipped).stream().distinct().toList();
        Receipt.Remarks remarks = new Receipt.Remarks(shards.all(ShardSet.Shard::warnings), skipped, List.of());
        List<Metric> shared = last.metrics().stream()
                .filter(requireNonNullElse(run.metrics(), last.metrics())::contains)
                .toList();
        return Draft.of(
                requireNonNull(sum), last.analysis().thresholds(), remarks, shards.all(ShardSet.Shard::parts), shared);
    }
}
