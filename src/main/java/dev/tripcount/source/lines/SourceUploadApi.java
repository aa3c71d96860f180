package dev.tripcount.source.lines;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.tripcount.project.Needs;
import dev.tripcount.project.Permission;
import dev.tripcount.project.Projects;
import dev.tripcount.run.Runs;
import dev.tripcount.run.upload.LimitSettings;
import dev.tripcount.run.upload.RequestFiles;
import dev.tripcount.run.upload.Spools;
import dev.tripcount.source.SourceOwner;
import dev.tripcount.source.SourceReceipt;
import dev.tripcount.source.SourceUploads;
import dev.tripcount.web.Inputs;
import dev.tripcount.web.Problem;
import dev.tripcount.web.Requests;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.enums.ParameterIn;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(Requests.API)
@Tag(name = "Sources")
@Needs(Permission.UPLOAD)
record SourceUploadApi(Runs runs, SourceUploads uploads, RunLines lines, Spools spools, LimitSettings limits) {
    private static final String BODY =
            "The body is a zip or tar archive, compressed or not, as git archive makes it. It replaces any earlier one.";

    /** Each run has to be decoded. A run's own response has its warnings too. */
    private static final int MOST_RUNS_CHECKED = 3;

    /** @param warnings about how the sources fit the runs that are already stored */
    @Schema(name = "Sources")
    record SourcesJson(
            String project,
            @Nullable String commit,
            @Nullable String run,
            @JsonUnwrapped SourceReceipt receipt,
            List<String> warnings) {}

    @PostMapping("/projects/{project}/sources")
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(
            summary = "Send a commit's sources, before or after its runs",
            description = BODY,
            parameters =
                    @Parameter(
                            name = "commit",
                            in = ParameterIn.QUERY,
                            required = true,
                            schema = @Schema(type = "string")),
            requestBody = @RequestBody(required = true, content = @Content(mediaType = "application/octet-stream")))
    SourcesJson sendCommitSources(@PathVariable String project, HttpServletRequest request) {
        Projects.checkedName(project);
        RequestFiles files = new RequestFiles(request, limits);
        String commit = Inputs.label("commit", request.getParameter("commit"));
        if (commit == null) {
            throw Problem.badRequest(
                    "Give the parameter commit, just as its runs have it. For a run without one, send the archive to /runs/{id}/sources.");
        }
        return store(SourceOwner.ofCommit(project, commit), files);
    }

    @PostMapping("/runs/{id}/sources")
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(
            summary = "Send the sources of one run",
            description = BODY,
            requestBody = @RequestBody(required = true, content = @Content(mediaType = "application/octet-stream")))
    SourcesJson sendRunSources(@PathVariable String id, HttpServletRequest request) {
        return store(SourceOwner.ofRun(runs.get(id)), new RequestFiles(request, limits));
    }

    private SourcesJson store(SourceOwner owner, RequestFiles files) {
        SourceUploads.Outcome outcome = spools.use(spool -> {
            files.copyTo(spool);
            return uploads.store(owner, spool);
        });
        List<String> warnings = outcome.receipt().files() == 0
                ? List.of("The archive holds no text file.")
                : outcome.runs().stream()
                        .filter(run -> run.id().equals(run.uploadId()))
                        .limit(MOST_RUNS_CHECKED)
                        .flatMap(run -> lines.warnings(run).stream())
                        .distinct()
                        .toList();
        return new SourcesJson(
                owner.project(),
                owner.commit().isEmpty() ? null : owner.commit(),
                owner.run().isEmpty() ? null : owner.run(),
                outcome.receipt(),
                warnings);
    }
}
