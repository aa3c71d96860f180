package dev.tripcount.review.verdict;

import static java.util.Objects.requireNonNull;

import dev.tripcount.commit.CommitFinder;
import dev.tripcount.commit.CommitGraph;
import dev.tripcount.commit.CommitRun;
import dev.tripcount.production.Production;
import dev.tripcount.production.ProductionShares;
import dev.tripcount.project.Projects;
import dev.tripcount.review.Acceptance;
import dev.tripcount.review.AcceptanceRepository;
import dev.tripcount.review.Check;
import dev.tripcount.review.Mute;
import dev.tripcount.review.MuteRepository;
import dev.tripcount.review.measurement.DetailedMeasurement;
import dev.tripcount.review.measurement.DueChecks;
import dev.tripcount.review.measurement.Measurement;
import dev.tripcount.review.measurement.Measurements;
import dev.tripcount.rule.Verdict;
import dev.tripcount.run.Run;
import dev.tripcount.run.RunIndex;
import dev.tripcount.run.RunVerdicts;
import dev.tripcount.run.store.WeightIndex;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.springframework.stereotype.Service;
import org.springframework.util.function.SingletonSupplier;

/**
 * Gives every verdict and check, from the stored measurements and sign-offs. It measures nothing, writes nothing, and
 * keeps nothing that it derives, so nothing that it gives is out of date.
 */
@Service
public class Verdicts implements RunVerdicts {
    /** For a request about one check or commit. Lists never wait. */
    public static final Duration READERS_PATIENCE = Duration.ofSeconds(20);

    private final RunIndex index;
    private final CommitGraph graph;
    private final Measurements measurements;
    private final DueChecks due;
    private final AcceptanceRepository acceptances;
    private final MuteRepository mutes;
    private final WeightIndex weights;
    private final Projects projects;
    private final Production production;

    Verdicts(
            RunIndex index,
            CommitGraph graph,
            Measurements measurements,
            DueChecks due,
            AcceptanceRepository acceptances,
            MuteRepository mutes,
            WeightIndex weights,
            Projects projects,
            Production production) {
        this.production = production;
        this.index = index;
        this.graph = graph;
        this.measurements = measurements;
        this.due = due;
        this.acceptances = acceptances;
        this.mutes = mutes;
        this.weights = weights;
        this.projects = projects;
    }

    public CommitFinder commits(String project) {
        return new CommitFinder(
                index, graph, project, projects.settings(project).mainBranch());
    }

    public Judge judge(String project) {
        Supplier<Map<String, List<Acceptance>>> accepted =
                SingletonSupplier.of(() -> acceptances.findByProjectOrderByCreatedAt(project).stream()
                        .collect(Collectors.groupingBy(Acceptance::series)));
        Supplier<List<Mute>> muted = SingletonSupplier.of(() -> mutes.findByProjectOrderByCreatedAtDesc(project));
        Supplier<String> mainBranch =
                SingletonSupplier.of(() -> projects.settings(project).mainBranch());
        Supplier<CommitFinder> commits = SingletonSupplier.of(() -> commits(project));
        return new Judge(
                measurements,
                due.of(project),
                track -> all -> new FindingStates(
                        all,
                        accepted.get().getOrDefault(track.series(), List.of()).stream()
                                .filter(it -> it.holdsFor(track.withWork()))
                                .toList(),
                        muted.get(),
                        mainBranch.get(),
                        run -> commits.get().carriedBy(run),
                        Instant.now()));
    }

    @Override
    public Map<String, Verdict> ofEach(List<String> runs) {
        return of(index.withIds(runs));
    }

    @Override
    public Map<String, Verdict> ofUploads(List<String> uploads) {
        List<CommitRun> runs = new ArrayList<>(index.withIds(uploads));
        byProject(runs.stream().filter(CommitRun::allMetrics).toList())
                .forEach((project, first) -> runs.addAll(index.furtherMetrics(
                        project, first.stream().map(CommitRun::id).toList())));
        Map<String, Verdict> each = of(runs);
        Set<String> asked = new HashSet<>(uploads);
        return runs.stream()
                .collect(Collectors.toMap(
                        run -> asked.contains(run.id()) ? run.id() : run.uploadId(),
                        run -> requireNonNull(each.get(run.id())),
                        (one, other) -> Verdict.join(List.of(one, other))));
    }

    private Map<String, Verdict> of(List<CommitRun> runs) {
        Map<String, Verdict> verdicts = new HashMap<>();
        byProject(runs)
                .forEach((project, some) -> verdicts.putAll(judge(project).verdicts(some)));
        return verdicts;
    }

    private static Map<String, List<CommitRun>> byProject(List<CommitRun> runs) {
        return runs.stream().collect(Collectors.groupingBy(run -> run.track().project()));
    }

    /** Waits for the worker to measure some runs of one project. */
    public void await(List<Run> runs) {
        due.await(runs.stream().filter(Run::comparable).map(Run::inHistory).toList(), READERS_PATIENCE);
    }

    /** The checks of an upload's metrics, once the worker has measured them. */
    public List<Check> awaitChecks(List<Run> metrics) {
        await(metrics);
        return checks(metrics.get(0).project(), metrics, true);
    }

    /**
     * The checks of some runs of one project, as they are now.
     *
     * @param inherited whether to list the findings that they inherit, which change no verdict and are the slowest to find
     */
    public List<Check> checks(String project, List<Run> runs, boolean inherited) {
        Judge judge = judge(project);
        Supplier<ProductionShares> shares = SingletonSupplier.of(() -> production.of(project));
        return runs.stream()
                .map(run -> !run.comparable()
                        ? Checks.unjudged(run, projects.settings(project).regression())
                        : judge.measured(run.inHistory())
                                .map(measured ->
                                        Checks.of(run, ruling(judge, run, measured, inherited), measured, shares))
                                .orElseGet(() -> Checks.pending(
                                        run, projects.settings(project).regression(), due.failure(run.inHistory()))))
                .toList();
    }

    private FindingStates.Ruling ruling(Judge judge, Run run, DetailedMeasurement measured, boolean inherited) {
        Measurement commit = measured.measurement();
        if (!inherited) {
            return commit.changes().rises().isEmpty()
                    ? new FindingStates.Ruling(commit.outcome())
                    : judge.states(run.track(), commit).own(commit, run.inHistory());
        }
        Supplier<PooledCosts> costs = SingletonSupplier.of(() -> new PooledCosts(
                weights, run.measure(), index.withIds(measured.details().runs())));
        return judge.states(run.track(), commit)
                .withInherited(commit, run.inHistory(), cost -> costs.get().of(cost));
    }
}
