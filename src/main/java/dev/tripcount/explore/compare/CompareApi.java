package dev.tripcount.explore.compare;

import dev.tripcount.advice.web.RunAdvice;
import dev.tripcount.diff.Basis;
import dev.tripcount.run.Run;
import dev.tripcount.run.metric.RequestedRuns;
import dev.tripcount.run.metric.RunAnswers;
import dev.tripcount.run.query.FilterQuery;
import dev.tripcount.run.query.RunViews;
import dev.tripcount.source.RunSources;
import dev.tripcount.web.ListQuery;
import dev.tripcount.web.Requests;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Analysis")
record CompareApi(RequestedRuns requested, RunViews views, RunSources sources, RunAdvice advice, RunAnswers answers) {

    @GetMapping(Requests.API + "/compare")
    @Operation(
            summary = "Compare two runs",
            description =
                    "by is weight, calls or time, for the functions, the totals and the overlap. sort applies to the functions.")
    RunDifference compare(
            @RequestParam String base,
            @RequestParam String head,
            @RequestParam(defaultValue = "weight") String by,
            @ParameterObject ListQuery query,
            @ParameterObject FilterQuery filter) {
        Run before = requested.get(base);
        Run after = requested.get(head);
        return new RunComparison(before, after, views, sources.edits(before, after), filter)
                .difference(Requests.choice(Basis.class, "by", by), query, query, advice, answers);
    }
}
