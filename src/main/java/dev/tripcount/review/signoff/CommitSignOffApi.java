package dev.tripcount.review.signoff;

import dev.tripcount.project.Permissions;
import dev.tripcount.project.Projects;
import dev.tripcount.project.SignOffFields;
import dev.tripcount.review.Acceptance;
import dev.tripcount.review.commit.CommitVerdicts;
import dev.tripcount.review.commit.Retirements;
import dev.tripcount.review.commit.Retirements.Retirement;
import dev.tripcount.web.ListQuery;
import dev.tripcount.web.Listing;
import dev.tripcount.web.Requests;
import dev.tripcount.web.RowTable;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(Requests.API + "/projects/{project}")
@Tag(name = "Review")
record CommitSignOffApi(
        Projects projects,
        CommitVerdicts commits,
        Acceptances acceptances,
        Retirements retirements,
        Permissions permissions) {

    @PostMapping("/commits/{commit}/acceptances")
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Accept one of a commit's findings in all its workloads or, without finding, all of them")
    SignOffApi.Accepted acceptForCommit(
            @PathVariable String project,
            @PathVariable String commit,
            @RequestBody Acceptances.CommitAcceptanceRequest request) {
        List<Acceptance.Json> made = acceptances.accept(commits.get(project, commit), request.inFull());
        return new SignOffApi.Accepted(made.get(0), made);
    }

    @GetMapping("/retirements")
    @Operation(summary = "List the series that no commit has to have")
    Listing<Retirement> retirements(@PathVariable String project, @ParameterObject ListQuery query) {
        return RowTable.of(
                        Retirement.class, retirements.of(projects.get(project).name()), Retirement::title)
                .list(query);
    }

    @PutMapping("/retirements/{series}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Retire a series, so that no commit waits for it")
    void retire(@PathVariable String project, @PathVariable String series) {
        retirements.retire(project, series, SignOffFields.who(permissions, null));
    }

    @DeleteMapping("/retirements/{series}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Require a retired series again")
    void unretire(@PathVariable String project, @PathVariable String series) {
        retirements.undo(project, series);
    }
}
