package dev.tripcount.run.upload;

import dev.tripcount.commit.CommitGraph;
import dev.tripcount.format.SourceFiles;
import dev.tripcount.project.ProjectSettings;
import dev.tripcount.project.Projects;
import dev.tripcount.run.Labels;
import dev.tripcount.run.MainBranches;
import dev.tripcount.run.MetricRow;
import dev.tripcount.run.PreparedRun;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.run.memory.MemoryBudget;
import dev.tripcount.run.query.RunViews;
import dev.tripcount.run.store.Originals;
import dev.tripcount.storage.Locks;
import dev.tripcount.storage.Sha256;
import dev.tripcount.storage.Writes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Service;
import tools.jackson.databind.node.JsonNodeFactory;

/** Turns the files of an upload into a stored run. */
@Service
public class Uploads {
    /** @param created false for a retry, which gives the run that the first try made */
    public record Outcome(Run run, boolean created) {}

    private final Runs runs;
    private final RunViews views;
    private final Projects projects;
    private final UploadReader reader;
    private final Originals originals;
    private final Shards shards;
    private final Writes writes;
    private final UploadQueue uploadQueue;
    private final MemoryBudget budget;
    private final MainBranches mainBranches;
    private final CommitGraph graph;
    private final CommitSources sources;
    private final Rereads rereads;

    Uploads(
            Runs runs,
            RunViews views,
            Projects projects,
            UploadReader reader,
            Originals originals,
            Shards shards,
            Writes writes,
            UploadQueue uploadQueue,
            MemoryBudget budget,
            MainBranches mainBranches,
            CommitGraph graph,
            CommitSources sources,
            Rereads rereads) {
        this.sources = sources;
        this.rereads = rereads;
        this.graph = graph;
        this.mainBranches = mainBranches;
        this.runs = runs;
        this.views = views;
        this.projects = projects;
        this.reader = reader;
        this.originals = originals;
        this.shards = shards;
        this.writes = writes;
        this.uploadQueue = uploadQueue;
        this.budget = budget;
    }

    public Outcome store(String project, UploadParameters parameters, Spool spool) throws IOException {
        ProjectSettings settings = projects.settings(project);
        String mainBranch = mainBranches.choose(project, parameters.defaultBranch());
        Labels labels = parameters.labels(project, mainBranch);
        String fingerprint = parameters.fingerprint(project, labels, spool.parts());
        // Check again under the lock: the first attempt may not be on disk yet.
        Optional<Outcome> retry = retried(fingerprint)
                .flatMap(seen ->
                        writes.get(Locks.series(project, List.of(seen.run().series())), () -> retried(fingerprint)));
        Optional<String> version = sources.version(project, labels.commit());
        SourceFiles files = version.map(known -> sources.files(project, known)).orElse(SourceFiles.NONE);
        List<Outcome> outcomes = retry.isPresent()
                ? List.of(retry.get())
                : storeNew(project, parameters, spool, files, settings, labels, fingerprint);
        // Sources that came while it was being read did not find the run.
        sources.version(project, labels.commit())
                .filter(now -> !version.equals(Optional.of(now)))
                .ifPresent(now -> rereads.withSources(outcomes.get(0).run(), sources.files(project, now)));
        // Only now, so that an upload that is refused makes no project.
        if (!mainBranch.equals(settings.mainBranch())) {
            projects.change(project, JsonNodeFactory.instance.objectNode().put("main_branch", mainBranch));
        }
        runs.announce(outcomes.get(0).run(), outcomes.get(0).created());
        return outcomes.get(0);
    }

    private List<Outcome> storeNew(
            String project,
            UploadParameters parameters,
            Spool spool,
            SourceFiles files,
            ProjectSettings settings,
            Labels labels,
            String fingerprint)
            throws IOException {
        try (MemoryBudget.Lease memory = budget.lease()) {
            // Only the reading takes a parser, so that an upload that waits for its lock holds up no other.
            UploadReader.Read read = uploadQueue.admit(
                    spool.bytes(), () -> reader.read(spool, parameters, files, settings.thresholds(), memory));
            graph.add(project, labels.commit(), parameters.history());
            Locks locks = read.originals().stream()
                    .map(Originals.Pending::locks)
                    .reduce(runs.locksToAdd(project, labels, read.preparedRuns()), Locks::and);
            List<Outcome> outcomes = writes.get(
                    locks,
                    () -> retried(fingerprint).map(List::of).orElseGet(() -> {
                        read.originals().forEach(originals::keep);

                        return add(project, parameters, labels, fingerprint, read.preparedRuns(), memory);
                    }));
            for (int i = 0; i < outcomes.size() && parameters.shard() == null; i++) {
                views.remember(outcomes.get(i).run(), read.preparedRuns().get(i));
            }
            return outcomes;
        }
    }

    /** Adds a run, or a shard of one, for each metric. */
    private List<Outcome> add(
            String project,
            UploadParameters parameters,
            Labels labels,
            String fingerprint,
            List<PreparedRun> preparedRuns,
            MemoryBudget.Lease memory) {
        ShardLabel shard = parameters.shard();
        List<Outcome> added = new ArrayList<>();
        for (PreparedRun prepared : preparedRuns) {
            MetricRow metricRow = new MetricRow(
                    parameters.allMetrics() || preparedRuns.size() > 1,
                    added.isEmpty() ? null : added.get(0).run().id());
            String own = added.isEmpty()
                    ? fingerprint
                    : Sha256.of(
                            fingerprint, prepared.analysis().profile().measure().metric());
            added.add(
                    shard == null
                            ? new Outcome(runs.add(project, labels, own, prepared, metricRow), true)
                            : shards.add(project, labels, shard, own, prepared, metricRow, memory));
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
}
