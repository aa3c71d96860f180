package dev.tripcount.run.upload;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.format.ArchivedProfiles;
import dev.tripcount.format.NamedFile;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.text.Words;
import dev.tripcount.project.Needs;
import dev.tripcount.project.Permission;
import dev.tripcount.project.Projects;
import dev.tripcount.run.Run;
import dev.tripcount.run.RunJson;
import dev.tripcount.run.metric.RequestedRuns;
import dev.tripcount.run.metric.RunAnswers;
import dev.tripcount.web.Problem;
import dev.tripcount.web.Requests;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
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
record UploadApi(
        RequestedRuns requested,
        RunAnswers answers,
        Uploads uploads,
        Merges merges,
        Spools spools,
        LimitSettings limits) {
    private static final int MOST_APART = 100;

    record MergeRequest(@Nullable List<String> runs) {}

    @PostMapping("/runs")
    @Needs(Permission.UPLOAD)
    @Operation(
            operationId = UploadDescription.OPERATION,
            summary = "Upload a profile",
            description =
                    "The body is the file, whatever its Content-Type, or multipart parts named file, which are merged."
                            + " The answer is 201, or 200 with the same run for a retry.")
    ResponseEntity<RunJson> upload(
            @PathVariable String project, HttpServletRequest request, HttpServletResponse response) {
        Projects.checkedName(project);
        RequestFiles files = new RequestFiles(request, limits);
        UploadParameters parameters = UploadParameters.of(request::getParameter);
        String archives = request.getParameter("archives");
        if (archives != null && !archives.equals("apart")) {
            throw Problem.badRequest("archives can only be apart, not " + Words.quoted(archives) + ".");
        }
        List<Uploads.Outcome> outcomes = spools.use(spool -> {
            files.copyTo(spool);
            List<Uploads.Outcome> apart = archives == null ? List.of() : storeApart(project, parameters, spool);
            return apart.isEmpty() ? List.of(uploads.store(project, parameters, spool)) : apart;
        });
        if (archives != null) {
            response.setHeader(
                    "Tripcount-Runs", outcomes.stream().map(it -> it.run().id()).collect(Collectors.joining(",")));
        }
        return answer(
                outcomes.stream().anyMatch(Uploads.Outcome::created) ? HttpStatus.CREATED : HttpStatus.OK,
                outcomes.get(0).run());
    }

    /** A run for each profile of an archive that has several. Empty for any other upload. */
    private List<Uploads.Outcome> storeApart(String project, UploadParameters parameters, Spool spool)
            throws IOException {
        List<NamedFile> profiles = spool.files().size() > 1
                ? List.of()
                : ArchivedProfiles.apart(spool.files().get(0).path(), limits.forReading());
        if (profiles.size() > MOST_APART) {
            throw Problem.unprocessable(
                    "The archive has more than " + MOST_APART + " profiles. Merge them into one run, or send fewer.");
        }
        List<Uploads.Outcome> outcomes = new ArrayList<>();
        for (NamedFile profile : profiles.size() > 1 ? profiles : List.<NamedFile>of()) {
            try (InputStream content = Files.newInputStream(profile.path())) {
                outcomes.add(spools.use(own -> {
                    own.add(profile.name(), content);
                    return uploads.store(project, parameters, own);
                }));
            } catch (ProfileException refused) {
                throw Problem.unprocessable(refused.in(profile.name()).getMessage() + " Stored before it: "
                        + Words.count(outcomes.size(), "profile") + ".");
            }
        }
        return outcomes;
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
