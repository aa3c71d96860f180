package dev.tripcount.rule;

import dev.tripcount.diff.Weights;
import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.Measure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;

/** The weights of the baseline runs and of the head's repeats, added one run at a time so that few are in memory. */
public final class Evidence {
    private record Repeat(RunTotals totals, Weights weights) {}

    private final Measure measure;
    private final int headColumn;
    private final List<RunTotals> history;

    /** For each function, its value in each baseline run, then its summed weight in the head. NaN is unknown. */
    private final Map<String, double[]> selves;

    private final Map<String, double[]> totals;
    private final List<Repeat> repeats = new ArrayList<>();
    private final Map<Cost, Level> levels = new HashMap<>();
    private boolean hasTotals = true;
    private RunTotals head = new RunTotals(0, 0, 0, 0);

    public Evidence(Measure measure, int baselineRuns) {
        this.measure = measure;
        this.headColumn = baselineRuns;
        this.history = new ArrayList<>();
        this.selves = new HashMap<>();
        this.totals = new HashMap<>();
    }

    /** The same head, against only the oldest runs of the baseline. */
    Evidence(Evidence all, int runs) {
        measure = all.measure;
        headColumn = all.headColumn;
        history = all.history.subList(0, runs);
        selves = all.selves;
        totals = all.totals;
        repeats.addAll(all.repeats);
        hasTotals = all.hasTotals;
        head = all.head;
    }

    /** Oldest first. */
    public void addBaseline(RunTotals run, Weights weights) {
        add(history.size(), weights, weight -> run.value(weight, measure.effectiveAccuracy()));
        history.add(run);
    }

    public void addHead(RunTotals run, Weights weights) {
        add(headColumn, weights, weight -> weight);
        head = head.plus(run);
        if (!exact()) {
            repeats.add(new Repeat(run, weights));
        }
    }

    private void add(int column, Weights weights, DoubleUnaryOperator value) {
        add(selves, column, weights.keys(), weights.values(), value);
        long[] inclusive = weights.totals();
        hasTotals &= inclusive != null;
        if (inclusive != null) {
            add(totals, column, weights.keys(), inclusive, value);
        }
    }

    private void add(Map<String, double[]> rows, int column, String[] keys, long[] weights, DoubleUnaryOperator value) {
        for (int i = 0; i < keys.length; i++) {
            rows.computeIfAbsent(keys[i], key -> new double[headColumn + 1])[column] +=
                    Counts.known(weights[i]) ? value.applyAsDouble((double) weights[i]) : Double.NaN;
        }
    }

    Measure measure() {
        return measure;
    }

    boolean exact() {
        return measure.effectiveAccuracy() == Accuracy.EXACT;
    }

    int runs() {
        return history.size();
    }

    RunTotals head() {
        return head;
    }

    Noise noise() {
        return Noise.of(measure, history, head);
    }

    boolean hasTotals() {
        return hasTotals;
    }

    /** The functions whose weight is known in every run. */
    Stream<String> functions() {
        return selves.entrySet().stream().filter(row -> isKnown(row.getValue())).map(Map.Entry::getKey);
    }

    private static boolean isKnown(double[] row) {
        double sum = 0;
        for (double value : row) {
            sum += value;
        }
        return !Double.isNaN(sum);
    }

    /** Zeros for a function that no run has, or whose cost some run does not know. */
    private double[] row(Cost cost) {
        double[] row = (cost.inclusive() ? totals : selves).get(cost.key());
        return row == null || !isKnown(row) ? new double[headColumn + 1] : row;
    }

    double[] history(Cost cost) {
        return cost.equals(Cost.WHOLE)
                ? history.stream().mapToDouble(RunTotals::totalPerWork).toArray()
                : Arrays.copyOf(row(cost), runs());
    }

    Levels levels(Cost cost, double[] values) {
        return cost.equals(Cost.WHOLE) ? noise().levelsOfTotals(values) : noise().levels(values);
    }

    Level level(Cost cost) {
        return levels.computeIfAbsent(
                cost, unknown -> levels(cost, history(cost)).newest());
    }

    /** In the baseline's newest run. */
    double newest(Cost cost) {
        return cost.equals(Cost.WHOLE) ? history.get(runs() - 1).totalPerWork() : row(cost)[runs() - 1];
    }

    /** In as many of the baseline's newest runs as the head has repeats: as a rule, in the commit before. */
    double lately(Cost cost) {
        return Arrays.stream(history(cost))
                .skip(Math.max(0, runs() - head.runs()))
                .average()
                .orElseThrow();
    }

    /** A count is compared with the one before it, and an estimate with its level. */
    double before(Cost cost) {
        return exact() ? newest(cost) : level(cost).value();
    }

    double after(Cost cost) {
        return cost.equals(Cost.WHOLE)
                ? head.totalPerWork()
                : head.value(row(cost)[headColumn], measure.effectiveAccuracy());
    }

    /** An estimate in the head without its most extreme repeat, since a JIT or a busy machine can spoil any one run. */
    double afterWithoutOutlier(Cost cost, int sign) {
        return repeats.size() < 2
                ? after(cost)
                : sign
                        * repeats.stream()
                                .mapToDouble(run -> sign * value(run, cost))
                                .sorted()
                                .limit(repeats.size() - 1L)
                                .average()
                                .orElseThrow();
    }

    private double value(Repeat run, Cost cost) {
        long weight = cost.inclusive()
                ? run.weights().total(cost.key())
                : run.weights().get(cost.key());
        return cost.equals(Cost.WHOLE)
                ? run.totals().totalPerWork()
                : run.totals().value((double) weight, measure.effectiveAccuracy());
    }
}
