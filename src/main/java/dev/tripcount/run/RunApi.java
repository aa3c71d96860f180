package dev.tripcount.run;

import dev.tripcount.project.Projects;
import dev.tripcount.web.ListQuery;
import dev.tripcount.web.Listing;
import dev.tripcount.web.Requests;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(Requests.API)
@Tag(name = "Runs")
class RunApi {
    private final Runs runs;
    private final RunLists lists;
    private final Projects projects;

    RunApi(Runs runs, RunLists lists, Projects projects) {
        this.runs = runs;
        this.lists = lists;
        this.projects = projects;
    }

    @GetMapping("/projects/{project}/runs")
    @Operation(summary = "List a project's runs, newest first")
    Listing<RunJson> runs(
            @PathVariable String project, @ParameterObject RunFilter filter, @ParameterObject ListQuery query) {
        return lists.list(projects.get(project).name(), filter, query).map(RunJson::of);
    }

    @GetMapping("/runs/{id}")
    @Operation(summary = "Get a run")
    RunJson run(@PathVariable String id) {
        return RunJson.of(runs.get(id));
    }

    @DeleteMapping("/runs/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Delete a run")
    void deleteRun(@PathVariable String id) {
        runs.delete(List.of(runs.get(id).id()));
    }
}
