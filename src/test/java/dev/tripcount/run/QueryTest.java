package dev.tripcount.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.TestServer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@Tag("storage")
class QueryTest {
    private final Api api = TestServer.shared().api();
    private final String project = Api.fresh();

    @Test
    void listsPageSortAndSearch() {
        String functions =
                "/runs/" + api.upload(project, Fixtures.calls("beta", 3, "Alpha", 1, "alphabet", 2)) + "/functions";
        assertThat(Api.column(api.get(functions), "name")).containsExactly("beta", "alphabet", "Alpha");
        assertThat(Api.column(api.get(functions, "sort", "name"), "name")).containsExactly("Alpha", "alphabet", "beta");
        assertThat(Api.column(api.get(functions, "sort", "call_count", "order", "asc"), "name"))
                .containsExactly("Alpha", "alphabet", "beta");
        JsonNode page = api.get(functions, "q", "ALPHA", "size", 1, "page", 1);
        assertThat(Api.column(page, "name")).containsExactly("Alpha");
        assertThat(page.get("total").asInt()).isEqualTo(2);
        assertThat(api.fetch(functions, "sort", "colour").problem(400)).contains("colour", "call_count");
        assertThat(api.fetch(functions, "size", 1001).problem(400)).contains("size");
        assertThat(api.fetch(functions, "page", "x").problem(400)).contains("page");
    }

    @Test
    void runsAreFilteredAndSearchedWithWildcardsAsText() {
        String file = Fixtures.calls("f", 1);
        api.upload(project, file, "branch", "100%", "workload", "small");
        api.upload(project, file, "branch", "topic");
        api.postParts(project, file).expect(201);
        String runs = "/projects/" + project + "/runs";
        assertThat(Api.column(api.get(runs), "branch")).containsExactly("main", "topic", "100%");
        assertThat(Api.column(api.get(runs, "q", "%"), "branch")).containsExactly("100%");
        assertThat(Api.column(api.get(runs, "q", "PART0"), "branch")).containsExactly("main");
        assertThat(Api.column(api.get(runs, "workload", "default", "sort", "branch"), "branch"))
                .containsExactly("main", "topic");
    }

    @Test
    void aProjectsThresholdsApplyToItsOldRunsAndBadOnesChangeNothing() {
        String summary = "/runs/" + api.upload(project, Fixtures.calls("f", 50)) + "/summary";
        String route = "/projects/" + project;
        assertThat(api.get(summary).at("/functions/hot").asInt()).isZero();
        api.json("PUT", route, Map.of("thresholds", Map.of("hot_calls", 10), "main_branch", "trunk"))
                .expect(200);
        assertThat(api.get(summary).at("/functions/hot").asInt()).isEqualTo(1);
        assertThat(api.post(project, "{}").json().get("branch").asString()).isEqualTo("trunk");

        assertThat(api.json("PUT", route, Map.of("thresholds", Map.of("hot_set_share", 2)))
                        .problem(400))
                .contains("hot_set_share");
        assertThat(api.json("PUT", route, Map.of("thresholds", Map.of("hot", 2)))
                        .problem(400))
                .contains("thresholds.hot");
        assertThat(api.json("PUT", route, api.get(route))
                        .expect(200)
                        .json()
                        .at("/thresholds/hot_calls")
                        .asInt())
                .isEqualTo(10);
    }

    @Test
    void aComparisonNamesWhatChangedOrWhyItCannot() {
        String base = api.upload(project, Fixtures.calls("f", 10));
        JsonNode difference = api.get("/compare", "base", base, "head", api.upload(project, Fixtures.calls("f", 15)));
        assertThat(difference.at("/functions/items/0").toString())
                .contains("\"change\":\"rose\"", "\"before\":10", "\"after\":15");
        String costed =
                api.upload(project, Fixtures.json("{'cost_unit': 'ops', 'functions': {'f': {'self_cost': 1}}}"));
        assertThat(api.fetch("/compare", "base", base, "head", costed).problem(422))
                .contains("cannot be compared");
        assertThat(api.page("/compare", "base", base, "head", costed).text()).contains("cannot be compared");
    }

    @Test
    void aComparisonThatIsAskedForAgainFollowsItsSidesAndTheThresholds() {
        String base = api.upload(project, Fixtures.calls("f", 400));
        String head = api.upload(project, Fixtures.calls("f", 450));
        assertThat(api.get("/compare", "base", base, "head", head)
                        .at("/functions/items/0/change")
                        .asString())
                .isEqualTo("rose");
        JsonNode swapped = api.get("/compare", "base", head, "head", base);
        assertThat(swapped.at("/functions/items/0/change").asString()).isEqualTo("fell");
        assertThat(api.get("/compare", "base", head, "head", base)).isEqualTo(swapped);
        assertThat(swapped.at("/hints/items")).isEmpty();

        api.json("PUT", "/projects/" + project, Map.of("thresholds", Map.of("candidate_benefit", 42)))
                .expect(200);

        assertThat(Api.column(api.get("/compare", "base", head, "head", base).get("hints"), "change"))
                .containsExactly("hint_lost");
    }

    @Test
    void aFilterThatHoldsANulFindsNoRun() {
        api.upload(project, Fixtures.calls("f", 1));
        for (String parameter : List.of("q", "branch", "commit")) {
            assertThat(api.get("/projects/" + project + "/runs", parameter, "a\0b")
                            .get("total")
                            .asInt())
                    .isZero();
        }
    }

    @Test
    void namesStayTextInReports() {
        String run = api.upload(project, Fixtures.calls("=1+1", 2, "a,\"b\"\n\u001b[31m", 1));
        assertThat(api.fetch("/runs/" + run + "/export", "format", "csv").text())
                .contains("function,'=1+1,", "\"a,\"\"b\"\"\n");
        assertThat(api.fetch("/runs/" + run + "/export", "format", "text").text())
                .contains("=1+1")
                .doesNotContain("\u001b");
    }

    @Test
    void theApiDescribesItselfInSnakeCase() {
        JsonNode description = api.page("/api/openapi").expect(200).json();
        assertThat(description.at("/components/schemas/FunctionRow/properties").propertyNames())
                .contains("call_count", "raw_name");
        assertThat(Api.column(
                        description
                                .get("paths")
                                .get("/api/v1/projects/{project}/runs")
                                .at("/post/parameters"),
                        "name"))
                .contains("commit");
    }
}
