package dev.tripcount.run.metric;

import dev.tripcount.profile.text.Words;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.web.Inputs;
import dev.tripcount.web.Problem;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The runs that the present request names, in the metric of its parameter {@code metric}. */
@Component
public class RequestedRuns {

    private final Runs runs;
    private final RunMetrics metrics;
    private final HttpServletRequest request;

    RequestedRuns(Runs runs, RunMetrics metrics, HttpServletRequest request) {
        this.runs = runs;
        this.metrics = metrics;
        this.request = request;
    }

    public Run get(String id) {
        return inMetric(runs.get(id));
    }

    public Run inMetric(Run run) {
        return metrics.in(run, metric());
    }

    /** For a route about a run's series, which only a judged metric has. */
    public Run withHistory(String id) {
        Run run = get(id);
        if (!run.stored()) {
            throw Problem.unprocessable(
                    "The metric " + Words.quoted(run.metricName())
                            + " of this run is not judged, and so has no history. Upload with metric=all, or with that metric.");
        }
        return run;
    }

    /** The run in each metric that is judged, unless the request is about one. */
    public List<Run> judged(String id) {
        Run run = get(id);
        return metric() == null && id.equals(run.uploadId()) ? runs.judgedWith(run) : List.of(run);
    }

    /** Null unless the request is about one metric. */
    public @Nullable String metric() {
        String metric = Inputs.label("metric", request.getParameter("metric"));
        return "all".equals(metric) ? null : metric;
    }
}
