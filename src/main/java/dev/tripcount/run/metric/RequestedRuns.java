package dev.tripcount.run.metric;

import dev.tripcount.profile.Section;
import dev.tripcount.profile.text.Words;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.run.query.RunViews;
import dev.tripcount.web.Inputs;
import dev.tripcount.web.Problem;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The runs that the present request names, in the metric of its parameter {@code metric}, and narrowed to its {@code test} or to the label in {@code only}. */
@Component
public class RequestedRuns {

    private final Runs runs;
    private final RunMetrics metrics;
    private final RunViews views;
    private final HttpServletRequest request;

    RequestedRuns(Runs runs, RunMetrics metrics, RunViews views, HttpServletRequest request) {
        this.views = views;
        this.runs = runs;
        this.metrics = metrics;
        this.request = request;
    }

    public Run get(String id) {
        Run run = inMetric(runs.get(id));
        String test = request.getParameter("test");
        String label = request.getParameter("only");
        if (label != null && !label.isEmpty()) {
            return withLabel(run, label);
        }
        return test == null || test.isEmpty() ? run : narrowed(run, test);
    }

    private Run withLabel(Run run, String label) {
        if (!labels(run).containsKey(label)) {
            throw Problem.notFound("The run " + run.uploadId() + " has no thread or label " + Words.quoted(label)
                    + ". Take one from its list of labels.");
        }
        return metrics.narrowed(run, Set.of(label));
    }

    /** The weights of its heaviest threads and labels, whatever the request narrows it to. */
    public Map<String, Long> labels(String id) {
        return labels(inMetric(runs.get(id)));
    }

    private Map<String, Long> labels(Run run) {
        return views.of(run).profile().parts().labels();
    }

    private Run narrowed(Run run, String test) {
        if (!views.of(run).profile().parts().hasTest(test)) {
            throw Problem.notFound("The run " + run.uploadId() + " has no test " + Words.quoted(test)
                    + ". Take a name from its list of tests.");
        }
        return metrics.narrowed(run, Set.of(test));
    }

    /** Not narrowed, and in a metric that has a section, if any judged one does. */
    public Run whole(String id, Section section) {
        Run run = runs.get(id);
        return runs.checkedWith(run).stream()
                .filter(other -> other.receipt().size(section) > 0)
                .findFirst()
                .orElse(run);
    }

    public Run inMetric(Run run) {
        return metrics.in(run, metric());
    }

    /** For a route about a run's series, which only a judged metric has. */
    public Run withHistory(String id) {
        Run run = inMetric(runs.get(id));
        if (!run.stored()) {
            throw Problem.unprocessable(
                    "The metric " + Words.quoted(run.metricName())
                            + " of this run is not checked, and so has no history. Upload with metric=all, or with that metric.");
        }
        return run;
    }

    /** The run in each metric that is judged, unless the request is about one. */
    public List<Run> judged(String id) {
        Run run = inMetric(runs.get(id));
        return metric() == null && id.equals(run.uploadId()) ? runs.checkedWith(run) : List.of(run);
    }

    /** Null unless the request is about one metric. */
    public @Nullable String metric() {
        String metric = Inputs.label("metric", request.getParameter("metric"));
        return "all".equals(metric) ? null : metric;
    }
}
