package dev.tripcount.diff.regression;

import static dev.tripcount.profile.Counts.known;

import dev.tripcount.diff.Weights;
import dev.tripcount.profile.Accuracy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The weights of the baseline runs and of the head's repeats, added one run at a time so that few are in memory. */
public final class Evidence {
    private record Repeat(RunTotals runTotals, Weights weights) {}

    private final Accuracy accuracy;
    private final int runs;
    private final List<RunTotals> history = new ArrayList<>();
    /** For each function, its value in each baseline run, then its summed weight in the head. NaN is unknown. */
    private final Map<String, double[]> selves = new HashMap<>();

    private final Map<String, double[]> totals = new HashMap<>();
    private final List<Repeat> repeats = new ArrayList<>();
    private boolean hasTotals = true;
    private RunTotals head = new RunTotals(0, 0, 0, 0);

    public Evidence(Accuracy accuracy, int baselineRuns) {
        this.accuracy = accuracy;
        this.runs = baselineRuns;
    }

    /** Oldest first. */
    public void addBaseline(RunTotals runTotals, Weights weights) {
        add(history.size(), weights, weight -> runTotals.value(weight, accuracy));
        history.add(runTotals);
    }

    public void addHead(RunTotals runTotals, Weights weights) {
        add(runs, weights, weight -> weight);
        head = head.plus(runTotals);
        if (accuracy != Accuracy.EXACT) {
            repeats.add(new Repeat(runTotals, weights));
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
            rows.computeIfAbsent(keys[i], key -> new double[runs + 1])[column] +=
                    known(weights[i]) ? value.applyAsDouble((double) weights[i]) : Double.NaN;
        }
    }

    public Accuracy accuracy() {
        return accuracy;
    }

    public int runs() {
        return runs;
    }

    public RunTotals head() {
        return head;
    }

    public Significance significance(RegressionRules rules) {
        return new Significance(accuracy, rules, history, head);
    }

    /** The functions' costs that are known in every run. */
    Stream<Cost> costs() {
        return Stream.concat(
                        selves.keySet().stream().map(Cost::self),
                        totals.keySet().stream().map(Cost::total))
                .filter(this::knows);
    }

    boolean knows(Cost cost) {
        double sum = 0;
        double[] row = row(cost);
        for (int i = 0; row != null && i < row.length; i++) {
            sum += row[i];
        }
        return !Double.isNaN(sum) && (hasTotals || !cost.inclusive());
    }

    private double @Nullable [] row(Cost cost) {
        return (cost.inclusive() ? totals : selves).get(cost.key());
    }

    double[] history(Cost cost) {
        double[] row = row(cost);
        return row == null ? new double[runs] : Arrays.copyOf(row, runs);
    }

    /** The program's total per unit of work, in each baseline run and then in the head. */
    double[] totalsPerWork() {
        return DoubleStream.concat(
                        history.stream().mapToDouble(RunTotals::totalPerWork), DoubleStream.of(head.totalPerWork()))
                .toArray();
    }

    public double newest(Cost cost) {
        double[] row = row(cost);
        return row == null ? 0 : row[runs - 1];
    }

    /** The cost's share in each of the head's repeats. Empty for exact counts, which need no confirmation. */
    double[] inRepeats(Cost cost) {
        return repeats.stream()
                .mapToDouble(run -> run.runTotals()
                        .value(
                                (double)
                                        (cost.inclusive()
                                                ? run.weights().total(cost.key())
                                                : run.weights().get(cost.key())),
                                accuracy))
                .toArray();
    }

    public double after(Cost cost) {
        double[] row = row(cost);
        return row == null ? 0 : head.value(row[runs], accuracy);
    }
}
