package dev.tripcount.run.upload;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.project.Needs;
import dev.tripcount.project.Permission;
import dev.tripcount.project.Projects;
import dev.tripcount.run.Run;
import dev.tripcount.run.RunJson;
import dev.tripcount.run.metric.RequestedRuns;
import dev.tripcount.run.metric.RunAnswers;
import dev.tripcount.web.Requests;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(Requests.API + "/projects/{project}")
@Tag(name = "Runs")
class UploadApi {
    record MergeRequest(@Nullable List<String> runs) {}

    private final RequestedRuns requested;
    private final RunAnswers answers;
    private final Uploads uploads;
    private final Merges merges;
    private final Spools spools;
    private final LimitSettings limits;

    UploadApi(
            RequestedRuns requested,
            RunAnswers answers,
            Uploads uploads,
            Merges merges,
            Spools spools,
            LimitSettings limits) {
        this.requested = requested;
        this.answers = answers;
        this.uploads = uploads;
        this.merges = merges;
        this.spools = spools;
        this.limits = limits;
    }

    @PostMapping("/runs")
    @Needs(Permission.UPLOAD)
    @Operation(
            operationId = UploadDescription.OPERATION,
            summary = "Upload a profile",
            description =
                    "The body is the file, whatever its Content-Type, or multipart parts named file, which are merged."
                            + " The answer is 201, or 200 with the same run for a retry.")
    ResponseEntity<RunJson> upload(@PathVariable String project, HttpServletRequest request) {
        Projects.checkedName(project);
        RequestFiles files = new RequestFiles(request, limits);
        UploadParameters parameters = UploadParameters.of(request::getParameter);
        Uploads.Outcome outcome = spools.use(spool -> {
            files.copyTo(spool);
            return uploads.store(project, parameters, spool);
        });
        return answer(outcome.created() ? HttpStatus.CREATED : HttpStatus.OK, outcome.run());
    }

    @PostMapping("/merges")
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Merge runs into a new run")
    ResponseEntity<RunJson> merge(@PathVariable String project, @RequestBody MergeRequest request) {
        List<String> ids = requireNonNullElse(request.runs(), List.<String>of());
        return answer(
                HttpStatus.CREATED,
                merges.merge(project, ids.stream().map(String::valueOf).toList(), requested::inMetric));
    }

    private ResponseEntity<RunJson> answer(HttpStatus status, Run run) {
        return ResponseEntity.status(status)
                .location(URI.create(Requests.baseUrl() + Requests.API + "/runs/" + run.id()))
                .contentType(MediaType.APPLICATION_JSON)
                .body(answers.of(run));
    }
}
