package dev.tripcount.review.report;

import dev.tripcount.review.Check;
import dev.tripcount.review.Finding;
import dev.tripcount.review.verdict.Checks;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.web.PublicUrl;
import dev.tripcount.web.Requests;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.function.Function;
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
class CheckApi {
    private final Runs runs;
    private final Checks checks;
    private final JsonMapper json;
    private final PublicUrl publicUrl;

    CheckApi(Runs runs, Checks checks, JsonMapper json, PublicUrl publicUrl) {
        this.runs = runs;
        this.checks = checks;
        this.json = json;
        this.publicUrl = publicUrl;
    }

    @GetMapping
    @Operation(summary = "Get a run's check", description = ReportFormat.DESCRIPTION)
    @ApiResponse(responseCode = "200", content = @Content(schema = @Schema(implementation = Check.class)))
    ResponseEntity<Object> check(@PathVariable String id, @RequestParam(defaultValue = "json") String format) {
        return report(id, format, checks::of);
    }

    @PostMapping
    @Operation(summary = "Judge a run afresh, by today's settings and baseline")
    @ApiResponse(responseCode = "200", content = @Content(schema = @Schema(implementation = Check.class)))
    ResponseEntity<Object> renewCheck(@PathVariable String id, @RequestParam(defaultValue = "json") String format) {
        return report(id, format, checks::renew);
    }

    private ResponseEntity<Object> report(String id, String format, Function<Run, Check> source) {
        ReportFormat wanted = ReportFormat.named(format);
        Run run = runs.get(id);
        Check check = source.apply(run);
        CheckLinks links = new CheckLinks(publicUrl.get());
        return wanted.answer(
                check.verdict(),
                switch (wanted) {
                    case JSON -> linked(check, links);
                    case MARKDOWN -> MarkdownReport.of(run, check, links);
                    case JUNIT -> JunitReport.of(run, check, links);
                });
    }

    /** Links are not stored, since they depend on the address at which the server is reached. */
    private ObjectNode linked(Check check, CheckLinks links) {
        ObjectNode tree = json.valueToTree(check);
        for (int i = 0; i < check.findings().size(); i++) {
            Finding finding = check.findings().get(i);
            tree.withObject("/findings/" + i)
                    .put("function_url", links.function(finding))
                    .put("comparison_url", links.comparison(finding));
        }
        return tree.put("url", links.check(check.run()));
    }
}
