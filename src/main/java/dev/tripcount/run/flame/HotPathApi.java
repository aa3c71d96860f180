package dev.tripcount.run.flame;

import dev.tripcount.run.metric.RequestedRuns;
import dev.tripcount.run.query.RunViews;
import dev.tripcount.web.ListQuery;
import dev.tripcount.web.Listing;
import dev.tripcount.web.Requests;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Analysis")
class HotPathApi {
    private static final int FRAMES = 100;

    private final RequestedRuns requested;
    private final RunViews views;

    HotPathApi(RequestedRuns requested, RunViews views) {
        this.requested = requested;
        this.views = views;
    }

    @GetMapping(Requests.API + "/runs/{id}/paths")
    @Operation(
            summary = "List the heaviest stacks",
            description = "Each has its innermost 100 frames. q searches the leaf's name.")
    Listing<HotPath> paths(@PathVariable String id, @ParameterObject ListQuery query) {
        return HotPath.list(views.of(requested.get(id)), query, FRAMES);
    }
}
