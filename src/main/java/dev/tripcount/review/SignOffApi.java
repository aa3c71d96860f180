package dev.tripcount.review;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.tripcount.run.Runs;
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
class SignOffApi {
    /** The first acceptance's fields, and all that were made. */
    record Accepted(@JsonUnwrapped Acceptance.Json first, List<Acceptance.Json> acceptances) {}

    private final Runs runs;
    private final SignOffs signOffs;

    SignOffApi(Runs runs, SignOffs signOffs) {
        this.runs = runs;
        this.signOffs = signOffs;
    }

    @PostMapping("/runs/{id}/acceptances")
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Accept one open finding or, without function, all of them")
    Accepted accept(@PathVariable String id, @RequestBody SignOffs.AcceptanceRequest request) {
        List<Acceptance.Json> made = signOffs.accept(runs.get(id), request);
        return new Accepted(made.get(0), made);
    }

    @GetMapping("/projects/{project}/acceptances")
    @Operation(summary = "List acceptances")
    Listing<Acceptance.Json> acceptances(@PathVariable String project, @ParameterObject ListQuery query) {
        return RowTable.of(
                        Acceptance.Json.class, signOffs.acceptances(project), it -> it.function() + " " + it.reason())
                .list(query);
    }

    @DeleteMapping("/projects/{project}/acceptances/{acceptance}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Undo an acceptance")
    void unaccept(@PathVariable String project, @PathVariable String acceptance) {
        signOffs.unaccept(project, acceptance);
    }

    @PostMapping("/projects/{project}/mutes")
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Mute the functions whose names match a pattern")
    Mute.Json mute(@PathVariable String project, @RequestBody SignOffs.MuteRequest request) {
        return signOffs.mute(project, request);
    }

    @GetMapping("/projects/{project}/mutes")
    @Operation(summary = "List mutes")
    Listing<Mute.Json> mutes(@PathVariable String project, @ParameterObject ListQuery query) {
        return RowTable.of(Mute.Json.class, signOffs.mutes(project), it -> it.pattern() + " " + it.reason())
                .list(query);
    }

    @DeleteMapping("/projects/{project}/mutes/{mute}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Undo a mute")
    void unmute(@PathVariable String project, @PathVariable String mute) {
        signOffs.unmute(project, mute);
    }
}
