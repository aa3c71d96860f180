package dev.tripcount.explore;

import static java.util.Objects.requireNonNull;

import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.Bias;
import dev.tripcount.profile.Branch;
import dev.tripcount.profile.Thresholds;
import dev.tripcount.profile.location.Location;
import dev.tripcount.profile.text.Words;
import dev.tripcount.run.query.BranchRow;
import dev.tripcount.run.query.RunView;
import dev.tripcount.web.Chart;
import dev.tripcount.web.Links;
import dev.tripcount.web.ListQuery;
import dev.tripcount.web.Show;
import java.util.Arrays;
import java.util.List;
import org.springframework.util.StringUtils;

final class BranchCharts {
    private static final int BINS = 20;
    private static final int POINTS = 200;

    private static final class Bins {
        final double[] executions = new double[BINS];
        final long[] branches = new long[BINS];
        double predictable;

        Bins(Analysis analysis) {
            for (Branch branch : analysis.profile().branches()) {
                int bin = bin(branch);
                if (bin >= 0) {
                    executions[bin] += (double) branch.weight();
                    branches[bin]++;
                    predictable += Boolean.TRUE.equals(analysis.thresholds().predictable(branch))
                            ? (double) branch.weight()
                            : 0;
                }
            }
        }
    }

    private BranchCharts() {}

    /** Counted from the nearer end, so that 10% and 90% fall alike, outside the predictable bands. −1 if it never ran. */
    static int bin(Branch branch) {
        if (branch.weight() <= 0) {
            return -1;
        }
        int fromEnd = (int) ((double) Math.min(branch.taken(), branch.notTaken()) * BINS / (double) branch.weight());
        return branch.taken() <= branch.notTaken() ? fromEnd : BINS - 1 - fromEnd;
    }

    /** A format means the same by all its branches. */
    static Bias.Way way(RunView view) {
        return view.profile().branches().stream()
                .findFirst()
                .map(branch -> Bias.Way.of(view.profile().measure(), branch))
                .orElse(Bias.Way.TAKEN);
    }

    static String label(int bin) {
        return bin * 100L / BINS + "–" + (bin + 1L) * 100 / BINS + "%";
    }

    static Chart histogram(String runId, RunView view) {
        Thresholds rules = view.analysis().thresholds();
        Bins bins = view.digest(Bins.class, Bins::new);
        double[] executions = bins.executions;
        double total = Arrays.stream(executions).sum();
        Chart.Builder chart = banded(Chart.of("bias", Chart.Kind.COLUMNS, "Branch bias"), rules)
                .axes("how often " + way(view).clause(), "executions")
                .columns(StringUtils.capitalize(way(view).word()), "Executions", "Share", "Branches");
        if (total == 0) {
            return chart.build();
        }
        chart.caption(Words.percent(bins.predictable / total) + " of branch executions are at predictable branches.");
        for (int bin = 0; bin < BINS; bin++) {
            double nearestHalf = (double) (bin < BINS / 2 ? BINS - bin - 1 : bin) / BINS;
            chart.mark(
                    label(bin),
                    List.of(executions[bin]),
                    nearestHalf >= rules.predictableBias() ? Chart.Tone.MAIN : Chart.Tone.WARN,
                    Links.to("/runs/" + runId + "/branches", "bin", bin) + "#list",
                    Words.number(executions[bin]),
                    Words.percent(executions[bin] / total),
                    Words.count(bins.branches[bin]));
        }
        return chart.build();
    }

    static Chart scatter(String runId, RunView view) {
        List<BranchRow> rows = view.branches().list(ListQuery.first(POINTS)).items().stream()
                .filter(row -> row.takenProbability() != null && requireNonNull(row.executionCount()) > 0)
                .toList();
        Chart.Builder chart = banded(
                        Chart.of("scatter", Chart.Kind.SCATTER, "Bias against executions"),
                        view.analysis().thresholds())
                .caption("The " + rows.size()
                        + " busiest. A high point near the middle is a hot branch that goes both ways.")
                .axes("how often " + way(view).clause(), "executions")
                .logarithmic(true)
                .columns("Branch", StringUtils.capitalize(way(view).word()), "Executions");
        for (BranchRow row : rows) {
            Location place = view.locations().at(Location.Kind.BRANCH, row.location());
            double taken = requireNonNull(row.takenProbability());
            chart.mark(
                    place.title(),
                    List.of(taken * 100, requireNonNull(row.executionCount())),
                    Boolean.TRUE.equals(row.predictable()) ? Chart.Tone.MAIN : Chart.Tone.WARN,
                    Links.site(runId, "branches", place),
                    Words.percent(taken),
                    Show.number(row.executionCount()));
        }
        return chart.build();
    }

    private static Chart.Builder banded(Chart.Builder chart, Thresholds rules) {
        double edge = rules.predictableBias() * 100;
        return chart.band(0, 100 - edge, "predictable")
                .band(edge, 100, "predictable")
                .legend(Chart.Tone.MAIN, "Predictable")
                .legend(Chart.Tone.WARN, "Goes both ways");
    }
}
