package dev.tripcount.review.report;

import dev.tripcount.project.Needs;
import dev.tripcount.project.Permission;
import dev.tripcount.review.Check;
import dev.tripcount.review.cause.CauseFinder;
import dev.tripcount.review.cause.Causes;
import dev.tripcount.review.commit.CommitVerdict;
import dev.tripcount.review.commit.CommitVerdicts;
import dev.tripcount.review.commit.SeriesCheck;
import dev.tripcount.rule.Verdict;
import dev.tripcount.web.PublicUrl;
import dev.tripcount.web.Requests;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Review")
record CommitApi(CommitVerdicts commits, CauseFinder finder, PublicUrl publicUrl) {

    @GetMapping(Requests.API + "/projects/{project}/commits/{commit}")
    @Needs(Permission.READ_VERDICTS)
    @Operation(summary = "Get a commit's verdict, over all its workloads", description = ReportFormat.DESCRIPTION)
    @ApiResponse(responseCode = "200", content = @Content(schema = @Schema(implementation = CommitJson.class)))
    ResponseEntity<Object> commitVerdict(
            @PathVariable String project,
            @PathVariable String commit,
            @RequestParam(name = "pull_request") @Nullable Integer pullRequest,
            @RequestParam(defaultValue = "json") String format) {
        ReportFormat wanted = ReportFormat.named(format);
        CommitVerdict verdict = commits.get(project, commit, pullRequest);
        if (verdict.verdict() == Verdict.PENDING) {
            Check.refusePending(verdict.rows().stream().map(SeriesCheck::check).toList());
        }
        Causes causes = finder.forOneReport();
        return wanted.answer(
                verdict.verdict(),
                switch (wanted) {
                    case JSON -> CommitJson.of(verdict, publicUrl.get(), causes);
                    case MARKDOWN -> MarkdownReport.of(verdict, publicUrl.get(), causes);
                    case JUNIT -> JunitReport.of(verdict, new CheckLinks(publicUrl.get(), causes));
                });
    }
}
