package dev.tripcount.review.report;

import dev.tripcount.project.Needs;
import dev.tripcount.project.Permission;
import dev.tripcount.project.Permissions;
import dev.tripcount.review.Check;
import dev.tripcount.review.cause.CauseFinder;
import dev.tripcount.review.commit.Outcome;
import dev.tripcount.review.commit.SeriesCheck;
import dev.tripcount.review.measurement.RecheckTriggers;
import dev.tripcount.review.verdict.Verdicts;
import dev.tripcount.run.Run;
import dev.tripcount.run.metric.RequestedRuns;
import dev.tripcount.web.PublicUrl;
import dev.tripcount.web.Requests;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

@RestController
@RequestMapping(Requests.API + "/runs/{id}/check")
@Tag(name = "Review")
record CheckApi(
        RequestedRuns requested,
        Verdicts verdicts,
        RecheckTriggers rechecks,
        CauseFinder causes,
        JsonMapper json,
        PublicUrl publicUrl,
        Permissions permissions) {

    @GetMapping
    @Needs(Permission.READ_VERDICTS)
    @Operation(summary = "Get a run's check", description = ReportFormat.DESCRIPTION)
    @ApiResponse(responseCode = "200", content = @Content(schema = @Schema(implementation = Check.class)))
    ResponseEntity<Object> check(@PathVariable String id, @RequestParam(defaultValue = "json") String format) {
        return report(requested.judged(id), ReportFormat.named(format));
    }

    @PostMapping
    @Operation(summary = "Check a run again, with the current settings and baseline")
    @ApiResponse(responseCode = "200", content = @Content(schema = @Schema(implementation = Check.class)))
    ResponseEntity<Object> renewCheck(@PathVariable String id, @RequestParam(defaultValue = "json") String format) {
        ReportFormat wanted = ReportFormat.named(format);
        List<Run> metrics = requested.judged(id);
        rechecks.renew(metrics);
        return report(metrics, wanted);
    }

    private ResponseEntity<Object> report(List<Run> metrics, ReportFormat wanted) {
        Run run = metrics.get(0);
        List<Check> each = verdicts.awaitChecks(metrics);
        Check.refusePending(each);
        Check check = Check.join(metrics, each);
        Outcome outcome = Outcome.of(SeriesCheck.of(metrics, each));
        CheckLinks links = new CheckLinks(publicUrl.get(), causes.forOneReport());
        return wanted.answer(
                check.verdict(),
                switch (wanted) {
                    case JSON -> forCaller(CheckJson.linked(json, check, outcome, links), run.project());
                    case MARKDOWN -> MarkdownReport.of(run, check, outcome, links);
                    case JUNIT -> JunitReport.of(run, check, outcome, links);
                });
    }

    /** The thresholds are the project's settings, which are for its members and their tokens. */
    private ObjectNode forCaller(ObjectNode check, String project) {
        return permissions.allow(Permission.READ, project) || permissions.allow(Permission.UPLOAD, project)
                ? check
                : check.putNull("thresholds");
    }
}
