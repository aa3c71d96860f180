package dev.tripcount.run;

import dev.tripcount.format.columns.ProfileCodec;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Thresholds;
import dev.tripcount.run.store.Sections;
import dev.tripcount.run.store.WeightIndex;
import dev.tripcount.storage.Workers;
import dev.tripcount.storage.blob.BlobStore;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Component;

/** Analyses and encodes a profile, and stores its blobs, ahead of the transaction that adds the run. */
@Component
public class RunPreparer {

    private final BlobStore store;
    private final Workers workers;

    RunPreparer(BlobStore store, Workers workers) {
        this.store = store;
        this.workers = workers;
    }

    public PreparedRun of(
            Profile profile, Thresholds thresholds, Receipt.Remarks remarks, List<RunPart> parts, OtherMetrics others) {
        CompletableFuture<Map<String, byte[]>> encoded = workers.start(() -> ProfileCodec.encode(profile));
        PreparedRun prepared = PreparedRun.unpacked(profile, thresholds, remarks, parts, others.all());
        WeightIndex.Packed index = WeightIndex.Packed.of(prepared.weights().get());
        Map<String, byte[]> sections = new HashMap<>(Workers.await(encoded));
        others.sections()
                .forEach((metric, own) ->
                        sections.put(Sections.ofMetric(metric), ProfileCodec.bundle(own, Workers.await(encoded))));
        sections.put(WeightIndex.SECTION, index.blob());
        return new PreparedRun(
                prepared.analysis(),
                prepared.weights(),
                prepared.receipt(),
                parts,
                others.all(),
                store.putAll(sections),
                index.heaviest(),
                prepared.footprint());
    }
}
