package dev.tripcount.advice.web;

import dev.tripcount.project.Projects;
import dev.tripcount.run.metric.RequestedRuns;
import dev.tripcount.web.ListQuery;
import dev.tripcount.web.Listing;
import dev.tripcount.web.Requests;
import dev.tripcount.web.RowTable;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(Requests.API)
@Tag(name = "Analysis")
record AdviceApi(RequestedRuns requested, RunAdvice advice, Dismissals dismissals, Projects projects) {

    @GetMapping("/runs/{id}/advice")
    @Operation(
            summary = "List what is worth changing, largest estimated saving first",
            description = "dismissed=true lists the items that the project has dismissed instead.")
    Listing<AdviceItem.AdviceRow> advice(
            @PathVariable String id,
            @RequestParam(defaultValue = "false") boolean dismissed,
            @ParameterObject ListQuery query) {
        return RowTable.of(
                        AdviceItem.AdviceRow.class,
                        advice.items(requested.get(id), dismissed).stream()
                                .map(AdviceItem::row)
                                .toList(),
                        AdviceItem.AdviceRow::function)
                .list(query);
    }

    @PostMapping("/runs/{id}/dismissals")
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Dismiss an item of a run's advice, for all runs of its project")
    Dismissals.Dismissal dismiss(@PathVariable String id, @RequestBody Dismissals.DismissalRequest request) {
        return advice.dismiss(requested.get(id), request);
    }

    @GetMapping("/projects/{project}/dismissals")
    @Operation(summary = "List dismissed advice")
    Listing<Dismissals.Dismissal> dismissals(@PathVariable String project, @ParameterObject ListQuery query) {
        return RowTable.of(
                        Dismissals.Dismissal.class,
                        dismissals.of(projects.get(project).name()),
                        it -> it.place() + " " + it.reason())
                .list(query);
    }

    @DeleteMapping("/projects/{project}/dismissals/{advice}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Undo a dismissal")
    void undo(@PathVariable String project, @PathVariable String advice) {
        dismissals.undo(projects.get(project).name(), advice);
    }
}
