package dev.tripcount.run.upload;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.project.Needs;
import dev.tripcount.project.Permission;
import dev.tripcount.project.Projects;
import dev.tripcount.run.Run;
import dev.tripcount.run.RunJson;
import dev.tripcount.web.Problem;
import dev.tripcount.web.Requests;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.Part;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.List;
import org.apache.tomcat.util.http.fileupload.impl.SizeException;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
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

    private final Uploads uploads;
    private final Merges merges;
    private final Spools spools;
    private final LimitSettings limits;

    UploadApi(Uploads uploads, Merges merges, Spools spools, LimitSettings limits) {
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
    ResponseEntity<RunJson> upload(@PathVariable String project, HttpServletRequest request) throws IOException {
        Projects.checkedName(project);
        if (request.getContentLengthLong() > limits.uploadSize().toBytes()) {
            throw limits.tooLarge();
        }
        List<Part> files = RawBodyFilter.isMultipart(request) ? files(request) : List.of();
        UploadParameters parameters = UploadParameters.of(request::getParameter);
        try (Spool spool = spools.open()) {
            if (files.isEmpty()) {
                spool.add(null, request.getInputStream());
            }
            for (Part file : files) {
                try (InputStream content = file.getInputStream()) {
                    spool.add(file.getSubmittedFileName(), content);
                }
            }
            Uploads.Outcome outcome = uploads.store(project, parameters, spool);
            return answer(outcome.created() ? HttpStatus.CREATED : HttpStatus.OK, outcome.run());
        }
    }

    private List<Part> files(HttpServletRequest request) {
        List<Part> files;
        try {
            files = request.getParts().stream()
                    .filter(part -> part.getName().equals("file"))
                    .toList();
        } catch (IOException | ServletException | IllegalStateException unreadable) {
            if (NestedExceptionUtils.getMostSpecificCause(unreadable) instanceof SizeException) {
                throw limits.tooLarge();
            }
            if (NestedExceptionUtils.getMostSpecificCause(unreadable) instanceof IOException disk
                    && disk.getClass() == IOException.class) {
                throw new UncheckedIOException(disk);
            }
            throw Problem.badRequest(
                    "The multipart body is broken, cut off, or has more than 1,000 parts. Send it again.");
        }
        if (files.isEmpty()) {
            throw Problem.badRequest("The multipart body has no part named file. With curl, use -F file=@PROFILE.");
        }
        return files;
    }

    @PostMapping("/merges")
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Merge runs into a new run")
    ResponseEntity<RunJson> merge(@PathVariable String project, @RequestBody MergeRequest request) {
        List<String> ids = requireNonNullElse(request.runs(), List.<String>of());
        return answer(
                HttpStatus.CREATED,
                merges.merge(project, ids.stream().map(String::valueOf).toList()));
    }

    private static ResponseEntity<RunJson> answer(HttpStatus status, Run run) {
        return ResponseEntity.status(status)
                .location(URI.create(Requests.baseUrl() + Requests.API + "/runs/" + run.id()))
                .contentType(MediaType.APPLICATION_JSON)
                .body(RunJson.of(run));
    }
}
