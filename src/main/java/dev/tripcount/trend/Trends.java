package dev.tripcount.trend;

import static dev.tripcount.profile.Counts.UNKNOWN;

import dev.tripcount.commit.CommitRun;
import dev.tripcount.commit.Lineages;
import dev.tripcount.diff.Comparison;
import dev.tripcount.diff.Identity;
import dev.tripcount.diff.Weights;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Measure;
import dev.tripcount.project.ProjectSettings;
import dev.tripcount.project.Projects;
import dev.tripcount.review.Finding;
import dev.tripcount.review.verdict.FindingStates;
import dev.tripcount.review.verdict.Verdicts;
import dev.tripcount.rule.Cost;
import dev.tripcount.rule.Level;
import dev.tripcount.rule.Levels;
import dev.tripcount.rule.Noise;
import dev.tripcount.rule.RegressionRules;
import dev.tripcount.rule.RunTotals;
import dev.tripcount.run.Pins;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.run.query.RunViews;
import dev.tripcount.run.store.WeightIndex;
import dev.tripcount.web.Problem;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The history of a function's weight, or of the program's total, in the series of a given run. */
@Service
public class Trends {
    private final Runs runs;
    private final Projects projects;
    private final Lineages lineages;
    private final WeightIndex weights;
    private final Verdicts verdicts;
    private final Pins pins;
    private final RunViews views;

    Trends(
            Runs runs,
            Projects projects,
            Lineages lineages,
            WeightIndex weights,
            Verdicts verdicts,
            Pins pins,
            RunViews views) {
        this.runs = runs;
        this.projects = projects;
        this.lineages = lineages;
        this.weights = weights;
        this.verdicts = verdicts;
        this.pins = pins;
        this.views = views;
    }

    public Glance glance(Run newest, int mostRuns) {
        Quantity total = new Quantity(newest.measure(), null);
        List<List<CommitRun>> commits = Commits.leadingTo(
                        newest, projects.settings(newest.project()).mainBranch(), mostRuns, lineages.of(newest.track()))
                .repeats();
        return Glance.of(
                newest,
                (commits.isEmpty() ? List.of(List.of(newest.inHistory())) : commits)
                        .stream()
                                .mapToDouble(repeats -> total.runTotals(repeats).totalPerWork())
                                .toArray());
    }

    /** @param function null for the total */
    public Trend of(Run run, @Nullable FunctionCounts function, int mostRuns) {
        return of(run, function, false, mostRuns);
    }

    /** @param inclusive whether to include the function's callees */
    Trend of(Run run, @Nullable FunctionCounts function, boolean inclusive, int mostRuns) {
        if (inclusive && (function == null || !Weights.haveTotals(run.measure()))) {
            throw Problem.badRequest("inclusive applies only to a function of a sampled or timed run. Leave it out.");
        }
        ProjectSettings settings = projects.settings(run.project());
        Commits commits = Commits.leadingTo(run, settings.mainBranch(), mostRuns, lineages.of(run.track()));
        Optional<Run> pinned = pins.newestFor(run).flatMap(runs::find);
        String match = function == null ? Cost.WHOLE.key() : views.of(run).key(function);
        List<String> ids = Stream.concat(
                        commits.runIds().stream(), pinned.stream().map(Run::id))
                .toList();
        Quantity quantity = new Quantity(run.measure(), function == null ? null : weights(run, match, inclusive, ids));
        List<Trend.Point> points = points(
                commits,
                quantity,
                settings.regression(),
                firstBad(verdicts.judge(run.project()).states(run.track()), commits, run, match, function == null));
        RunTotals own = run.inHistory().runTotals(run.measure());
        boolean shares = function != null && run.measure().estimated();
        String unit = run.measure().weightUnit() + (run.labels().work() == null ? "" : " for each unit of work");
        return commits.trend(
                run,
                function == null ? null : function.name(),
                shares ? Trend.SHARE : unit,
                points,
                settings.regression(),
                values -> quantity.levels(Noise.of(run.measure(), List.of(own), own), values),
                pinned.map(pin -> pinned(pin, quantity, points)).orElse(null));
    }

    private Map<String, Long> weights(Run run, String match, boolean inclusive, List<String> ids) {
        Comparison.Side head = views.of(run).side(1);
        return inclusive ? weights.totalsOfFunction(head, match, ids) : weights.ofFunction(head, match, ids);
    }

    /** @param weights the function's weight by run id; null for the total */
    private record Quantity(Measure measure, @Nullable Map<String, Long> weights) {
        RunTotals runTotals(List<CommitRun> repeats) {
            return repeats.stream()
                    .map(run -> run.runTotals(measure))
                    .reduce(RunTotals::plus)
                    .orElseThrow();
        }

        Levels levels(Noise noise, double[] values) {
            return weights == null ? noise.levelsOfTotals(values) : noise.levels(values);
        }

        @Nullable
        Double value(List<CommitRun> repeats) {
            if (weights == null) {
                return runTotals(repeats).totalPerWork();
            }
            long[] each = repeats.stream()
                    .mapToLong(run -> weights.getOrDefault(run.id(), UNKNOWN))
                    .toArray();
            return Arrays.stream(each).allMatch(Counts::known)
                    ? runTotals(repeats)
                            .value(Arrays.stream(each).asDoubleStream().sum(), measure.effectiveAccuracy())
                    : null;
        }
    }

    private static List<Trend.Point> points(
            Commits commits, Quantity quantity, RegressionRules rules, Set<Integer> firstBad) {
        List<Trend.Point> points = new ArrayList<>();
        List<RunTotals> totals = new ArrayList<>();
        List<Double> values = new ArrayList<>();
        for (int index = 0; index < commits.repeats().size(); index++) {
            List<CommitRun> repeats = commits.repeats().get(index);
            Double value = quantity.value(repeats);
            Trend.Mark mark = firstBad.contains(index + 1) ? Trend.Mark.LAST_GOOD : null;
            Double low = null;
            Double high = null;
            if (value != null && !values.isEmpty()) {
                int from = Math.max(0, values.size() - rules.historyRuns());
                RunTotals head = quantity.runTotals(repeats);
                Noise noise = Noise.of(quantity.measure(), totals.subList(from, values.size()), head);
                double[] history = values.subList(from, values.size()).stream()
                        .mapToDouble(Double::doubleValue)
                        .toArray();
                Level level = quantity.levels(noise, history).newest();
                double least = quantity.weights() == null
                        ? Math.max(rules.failAbove() * level.value(), noise.barOfTotal(level))
                        : noise.least(
                                rules,
                                level,
                                value,
                                totals.get(totals.size() - 1).totalPerWork(),
                                head);
                low = Double.isFinite(least) ? Double.valueOf(Math.max(0, level.value() - least)) : null;
                high = Double.isFinite(least) ? Double.valueOf(level.value() + least) : null;
            }
            points.add(commits.point(index, value, low, high, firstBad.contains(index) ? Trend.Mark.FIRST_BAD : mark));
            for (CommitRun run : value == null ? List.<CommitRun>of() : repeats) {
                totals.add(quantity.runTotals(List.of(run)));
                values.add(quantity.value(List.of(run)));
            }
        }
        return points;
    }

    /**
     * The indexes of the commits where an unaccepted regression began: of the function or, for the total, of anything.
     */
    private static Set<Integer> firstBad(
            FindingStates findingStates, Commits commits, Run run, String match, boolean any) {
        String head = run.commitKey();
        List<String> ids =
                commits.repeats().stream().map(runs -> runs.get(0).key()).toList();
        return IntStream.range(0, ids.size())
                .boxed()
                .flatMap(index -> findingStates.own(commits.repeats().get(index).get(0)).stream()
                        .flatMap(ruling -> ruling.findings().stream())
                        .filter(finding -> finding.state() == Finding.State.OPEN)
                        .filter(finding -> any
                                || finding.withCallees()
                                        .anyMatch(it -> Identity.same(
                                                findingStates.keyIn(head, it.match(), ids.get(index)), match)))
                        .map(finding -> finding.drift() ? Integer.valueOf(ids.indexOf(finding.origin())) : index))
                .filter(index -> index >= 0)
                .collect(Collectors.toSet());
    }

    private Trend.@Nullable Pinned pinned(Run pin, Quantity quantity, List<Trend.Point> points) {
        Double value = quantity.value(List.of(pin.inHistory()));
        Double newest = points.isEmpty() ? null : points.get(points.size() - 1).value();
        return value == null
                ? null
                : new Trend.Pinned(
                        pin.id(),
                        pins.label(pin.id()).orElse(""),
                        value,
                        newest == null || value == 0 ? null : newest / value - 1);
    }
}
