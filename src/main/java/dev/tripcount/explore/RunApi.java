package dev.tripcount.explore;

import dev.tripcount.project.Needs;
import dev.tripcount.project.Permission;
import dev.tripcount.run.Run;
import dev.tripcount.run.RunJson;
import dev.tripcount.run.Runs;
import dev.tripcount.run.metric.RequestedRuns;
import dev.tripcount.run.metric.RunAnswers;
import dev.tripcount.source.lines.RunLines;
import dev.tripcount.web.Requests;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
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
record RunApi(Runs runs, RequestedRuns requested, RunLines lines, RunAnswers answers) {

    @GetMapping("/runs/{id}")
    @Needs(Permission.READ_VERDICTS)
    @Operation(summary = "Get a run")
    RunJson run(@PathVariable String id) {
        Run run = requested.get(id);
        return answers.of(run, lines.warnings(run));
    }

    @DeleteMapping("/runs/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Delete a run")
    void deleteRun(@PathVariable String id) {
        runs.delete(List.of(runs.get(id).id()));
    }
}
