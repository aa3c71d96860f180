package dev.tripcount.run.metric;

import dev.tripcount.commit.CommitGraph;
import dev.tripcount.rule.Verdict;
import dev.tripcount.run.Run;
import dev.tripcount.run.RunJson;
import dev.tripcount.run.RunVerdicts;
import dev.tripcount.web.Listing;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.util.StringUtils;

/** Describes runs to the present request, each with its ancestors and its verdict. */
@Component
public class RunAnswers {
    private final RunVerdicts verdicts;
    private final CommitGraph graph;
    private final RequestedRuns requested;
    private final HttpServletRequest request;

    RunAnswers(RunVerdicts verdicts, CommitGraph graph, RequestedRuns requested, HttpServletRequest request) {
        this.verdicts = verdicts;
        this.graph = graph;
        this.requested = requested;
        this.request = request;
    }

    public RunJson of(Run run) {
        return of(run, List.of());
    }

    public RunJson of(Run run, List<String> moreWarnings) {
        return RunJson.of(run, graph.ancestors(run.labels().ancestry()).toList(), verdict(run), moreWarnings);
    }

    public Listing<RunJson> of(Listing<Run> runs) {
        Map<String, Verdict> known = verdicts(runs.items());
        graph.prefetch(runs.items().stream().map(run -> run.labels().ancestry()));
        return runs.map(run ->
                RunJson.of(run, graph.ancestors(run.labels().ancestry()).toList(), known.get(run.id()), List.of()));
    }

    /** Null for a metric that is not judged. */
    public @Nullable Verdict verdict(Run run) {
        return run.series().equals(run.row().series()) ? verdicts(List.of(run)).get(run.id()) : null;
    }

    /** By run. They are those of whole uploads, unless the request is about one metric or series. */
    private Map<String, Verdict> verdicts(List<Run> runs) {
        List<String> ids = runs.stream().map(Run::id).toList();
        boolean oneMetric = requested.metric() != null || StringUtils.hasText(request.getParameter("series"));
        return oneMetric ? verdicts.ofEach(ids) : verdicts.ofUploads(ids);
    }
}
