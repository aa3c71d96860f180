package dev.tripcount.explore.flame;

import dev.tripcount.run.metric.RequestedRuns;
import dev.tripcount.run.query.FilterQuery;
import dev.tripcount.run.query.RunViews;
import dev.tripcount.web.ListQuery;
import dev.tripcount.web.Listing;
import dev.tripcount.web.Requests;
import dev.tripcount.web.RowTable;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Analysis")
record HotPathApi(RequestedRuns requested, RunViews views) {
    private static final int FRAMES = 100;

    record LabelRow(String label, long weight) {}

    @GetMapping(Requests.API + "/runs/{id}/paths")
    @Operation(
            summary = "List the heaviest stacks",
            description =
                    "Each has its innermost 100 frames. q searches the leaf's name, and through that of any frame.")
    Listing<HotPath> paths(
            @PathVariable String id,
            @RequestParam(defaultValue = "") String through,
            @ParameterObject ListQuery query,
            @ParameterObject FilterQuery filter) {
        return HotPath.list(views.of(requested.get(id), filter), query, through, FRAMES);
    }

    @GetMapping(Requests.API + "/runs/{id}/labels")
    @Operation(
            summary = "List the heaviest threads and labels",
            description = "Give one as only= to narrow any of the run's routes to it.")
    Listing<LabelRow> labels(@PathVariable String id, @ParameterObject ListQuery query) {
        return RowTable.of(
                        LabelRow.class,
                        requested.labels(id).entrySet().stream()
                                .map(label -> new LabelRow(label.getKey(), label.getValue()))
                                .toList(),
                        LabelRow::label)
                .list(query);
    }
}
