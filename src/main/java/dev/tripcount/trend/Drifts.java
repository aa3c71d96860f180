package dev.tripcount.trend;

import dev.tripcount.diff.FunctionWeight;
import dev.tripcount.diff.Identity;
import dev.tripcount.diff.Weights;
import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.Measure;
import dev.tripcount.project.Projects;
import dev.tripcount.rule.Level;
import dev.tripcount.rule.Levels;
import dev.tripcount.rule.Noise;
import dev.tripcount.rule.RegressionRules;
import dev.tripcount.rule.RunTotals;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.run.query.RunViews;
import dev.tripcount.run.store.WeightIndex;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.util.ConcurrentLruCache;

/** Finds the functions that drifted most in a series, from a few runs at each end of its trend. */
@Service
public class Drifts {
    private static final int MOST_FUNCTIONS = 5;
    private static final int MOST_AT_EACH_END = 6;
    /** With fewer runs, an end's noise cannot be estimated. */
    private static final int FEWEST_AT_EACH_END = 3;

    /** The cache key: all that a result depends on. A point includes its run's total, which a new shard changes. */
    private record Question(List<Trend.Point> ends, Measure measure, RegressionRules rules) {}

    private record Loaded(Run run, RunTotals runTotals, Weights weights) {}

    private final Runs runs;
    private final Projects projects;
    private final WeightIndex weights;
    private final RunViews views;
    private final ConcurrentLruCache<Question, List<Drift.Row>> answers = new ConcurrentLruCache<>(256, this::rows);

    Drifts(Runs runs, Projects projects, WeightIndex weights, RunViews views) {
        this.runs = runs;
        this.projects = projects;
        this.weights = weights;
        this.views = views;
    }

    /** @return null if the trend is too short to tell a drift from noise */
    public @Nullable Drift of(Run run, Trend total) {
        List<Trend.Point> points = total.points();
        int each = Math.min(MOST_AT_EACH_END, points.size() / 2);
        if (each < FEWEST_AT_EACH_END) {
            return null;
        }
        List<Trend.Point> ends = Stream.concat(
                        points.stream().limit(each), points.stream().skip(points.size() - each))
                .toList();
        RegressionRules rules = projects.settings(run.project()).regression();
        Trend.Point last = points.get(points.size() - 1);
        return new Drift(
                last.run(),
                points.get(0).title(),
                last.title(),
                total.unit(),
                total.estimated(),
                each,
                answers.get(new Question(ends, run.measure(), rules)));
    }

    private List<Drift.Row> rows(Question question) {
        Optional<Identity> identity = runs.find(
                        question.ends().get(question.ends().size() - 1).run())
                .map(run -> new Identity(views.of(run).side(1)));
        List<Loaded> loaded = question.ends().stream()
                .flatMap(point -> identity.flatMap(newest -> load(point.run(), newest)).stream())
                .toList();
        // A run was deleted meanwhile.
        if (loaded.size() < question.ends().size()) {
            return List.of();
        }
        Loaded newest = loaded.get(loaded.size() - 1);
        Accuracy accuracy = question.measure().effectiveAccuracy();
        RegressionRules rules = question.rules();
        Noise noise = Noise.of(
                question.measure(), loaded.stream().map(Loaded::runTotals).toList(), newest.runTotals());
        double whole = accuracy == Accuracy.EXACT ? loaded.get(0).runTotals().totalPerWork() : 1;
        double floor = rules.riseThresholds(accuracy).share() * whole;
        Map<String, Levels.Change> risen = new HashMap<>();
        for (String key : newest.weights().keys()) {
            // Most functions are too light to have risen by the floor, so skip looking them up in every run.
            double[] values = value(newest, key, accuracy) >= floor
                    ? loaded.stream()
                            .mapToDouble(run -> value(run, key, accuracy))
                            .toArray()
                    : new double[] {0};
            // A new function has not drifted, and may only have been renamed.
            if (values[0] > 0 && Arrays.stream(values).noneMatch(Double::isNaN)) {
                Levels levels = noise.levels(values);
                Levels.Change ends = levels.ends();
                double least = noise.least(
                        rules,
                        new Level(ends.before(), 0, values.length, values.length),
                        ends.after(),
                        whole,
                        newest.runTotals());
                if (ends.after() - ends.before() >= least && !levels.changes(0).isEmpty()) {
                    risen.put(key, ends);
                }
            }
        }
        return risen.isEmpty() ? List.of() : named(risen, newest.run(), whole);
    }

    private Optional<Loaded> load(String id, Identity newest) {
        return runs.find(id)
                .flatMap(run -> weights.of(id, newest)
                        .map(all -> new Loaded(run, run.inHistory().runTotals(run.measure()), all)));
    }

    /** NaN where it is unknown. */
    private static double value(Loaded run, String key, Accuracy accuracy) {
        long weight = run.weights().get(key);
        return Counts.known(weight) ? run.runTotals().value((double) weight, accuracy) : Double.NaN;
    }

    private List<Drift.Row> named(Map<String, Levels.Change> risen, Run newest, double whole) {
        List<Drift.Row> rows = new ArrayList<>();
        for (FunctionWeight function : views.of(newest).side(1).functions()) {
            Levels.Change ends = risen.get(function.key());
            if (ends != null) {
                rows.add(new Drift.Row(
                        function.functionKey(),
                        function.name(),
                        ends.before(),
                        ends.after(),
                        (ends.after() - ends.before()) / whole));
            }
        }
        return rows.stream()
                .sorted(Comparator.comparingDouble(Drift.Row::ofProgram).reversed())
                .limit(MOST_FUNCTIONS)
                .toList();
    }
}
