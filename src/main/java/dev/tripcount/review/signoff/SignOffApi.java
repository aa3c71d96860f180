package dev.tripcount.review.signoff;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.tripcount.review.Acceptance;
import dev.tripcount.review.Mute;
import dev.tripcount.run.metric.RequestedRuns;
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
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(Requests.API)
@Tag(name = "Review")
record SignOffApi(RequestedRuns requested, Acceptances acceptances, Mutes mutes) {
    /** The first acceptance's fields, plus all the acceptances that were created. */
    record Accepted(@JsonUnwrapped Acceptance.Json first, List<Acceptance.Json> acceptances) {}

    @PostMapping("/runs/{id}/acceptances")
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Accept one open finding or, without function, all of them")
    Accepted accept(@PathVariable String id, @RequestBody Acceptances.AcceptanceRequest request) {
        List<Acceptance.Json> made = acceptances.accept(requested.judged(id), request);
        return new Accepted(made.get(0), made);
    }

    @GetMapping("/projects/{project}/acceptances")
    @Operation(summary = "List acceptances")
    Listing<Acceptance.Json> acceptances(@PathVariable String project, @ParameterObject ListQuery query) {
        return RowTable.of(Acceptance.Json.class, acceptances.of(project), it -> it.function() + " " + it.reason())
                .list(query);
    }

    @DeleteMapping("/projects/{project}/acceptances/{acceptance}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Undo an acceptance")
    void unaccept(@PathVariable String project, @PathVariable String acceptance) {
        acceptances.undo(project, List.of(acceptance));
    }

    @PostMapping("/projects/{project}/mutes")
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Mute one function of a run, or the functions whose names match a pattern")
    Mute.Json mute(@PathVariable String project, @RequestBody Mutes.MuteRequest request) {
        return mutes.mute(project, request);
    }

    @GetMapping("/projects/{project}/mutes")
    @Operation(summary = "List mutes")
    Listing<Mute.Json> mutes(@PathVariable String project, @ParameterObject ListQuery query) {
        return RowTable.of(Mute.Json.class, mutes.of(project), it -> it.pattern() + " " + it.reason())
                .list(query);
    }

    @DeleteMapping("/projects/{project}/mutes/{mute}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Undo a mute")
    void unmute(@PathVariable String project, @PathVariable String mute) {
        mutes.undo(project, mute);
    }
}
