package dev.tripcount.review.verdict;

import dev.tripcount.project.Projects;
import dev.tripcount.run.RunFilter;
import dev.tripcount.run.RunJson;
import dev.tripcount.run.metric.RunAnswers;
import dev.tripcount.web.ListQuery;
import dev.tripcount.web.Listing;
import dev.tripcount.web.Requests;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Runs")
record RunListApi(Projects projects, CheckedRuns runs, RunAnswers answers) {

    @GetMapping(Requests.API + "/projects/{project}/runs")
    @Operation(summary = "List a project's runs, newest first")
    Listing<RunJson> runs(
            @PathVariable String project,
            @ParameterObject RunFilter filter,
            @RequestParam @Nullable String verdict,
            @ParameterObject ListQuery query) {
        return answers.of(runs.list(projects.get(project).name(), filter, verdict, query));
    }
}
