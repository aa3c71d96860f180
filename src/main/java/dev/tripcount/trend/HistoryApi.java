package dev.tripcount.trend;

import dev.tripcount.run.Run;
import dev.tripcount.run.metric.RequestedRuns;
import dev.tripcount.run.query.RunViews;
import dev.tripcount.web.Inputs;
import dev.tripcount.web.Requests;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(Requests.API)
@Tag(name = "Review")
record HistoryApi(RequestedRuns requested, RunViews views, SeriesChoice series, Trends trends, SiteTrends siteTrends) {
    private static final int MOST_RUNS = 1_000;

    @GetMapping("/projects/{project}/trend")
    @Operation(
            summary = "Get a series over time",
            description =
                    "The total, or a function as the series' newest run knows it; inclusive counts its callees in. runs is how many of the newest, up to 1,000.")
    Trend trend(
            @PathVariable String project,
            @ParameterObject SeriesFilter filter,
            @RequestParam @Nullable String function,
            @RequestParam(defaultValue = "false") boolean inclusive,
            @RequestParam(name = "runs", defaultValue = "" + MOST_RUNS) int count) {
        int most = Inputs.upTo(MOST_RUNS, "runs", count);
        Run newest = series.pick(project, filter);
        return trends.of(newest, function == null ? null : views.of(newest).counts(function), inclusive, most);
    }

    @GetMapping("/runs/{id}/site-trend")
    @Operation(
            summary = "Get the history of one of a run's sites",
            description = "kind is loop, branch or indirect_call.")
    Trend siteTrend(@PathVariable String id, @RequestParam String kind, @RequestParam String location) {
        return siteTrends.of(requested.withHistory(id), Requests.choice(SiteTrends.Kind.class, "kind", kind), location);
    }
}
