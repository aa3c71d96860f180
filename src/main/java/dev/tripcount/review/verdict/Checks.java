package dev.tripcount.review.verdict;

import dev.tripcount.profile.Measure;
import dev.tripcount.project.Projects;
import dev.tripcount.review.Check;
import dev.tripcount.review.Finding;
import dev.tripcount.review.Verdict;
import dev.tripcount.review.baseline.SeriesRuns;
import dev.tripcount.review.baseline.Track;
import dev.tripcount.review.measurement.DetailedMeasurement;
import dev.tripcount.review.measurement.Measurement;
import dev.tripcount.review.measurement.MeasurementDetails;
import dev.tripcount.review.measurement.Rechecks;
import dev.tripcount.rule.Advisory;
import dev.tripcount.rule.Cost;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.run.ShardSet;
import dev.tripcount.run.store.WeightIndex;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Service;
import org.springframework.util.function.SingletonSupplier;

/** Builds a run's check from its commit's measurement and the {@link FindingStates}. */
@Service
public class Checks {
    private final Rechecks rechecks;
    private final FindingStateLoader stateLoader;
    private final SeriesRuns series;
    private final WeightIndex weights;
    private final Projects projects;

    Checks(
            Rechecks rechecks,
            FindingStateLoader stateLoader,
            SeriesRuns series,
            WeightIndex weights,
            Projects projects) {
        this.rechecks = rechecks;
        this.stateLoader = stateLoader;
        this.series = series;
        this.weights = weights;
        this.projects = projects;
    }

    public Check of(Run run) {
        return of(run.project(), List.of(run)).get(0);
    }

    /** The checks of some runs of one project. */
    public List<Check> of(String project, List<Run> runs) {
        Supplier<FindingStateLoader.SignOffs> signOffs = signOffs(project, runs);
        return runs.stream()
                .map(run -> withInherited(run, rechecks::current, signOffs))
                .toList();
    }

    /** Measures an upload and its repeats again with the current settings. */
    public List<Check> renew(List<Run> metrics) {
        Supplier<FindingStateLoader.SignOffs> signOffs = signOffs(metrics.get(0).project(), metrics);
        return metrics.stream()
                .map(run -> withInherited(run, rechecks::renew, signOffs))
                .toList();
    }

    /** The checks without inherited findings, which change no verdict and are the slowest to find. */
    public List<Check> withoutInherited(String project, List<Run> runs) {
        Supplier<FindingStateLoader.SignOffs> signOffs = signOffs(project, runs);
        return runs.stream()
                .map(run -> check(
                        run, rechecks::current, (track, measured) -> own(run, track, measured.measurement(), signOffs)))
                .toList();
    }

    private Supplier<FindingStateLoader.SignOffs> signOffs(String project, List<Run> runs) {
        return SingletonSupplier.of(() ->
                stateLoader.signOffs(project, runs.stream().map(Run::series).toList()));
    }

    private FindingStates.Ruling own(
            Run run, Track track, Measurement commit, Supplier<FindingStateLoader.SignOffs> signOffs) {
        return commit.changes().rises().isEmpty()
                ? new FindingStates.Ruling(commit.outcome())
                : stateLoader
                        .with(track, commit, signOffs.get())
                        .own(commit, run.labels().ref(), run.id());
    }

    private Check withInherited(
            Run run,
            BiFunction<Track, String, Optional<DetailedMeasurement>> source,
            Supplier<FindingStateLoader.SignOffs> signOffs) {
        return check(
                run,
                source,
                (track, measured) -> stateLoader
                        .with(track, measured.measurement(), signOffs.get())
                        .withInherited(
                                measured.measurement(),
                                run,
                                values(run.measure(), measured.details().runs())));
    }

    private Check check(
            Run run,
            BiFunction<Track, String, Optional<DetailedMeasurement>> source,
            BiFunction<Track, DetailedMeasurement, FindingStates.Ruling> ruling) {
        if (!run.comparable()) {
            return unjudged(run);
        }
        Track track = Track.of(run);
        DetailedMeasurement measured = source.apply(track, run.commitKey()).orElseThrow(() -> Runs.missing(run.id()));
        return check(
                run,
                ruling.apply(track, measured),
                measured.details(),
                measured.measurement().outcome() == Verdict.PASS);
    }

    private Check unjudged(Run run) {

        return check(
                run,
                new FindingStates.Ruling(run.stored() ? Verdict.unjudged(run.merged()) : Verdict.NO_BASELINE),
                MeasurementDetails.without(
                        run.createdAt(),
                        List.of(run.id()),
                        projects.settings(run.project()).regression(),
                        whyUnchecked(run)),
                false);
    }

    private static String whyUnchecked(Run run) {
        ShardSet shards = run.shards();
        if (!run.stored()) {
            return "The metric " + run.metricName()
                    + " of this run is not checked. Upload with metric=all, or with that metric.";
        }
        return shards == null
                ? "A merged run is not judged, and is never a baseline."
                : "There is no verdict until all " + shards.count() + " shards are in. Missing: "
                        + shards.missing().stream().map(String::valueOf).collect(Collectors.joining(", ")) + ".";
    }

    /** An advisory that fails the check is a finding, so it is not also listed as an advisory or an explanation. */
    private static Check check(Run run, FindingStates.Ruling ruling, MeasurementDetails details, boolean conclusive) {
        Set<String> failing = Stream.concat(ruling.findings().stream(), ruling.muted().stream())
                .filter(finding -> finding.kind() == Finding.Kind.ADVISORY)
                .map(Finding::message)
                .collect(Collectors.toSet());
        List<Advisory> advisories = details.advisories().stream()
                .filter(advisory -> !failing.contains(advisory.message()))
                .toList();
        return new Check(
                run.id(),
                ruling.verdict(),
                details.checkedAt(),
                details.runs(),
                details.baselineRuns(),
                details.thresholds(),
                details.total(),
                details.tests(),
                ruling.findings().stream()
                        .map(finding -> finding.withoutReasons(failing))
                        .toList(),
                Stream.concat(ruling.rises().stream(), details.rises().stream()).toList(),
                ruling.muted(),
                details.improvements(),
                advisories,
                details.notes(),
                details.smallestVisible(),
                conclusive);
    }

    private ToDoubleFunction<Cost> values(Measure measure, List<String> runs) {
        Supplier<PooledCosts> costs = SingletonSupplier.of(
                () -> new PooledCosts(weights, measure, series.withIds(runs).values()));
        return cost -> costs.get().of(cost);
    }
}
