package dev.tripcount.review.signoff;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.commit.Track;
import dev.tripcount.profile.text.Words;
import dev.tripcount.project.Permissions;
import dev.tripcount.project.Projects;
import dev.tripcount.project.SignOffFields;
import dev.tripcount.review.Acceptance;
import dev.tripcount.review.AcceptanceRepository;
import dev.tripcount.review.Check;
import dev.tripcount.review.Finding;
import dev.tripcount.review.SignedOff;
import dev.tripcount.review.commit.CommitVerdict;
import dev.tripcount.review.commit.MergedFinding;
import dev.tripcount.review.commit.Outcome;
import dev.tripcount.review.commit.SeriesCheck;
import dev.tripcount.review.verdict.Judge;
import dev.tripcount.review.verdict.Verdicts;
import dev.tripcount.run.Run;
import dev.tripcount.storage.Ids;
import dev.tripcount.storage.Locks;
import dev.tripcount.storage.Writes;
import dev.tripcount.web.Inputs;
import dev.tripcount.web.Problem;
import dev.tripcount.web.Requests;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Service;
import org.springframework.util.function.SingletonSupplier;

/** Creates, lists and undoes acceptances of findings. */
@Service
public class Acceptances {
    /**
     * @param function a finding's function, by name or key; null for all the open findings
     * @param finding instead, a finding's id, which stands for it in every metric and workload
     * @param kind "total" for just the finding about the whole program
     */
    record AcceptanceRequest(
            @Nullable String function,
            @Nullable String finding,
            @Nullable String kind,
            @Nullable String reason,
            @Nullable Double ceiling,
            @Nullable String who) {

        /** A form's ceiling is typed in the unit that its page shows. */
        AcceptanceRequest scaled(double scale) {
            return new AcceptanceRequest(
                    function, finding, kind, reason, ceiling == null ? null : ceiling * scale, who);
        }
    }

    /** @param finding the id of one of the commit's findings; null for all that are open */
    record CommitAcceptanceRequest(
            @Nullable String finding,
            @Nullable String reason,
            @Nullable String who) {

        AcceptanceRequest inFull() {
            return new AcceptanceRequest(null, finding, null, reason, null, who);
        }
    }

    private final Verdicts verdicts;
    private final Projects projects;
    private final AcceptanceRepository repository;
    private final Permissions permissions;
    private final Writes writes;
    private final ApplicationEventPublisher events;

    Acceptances(
            Verdicts verdicts,
            Projects projects,
            AcceptanceRepository repository,
            Permissions permissions,
            Writes writes,
            ApplicationEventPublisher events) {
        this.verdicts = verdicts;
        this.projects = projects;
        this.repository = repository;
        this.permissions = permissions;
        this.writes = writes;
        this.events = events;
    }

    /** @param metrics one upload's runs, one for each metric whose findings to accept */
    List<Acceptance.Json> accept(List<Run> metrics, AcceptanceRequest request) {
        verdicts.await(metrics);
        return accept(metrics.get(0).project(), metrics, "run", request);
    }

    /** Accepts one finding in all of a commit's workloads, or all its findings. */
    List<Acceptance.Json> accept(CommitVerdict commit, AcceptanceRequest request) {
        return accept(
                commit.contents().project(),
                commit.rows().stream().map(SeriesCheck::run).toList(),
                "commit",
                request);
    }

    private List<Acceptance.Json> accept(String project, List<Run> runs, String subject, AcceptanceRequest request) {
        String reason = SignOffFields.reason(request.reason());
        String who = SignOffFields.who(permissions, request.who());
        String mainBranch = projects.settings(project).mainBranch();

        return described(project, writes.get(Locks.within(project, Locks.Topic.SIGN_OFFS), () -> {
            List<Check> current = verdicts.checks(project, runs, false);
            Check.refusePending(current);
            Predicate<Finding> wanted = wanted(SeriesCheck.of(runs, current), subject, request);
            List<Acceptance> made = new ArrayList<>();
            Instant now = Ids.now();
            for (int i = 0; i < runs.size(); i++) {
                Run run = runs.get(i);
                boolean onMain = run.labels().ref().isMain(mainBranch);
                current.get(i).open().stream()
                        .filter(wanted)
                        .map(finding -> finding.drift() && request.ceiling() == null
                                ? verdicts.judge(project).states(run.track()).grown(finding)
                                : finding)
                        .forEach(finding ->
                                made.add(new Acceptance(run, onMain, finding, request.ceiling(), reason, who, now)));
            }
            events.publishEvent(new SignedOff(project, runs));
            return repository.saveAll(made);
        }));
    }

    private static Predicate<Finding> wanted(List<SeriesCheck> checks, String subject, AcceptanceRequest request) {
        String id = Inputs.label("finding", request.finding());
        String name = request.function() == null || request.function().isEmpty() ? null : request.function();
        Finding.Kind kind = request.kind() == null ? null : Requests.choice(Finding.Kind.class, "kind", request.kind());
        Predicate<Finding> named = it -> name == null || name.equals(it.function()) || name.equals(it.functionKey());
        List<Finding> wanted = Outcome.of(checks).open().stream()
                .filter(merged -> id == null || merged.id().equals(id))
                .flatMap(merged -> merged.sightings().stream())
                .filter(MergedFinding.Sighting::open)
                .map(MergedFinding.Sighting::finding)
                .filter(finding -> kind == null || finding.kind() == kind)
                .filter(finding -> finding.withCallees().anyMatch(named))
                .toList();
        if (wanted.isEmpty()) {
            throw Problem.conflict(
                    "This " + subject + " has no open finding" + (id == null ? "" : " " + Words.quoted(id))
                            + (name == null ? "" : " for " + Words.quoted(name))
                            + ". It may have been accepted already. An inherited one is accepted on the run in which it was first found.");
        }
        // A function that has a finding of its own is not also meant as a callee of another.
        if (wanted.stream().anyMatch(named)) {
            wanted = wanted.stream().filter(named).toList();
        }
        if (name != null
                && wanted.stream()
                                .filter(finding -> finding.kind() == Finding.Kind.FUNCTION)
                                .map(finding -> requireNonNullElse(finding.functionKey(), finding.match()))
                                .distinct()
                                .count()
                        > 1) {
            throw Problem.badRequest(
                    "Several findings are about a function named " + Words.quoted(name) + ". Give its function_key.");
        }
        Double ceiling = request.ceiling();
        if (ceiling != null && (wanted.size() > 1 || !(ceiling >= wanted.get(0).after()) || ceiling.isInfinite())) {
            throw Problem.badRequest("A ceiling applies to one finding, and must be at least its current value: "
                            + BigDecimal.valueOf(wanted.get(0).after())
                                    .stripTrailingZeros()
                                    .toPlainString() + ".")
                    .at("ceiling");
        }
        return new HashSet<>(wanted)::contains;
    }

    void undo(String project, List<String> ids) {
        writes.run(Locks.within(project, Locks.Topic.SIGN_OFFS), () -> {
            for (String id : ids) {
                repository.delete(repository
                        .findByProjectAndId(project, id)
                        .orElseThrow(() -> SignOffFields.gone("acceptance", id)));
            }
            events.publishEvent(new SignedOff(project));
        });
    }

    /** The newest first. */
    List<Acceptance.Json> of(String project) {
        return described(
                project,
                repository.findByProjectOrderByCreatedAtDesc(
                        projects.get(project).name()));
    }

    /** The acceptances that cover the given findings, by id. */
    public Map<String, Acceptance.Json> covering(String project, Stream<Finding> findings) {
        List<String> ids =
                findings.map(Finding::acceptance).filter(Objects::nonNull).toList();
        return described(project, repository.findAllById(ids)).stream()
                .collect(Collectors.toMap(Acceptance.Json::id, it -> it));
    }

    private List<Acceptance.Json> described(String project, List<Acceptance> acceptances) {
        Supplier<Judge> judge = SingletonSupplier.of(() -> verdicts.judge(project));
        return acceptances.stream()
                .map(acceptance -> acceptance.json(Stream.of(false, true)
                        .map(withWork -> new Track(project, acceptance.series(), withWork))
                        .flatMap(track -> judge.get().states(track).claim(acceptance).stream())
                        .findFirst()
                        .orElse(null)))
                .toList();
    }
}
