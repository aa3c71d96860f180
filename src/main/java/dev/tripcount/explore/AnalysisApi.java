package dev.tripcount.explore;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tripcount.profile.Hints;
import dev.tripcount.profile.analysis.Summary;
import dev.tripcount.run.metric.RequestedRuns;
import dev.tripcount.run.query.BlockRow;
import dev.tripcount.run.query.BranchRow;
import dev.tripcount.run.query.CallSiteRow;
import dev.tripcount.run.query.FilterQuery;
import dev.tripcount.run.query.FunctionRow;
import dev.tripcount.run.query.IndirectCallRow;
import dev.tripcount.run.query.LoopRow;
import dev.tripcount.run.query.NeighbourRow;
import dev.tripcount.run.query.RunView;
import dev.tripcount.run.query.RunViews;
import dev.tripcount.run.query.SiteTable;
import dev.tripcount.web.ListQuery;
import dev.tripcount.web.Listing;
import dev.tripcount.web.Requests;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.json.JsonMapper;

@RestController
@RequestMapping(Requests.API + "/runs/{id}")
@Tag(name = "Analysis", description = "Where a function is asked for, give its key, or a name that no other has.")
class AnalysisApi {
    private static final int HINTS_BUFFER = 1 << 17;

    private final RequestedRuns requested;
    private final RunViews views;
    private final JsonMapper json;
    /** Hints are the one answer that is not paged, and can run to megabytes, so their JSON is kept while there is room. */
    private final Cache<RunView, byte[]> hintsAsJson =
            Caffeine.newBuilder().weakKeys().softValues().build();

    AnalysisApi(RequestedRuns requested, RunViews views, JsonMapper json) {
        this.json = json;
        this.requested = requested;
        this.views = views;
    }

    @GetMapping("/summary")
    @Operation(summary = "Count each section's entries, and the hot ones")
    Summary summary(@PathVariable String id) {
        return view(id).summary();
    }

    @GetMapping(path = "/hints", produces = MediaType.APPLICATION_JSON_VALUE)
    @ApiResponse(responseCode = "200", content = @Content(schema = @Schema(implementation = Hints.class)))
    @Operation(summary = "Get the hot entries and the inline, unroll and devirtualize candidates")
    byte[] hints(@PathVariable String id, HttpServletResponse response) {
        response.setBufferSize(HINTS_BUFFER);
        return hintsAsJson.get(view(id), view -> json.writeValueAsBytes(view.hints()));
    }

    @GetMapping("/functions")
    @Operation(summary = "List functions")
    Listing<FunctionRow> functions(
            @PathVariable String id, @ParameterObject ListQuery query, @ParameterObject FilterQuery filter) {
        return views.of(requested.get(id), filter).functions().list(query);
    }

    @GetMapping("/tests")
    @Operation(summary = "List a run's tests and regions")
    Listing<TestRow> tests(@PathVariable String id, @ParameterObject ListQuery query) {
        return TestRow.list(view(id).analysis(), query);
    }

    @GetMapping("/call-sites")
    @Operation(summary = "List the places from which a function is called")
    Listing<CallSiteRow> callSites(
            @PathVariable String id, @RequestParam String function, @ParameterObject ListQuery query) {
        return about(id, function, (view, index) -> view.callSites(index, query));
    }

    @GetMapping("/callers")
    @Operation(summary = "List the functions that call a function")
    Listing<NeighbourRow> callers(
            @PathVariable String id, @RequestParam String function, @ParameterObject ListQuery query) {
        return about(id, function, (view, index) -> view.callers(index, query));
    }

    @GetMapping("/callees")
    @Operation(summary = "List the functions that a function calls")
    Listing<NeighbourRow> callees(
            @PathVariable String id, @RequestParam String function, @ParameterObject ListQuery query) {
        return about(id, function, (view, index) -> view.callees(index, query));
    }

    @GetMapping("/branches")
    @Operation(summary = "List branches")
    Listing<BranchRow> branches(
            @PathVariable String id, @RequestParam @Nullable String function, @ParameterObject ListQuery query) {
        return sites(id, RunView::branches, function, query);
    }

    @GetMapping("/loops")
    @Operation(summary = "List loops")
    Listing<LoopRow> loops(
            @PathVariable String id, @RequestParam @Nullable String function, @ParameterObject ListQuery query) {
        return sites(id, RunView::loops, function, query);
    }

    @GetMapping("/blocks")
    @Operation(summary = "List basic blocks")
    Listing<BlockRow> blocks(
            @PathVariable String id, @RequestParam @Nullable String function, @ParameterObject ListQuery query) {
        return sites(id, RunView::blocks, function, query);
    }

    @GetMapping("/indirect-calls")
    @Operation(summary = "List indirect call sites")
    Listing<IndirectCallRow> indirectCalls(
            @PathVariable String id, @RequestParam @Nullable String function, @ParameterObject ListQuery query) {
        return sites(id, RunView::indirectCalls, function, query);
    }

    private <R extends Record> Listing<R> sites(
            String id, Function<RunView, SiteTable<?, R>> section, @Nullable String function, ListQuery query) {
        return function == null
                ? section.apply(view(id)).list(query)
                : about(id, function, (view, index) -> section.apply(view).listIn(index, query));
    }

    private <T> T about(String id, String function, BiFunction<RunView, Integer, T> answer) {
        RunView view = view(id);
        return answer.apply(view, view.functionIndex(function));
    }

    private RunView view(String id) {
        return views.of(requested.get(id));
    }
}
