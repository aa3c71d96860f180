package dev.tripcount.run;

import dev.tripcount.profile.Metric;
import dev.tripcount.profile.text.Words;
import dev.tripcount.project.Deletions;
import dev.tripcount.project.Projects;
import dev.tripcount.project.RunOwners;
import dev.tripcount.run.store.Originals;
import dev.tripcount.run.store.Sections;
import dev.tripcount.run.store.WeightIndex;
import dev.tripcount.storage.Locks;
import dev.tripcount.storage.Writes;
import dev.tripcount.web.Problem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;

/** Adds, finds and deletes runs. */
@Service
public class Runs implements RunOwners {
    /** Far below what a database takes as the parameters of one query. */
    private static final int BATCH = 1_000;

    /**
     * Published once an upload is on disk, before it is answered.
     *
     * @param metrics its runs, one for each metric that is judged
     * @param created false if it turned out to be stored already
     */
    public record Uploaded(List<Run> metrics, boolean created) {}

    /** Published within the write that has stored a run, or a new sum of its shards. */
    public record Arrived(Run run) {}

    /** Published within a write that is about to replace the sum of a run's shards. */
    public record Revising(Run run) {}

    /** Published within a write that is about to delete runs. */
    public record Withdrawing(List<Run> runs) {}

    /** Published within a write that is about to delete runs only because they are old. */
    public record Expiring(List<Run> runs) {}

    /** Published within a write that has deleted runs, for whatever reason. */
    public record Removed(List<Run> runs) {}

    public record Deleted(List<String> ids) {}

    private final RunRepository repository;
    private final WeightIndex weights;
    private final ApplicationEventPublisher events;
    private final Projects projects;
    private final Sections sections;
    private final Originals originals;
    private final Deletions deletions;
    private final Writes writes;

    Runs(
            RunRepository repository,
            Projects projects,
            Sections sections,
            WeightIndex weights,
            Originals originals,
            Deletions deletions,
            Writes writes,
            ApplicationEventPublisher events) {
        this.deletions = deletions;
        this.weights = weights;
        this.events = events;
        this.repository = repository;
        this.projects = projects;
        this.sections = sections;
        this.originals = originals;
        this.writes = writes;
    }

    /** Stores a run, and its project if that is new. The originals of its parts must be stored first. */
    public Run add(
            String project, Labels labels, @Nullable String fingerprint, PreparedRun prepared, MetricRow metricRow) {
        return writes.get(locksToAdd(project, labels, List.of(prepared)), () -> {
            long summed = repository.findAllById(prepared.receipt().sources()).stream()
                    .mapToLong(Run::summedRuns)
                    .sum();
            Run run = insert(new Run(
                    project,
                    labels,
                    fingerprint,
                    prepared,
                    metricRow,
                    (int) Math.min(Math.max(1, summed), Integer.MAX_VALUE),
                    true));
            store(run, prepared);
            events.publishEvent(new Arrived(run));
            return run;
        });
    }

    /** Stores a run for a first shard. Must be called within the write that then revises it. */
    public Run begin(String project, Labels labels, String fingerprint, PreparedRun shard, MetricRow metricRow) {
        return insert(new Run(project, labels, fingerprint, shard, metricRow, 1, false));
    }

    private Run insert(Run made) {
        projects.getOrCreate(made.project());
        return repository.saveAndFlush(made);
    }

    private void store(Run run, PreparedRun prepared) {
        sections.put(run.id(), prepared.sections());
        weights.put(run.id(), prepared.heaviest());
    }

    /** The locks of the series that these runs go into. */
    public Locks locksToAdd(String project, Labels labels, List<PreparedRun> preparedRuns) {
        return projects.locksToWrite(
                project,
                Locks.series(
                        project,
                        preparedRuns.stream()
                                .map(prepared -> Run.series(
                                        project,
                                        labels,
                                        prepared.analysis().profile().header()))
                                .toList()));
    }

    /** Gives a run the sum of its shards so far, or a new reading of its files. Must be called within the write that loaded it. */
    public Run revise(Run run, @Nullable ShardSet shards, PreparedRun sum) {
        List<String> held = run.parts().stream().map(RunPart::sha256).toList();
        writes.lock(Locks.run(run.project(), run.id()));
        events.publishEvent(new Revising(run));
        run.revise(shards, sum);
        repository.flush();

        store(run, sum);
        originals.release(held);
        events.publishEvent(new Arrived(run));
        return run;
    }

    public void announce(Run run, boolean created) {
        events.publishEvent(new Uploaded(checkedWith(run), created));
    }

    public Run get(String id) {
        return find(id).orElseThrow(() -> missing(id));
    }

    public static Problem missing(String id) {
        return Problem.notFound("There is no run " + Words.quoted(id) + ". It may have been deleted.");
    }

    public Optional<Run> find(String id) {
        return repository.findById(id);
    }

    /** The rows of a run's upload, one for each metric that is judged, the first first. */
    public List<Run> checkedWith(Run run) {
        if (!run.allMetrics()) {
            return List.of(run);
        }
        List<String> order = run.metrics().stream().map(Metric::name).toList();
        return Stream.concat(
                        find(run.uploadId()).stream(),
                        repository.findByProjectAndMetricRowUploadId(run.project(), run.uploadId()).stream()
                                .sorted(Comparator.comparingInt(other -> order.indexOf(other.metricName()))))
                .toList();
    }

    public List<Run> ofCommit(String project, String commit) {
        return repository.findByProjectAndLabelsCommit(project, commit);
    }

    /** Once all shards are in, a metric that one of them lacked would wait for ever. */
    public void dropIncompleteMetrics(Run run) {
        List<Run> waiting = run.comparable()
                ? checkedWith(run).stream().filter(other -> !other.comparable()).toList()
                : List.of();
        repository.deleteAll(waiting);
    }

    /** Those that are still there. */
    public List<Run> findAll(List<String> ids) {
        return repository.findAllById(ids);
    }

    @Override
    public Optional<String> projectOf(String id) {
        return find(id).map(Run::project);
    }

    public Optional<Run> withFingerprint(String fingerprint) {
        return repository.findByFingerprint(fingerprint);
    }

    /** The runs with these ids, all of which must be in the project. */
    public List<Run> getAll(String project, List<String> ids) {
        return ids.stream()
                .map(id -> find(id).filter(run -> run.project().equals(project))
                        .orElseThrow(() -> Problem.notFound("The project " + project + " has no run " + Words.quoted(id)
                                + ". Pick runs from its own list.")))
                .toList();
    }

    public void delete(List<String> ids) {
        remove(ids, runs -> events.publishEvent(new Withdrawing(runs)));
    }

    public void expire(List<String> ids) {
        remove(ids, runs -> events.publishEvent(new Expiring(runs)));
    }

    /** Deletes runs in all their metrics, and the originals that no other run holds. */
    private void remove(List<String> ids, Consumer<List<Run>> first) {
        List<String> removed = new ArrayList<>();
        Locks locks = repository.projectsOf(ids).stream().map(Locks::project).reduce(Locks.NONE, Locks::and);
        writes.run(locks, () -> {
            List<Run> runs = repository.findAllById(ids).stream()
                    .flatMap(run -> checkedWith(run).stream())
                    .distinct()
                    .toList();
            runs.forEach(run -> removed.add(run.id()));
            first.accept(runs);
            List<String> held = runs.stream()
                    .flatMap(run -> run.parts().stream())
                    .map(RunPart::sha256)
                    .toList();
            runs.stream()
                    .filter(run -> run.id().equals(run.uploadId()))
                    .forEach(run -> deletions.record(
                            run.project(),
                            "The run " + run.id() + " (" + run.names().title().replace('\0', ' ') + ") on "
                                    + run.labels().branch()));
            repository.deleteAll(runs);
            repository.flush();
            originals.release(held);
            events.publishEvent(new Removed(runs));
        });
        events.publishEvent(new Deleted(removed));
    }

    @EventListener
    void deleteWith(Projects.Deleting project) {
        List<String> ids = repository.idsOf(project.project());
        for (int from = 0; from < ids.size(); from += BATCH) {
            remove(ids.subList(from, Math.min(from + BATCH, ids.size())), runs -> {});
        }
    }
}
