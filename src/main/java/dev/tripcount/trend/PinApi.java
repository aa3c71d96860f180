package dev.tripcount.trend;

import dev.tripcount.project.Projects;
import dev.tripcount.run.Pins;
import dev.tripcount.run.Runs;
import dev.tripcount.web.ListQuery;
import dev.tripcount.web.Listing;
import dev.tripcount.web.Requests;
import dev.tripcount.web.RowTable;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(Requests.API)
@Tag(name = "Review")
record PinApi(Projects projects, Runs runs, Pins pins) {

    record PinRequest(@Nullable String label) {}

    @GetMapping("/projects/{project}/pins")
    @Operation(summary = "List pinned runs")
    Listing<Pins.Pin> pins(@PathVariable String project, @ParameterObject ListQuery query) {
        return RowTable.of(Pins.Pin.class, pins.of(projects.get(project)), Pins.Pin::label)
                .list(query);
    }

    @PutMapping("/runs/{id}/pin")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Pin a run, so that trends show the drift since it")
    void pin(@PathVariable String id, @RequestBody(required = false) @Nullable PinRequest request) {
        pins.pin(runs.get(id), request == null ? null : request.label());
    }

    @DeleteMapping("/runs/{id}/pin")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Unpin a run")
    void unpin(@PathVariable String id) {
        pins.unpin(runs.get(id));
    }
}
