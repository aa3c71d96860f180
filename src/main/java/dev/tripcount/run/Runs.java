package dev.tripcount.run;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.profile.Words;
import dev.tripcount.project.Deletions;
import dev.tripcount.project.Projects;
import dev.tripcount.project.RunOwners;
import dev.tripcount.run.store.Originals;
import dev.tripcount.run.store.Sections;
import dev.tripcount.run.store.WeightIndex;
import dev.tripcount.storage.Writes;
import dev.tripcount.web.ListQuery;
import dev.tripcount.web.Listing;
import dev.tripcount.web.Problem;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.event.EventListener;
import org.springframework.data.domain.Limit;
import org.springframework.data.domain.PageRequest;
import org.springframework.data.domain.Sort;
import org.springframework.stereotype.Service;

/** Adds, finds and deletes runs. */
@Service
public class Runs implements RunOwners {
    private static final Map<String, String> TEXT_FIELDS = Map.of(
            "id",
            "id",
            "branch",
            "labels.branch",
            "commit",
            "labels.commit",
            "workload",
            "labels.workload",
            "environment",
            "labels.environment",
            "format",
            "format",
            "unit",
            "unit",
            "module",
            "moduleName",
            "verdict",
            "verdict");
    private static final Map<String, String> OTHER_FIELDS = Map.of(
            "created_at",
            "createdAt",
            "committed_at",
            "labels.committedAt",
            "total_weight",
            "totalWeight",
            "total_self",
            "totalWeight",
            "work",
            "labels.work",
            "sampling_rate",
            "samplingRate");
    private static final Limit MOST_CHOICES = Limit.of(500);
    /** Far below what a database takes as the parameters of one query. */
    private static final int BATCH = 1_000;

    /** Published once a run is on disk, and again whenever a shard has changed it. */
    public record Stored(Run run) {}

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
    public Run add(String project, Labels labels, @Nullable String fingerprint, Draft draft) {
        return writes.get(() -> {
            projects.getOrCreate(project);
            Run run = repository.saveAndFlush(new Run(project, labels, fingerprint, draft));
            sections.put(run.id(), draft.sections());
            weights.put(run.id(), draft.index());
            return run;
        });
    }

    /** Gives a run the sum of its shards so far. Must be called within the write that loaded it. */
    public Run revise(Run run, ShardSet shards, Draft sum) {
        List<String> held = run.parts().stream().map(RunPart::sha256).toList();
        run.revise(shards, sum);
        repository.flush();
        sections.clear(run.id());
        sections.put(run.id(), sum.sections());
        weights.put(run.id(), sum.index());
        originals.release(held);
        return run;
    }

    /** Tells other features of a stored run, and gives it back as they left it. */
    public Run announce(Run run) {
        events.publishEvent(new Stored(run));
        return find(run.id()).orElse(run);
    }

    public void mark(String id, Verdict verdict) {
        writes.run(() -> get(id).mark(verdict));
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

    public Listing<Run> list(String project, RunFilter filter, ListQuery query) {
        String field = requireNonNullElse(query.sort(), "created_at");
        String property = TEXT_FIELDS.getOrDefault(field, OTHER_FIELDS.get(field));
        if (property == null) {
            throw query.unknownSort(Stream.concat(TEXT_FIELDS.keySet().stream(), OTHER_FIELDS.keySet().stream())
                    .toList());
        }
        Sort sort = Sort.by(
                query.descending(TEXT_FIELDS.containsKey(field)) ? Sort.Direction.DESC : Sort.Direction.ASC, property);
        if (!property.equals("createdAt")) {
            sort = sort.and(Sort.by("createdAt").descending());
        }
        int number = Math.min(query.pageNumber(), Integer.MAX_VALUE / query.pageSize());
        org.springframework.data.domain.Page<Run> page =
                repository.findAll(filter.in(project, query.needle()), PageRequest.of(number, query.pageSize(), sort));
        return new Listing<>(page.getContent(), page.getTotalElements(), query.pageNumber(), query.pageSize());
    }

    public List<String> branches(String project) {
        return repository.branchesOf(project, MOST_CHOICES);
    }

    public List<String> workloads(String project) {
        return repository.workloadsOf(project, MOST_CHOICES);
    }

    /** Deletes runs, and the originals that no other run holds. */
    public void delete(List<String> ids) {
        writes.run(() -> {
            List<Run> runs = repository.findAllById(ids);
            List<String> held = runs.stream()
                    .flatMap(run -> run.parts().stream())
                    .map(RunPart::sha256)
                    .toList();
            runs.forEach(run -> deletions.record(
                    run.project(),
                    "The run " + run.id() + " (" + run.title().replace('\0', ' ') + ") on "
                            + run.labels().branch()));
            repository.deleteAll(runs);
            repository.flush();
            originals.release(held);
        });
    }

    @EventListener
    void deleteWith(Projects.Deleting project) {
        List<String> ids = repository.idsOf(project.project());
        for (int from = 0; from < ids.size(); from += BATCH) {
            delete(ids.subList(from, Math.min(from + BATCH, ids.size())));
        }
    }
}
