package dev.tripcount.run.metric;

import dev.tripcount.profile.Metric;
import dev.tripcount.profile.text.Words;
import dev.tripcount.run.Receipt;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.run.query.RunView;
import dev.tripcount.run.query.RunViews;
import dev.tripcount.web.Problem;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Gives a run in any of its metrics, and with only some of its tests or labels. */
@Service
public class RunMetrics {
    private final Runs runs;
    private final RunViews views;

    RunMetrics(Runs runs, RunViews views) {
        this.runs = runs;
        this.views = views;
    }

    public Run in(Run run, @Nullable String metric) {
        if (metric == null || metric.equals(run.metricName())) {
            return run;
        }
        List<String> names = run.metrics().stream().map(Metric::name).toList();
        if (!names.contains(metric)) {
            throw Problem.badRequest("The run " + run.uploadId() + " has no metric " + Words.quoted(metric)
                    + ". Set metric to one of: " + String.join(", ", names) + ".");
        }
        return runs.checkedWith(run).stream()
                .filter(other -> other.metricName().equals(metric))
                .findFirst()
                .orElseGet(() -> shown(run.row(), metric, null));
    }

    /** A run with only some of its tests, threads or labels. */
    public Run narrowed(Run run, Set<String> parts) {
        return shown(run.row(), run.metricName(), parts);
    }

    private Run shown(Run row, String metric, @Nullable Set<String> parts) {
        RunView view = views.of(row, metric, parts);
        return new Run(
                row,
                view.analysis(),
                view.digest(
                        Receipt.class,
                        analysis -> Receipt.of(analysis, row.receipt().about(metric))),
                parts);
    }
}
