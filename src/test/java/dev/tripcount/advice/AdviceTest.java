package dev.tripcount.advice;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.tripcount.support.Api;
import dev.tripcount.support.Browser;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Sources;
import dev.tripcount.support.TestServer;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

public class AdviceTest {
    public static final String RUN = """
{"cost_unit": "bytecodes",
 "functions": {"tiny": {"call_count": 2000000, "self_cost": 8000000}, "huge": {"call_count": 3000, "self_cost": 20000000},
               "rare": {"call_count": 600, "self_cost": 2400}, "short": {"call_count": 400000, "self_cost": 22000000}},
 "loops": {"short:loop0": {"entry_count": 400000, "total_iterations": 2400000, "min_iterations": 6, "max_iterations": 6}}}""";

    private final Api api = TestServer.shared().api();
    private final String project = Api.fresh();

    private List<String> advice(String run, Object... query) {
        return api.get("/runs/" + run + "/advice", query)
                .get("items")
                .valueStream()
                .map(item ->
                        item.get("kind").asString() + " " + item.get("location").asString())
                .toList();
    }

    @Test
    void itemsAreRankedByTheirShareOfTheRun() {
        String run = api.upload(project, RUN);

        assertThat(advice(run)).containsExactly("inline tiny", "unroll short:loop0");
        // 12 for each call, against the counted work and those calls.
        assertThat(api.get("/runs/" + run + "/advice").at("/items/0/saving").asDouble())
                .isEqualTo(24e6 / (50_002_400 + 24e6));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "\"call_count\": 2000000 | \"call_count\": null | unroll short:loop0",
                "\"self_cost\": 8000000 | \"self_cost\": null | ",
                "\"max_iterations\": 6 | \"max_iterations\": 6, \"histogram\": [[3, 3, 400000]] | inline tiny",
                "\"cost_unit\" | \"metadata\": {\"sampling_rate\": 10}, \"cost_unit\" | ",
                "\"self_cost\": 8000000 | \"self_cost\": 8000000, \"call_sites\": {\"tiny:1\": 2000000} | unroll short:loop0",
                "\"entry_count\": 400000 | \"entry_count\": null | inline tiny",
                "\"total_iterations\": 2400000 | \"total_iterations\": null | inline tiny",
                "6, \"max_iterations\": 6 | 1, \"max_iterations\": 19 | inline tiny",
                "\"bytecodes\" | \"nanoseconds\" | "
            })
    void unknownCountsRecursionAndUnevenLoopsGetNone(String old, String replacement, String left) {
        assertThat(advice(api.upload(project, RUN.replace(old, replacement))))
                .containsExactlyElementsOf(Stream.ofNullable(left).toList());
    }

    @Test
    void callsAloneDoNotShowThatAFunctionIsSmall() {
        String run = api.upload(project, Fixtures.calls("f", 5_000_000));

        assertThat(advice(run)).isEmpty();
        assertThat(api.page("/runs/" + run).text()).doesNotContain("worth changing");
    }

    @Test
    void aProfileThatCannotShowSavingsIsNotCalledClean() {
        String run = api.upload(project, ":ir\nmain\n1\n2\n5000000\n1\n");

        assertThat(api.page("/runs/" + run + "/advice").text())
                .contains("Give this profile to the compiler", "savings that it cannot show")
                .doesNotContain("worth changing");
    }

    @Test
    void libraryCodeGetsNone() {
        String run = api.upload(project, RUN);
        api.json("PUT", "/projects/" + project, Map.of("regression", Map.of("own_code", List.of("!tiny"))))
                .expect(200);

        assertThat(advice(run)).containsExactly("unroll short:loop0");
    }

    @ParameterizedTest
    @CsvSource({"60, 40, 0, false", "92, 4, 4, false", "40, 30, 30, false", "70, 20, 10, true"})
    void hotSpotIsToldOnlyOfTheReceiversThatItCannotHandle(int a, int b, int c, boolean given) {
        String third = c == 0 ? "" : ", \"C\": " + c + "000";
        String run = api.upload(project, """
{"cost_unit": "bytecodes", "blocks": {"M.run():b0": {"execution_count": 1}},
 "functions": {"M.run()": {"call_count": 1, "self_cost": 2000000},
   "A.f()": {"call_count": %1$d000, "self_cost": 200000, "call_sites": {"M.run():b0:call0": %1$d000}},
   "B.f()": {"call_count": %2$d000, "self_cost": 100000, "call_sites": {"M.run():b0:call0": %2$d000}}},
 "branches": {"M.run():b0:if": {"taken_count": 50000, "not_taken_count": 50000}},
 "indirect_calls": {"M.run():b0:call0": {"total_calls": 100000, "targets": {"A": %1$d000, "B": %2$d000%3$s}}}}""".formatted(a, b, third));

        assertThat(advice(run)).isEqualTo(given ? List.of("devirtualize M.run():b0:call0") : List.of());
    }

    @Test
    @Tag("storage")
    void aDismissalHoldsForLaterRunsOfItsProjectAloneUntilItIsUndone() {
        String run = api.upload(project, RUN);
        String item = api.get("/runs/" + run + "/advice").at("/items/0/id").asString();
        String route = "/runs/" + run + "/dismissals";

        assertThat(api.json("POST", route, Map.of("advice", item)).problem(400)).contains("Give a reason");
        assertThat(api.json("POST", route, Map.of("reason", "x")).problem(400)).contains("Give advice");
        assertThat(api.json("POST", route, Map.of("advice", "0", "reason", "x")).problem(404))
                .contains("has no advice");
        api.json("POST", route, Map.of("advice", item, "reason", "first")).expect(201);
        api.json("POST", route, Map.of("advice", item, "reason", "It is public."))
                .expect(201);

        String later = api.upload(project, RUN.replace("2000000,", "2100000,"));
        assertThat(advice(later)).containsExactly("unroll short:loop0");
        assertThat(advice(later, "dismissed", true)).containsExactly("inline tiny");
        assertThat(advice(api.upload(Api.fresh(), RUN))).contains("inline tiny");
        assertThat(Api.column(api.get("/projects/" + project + "/dismissals"), "reason"))
                .containsExactly("It is public.");

        api.delete("/projects/" + project + "/dismissals/" + item).expect(204);
        assertThat(api.delete("/projects/" + project + "/dismissals/" + item).problem(404))
                .contains("undone already");
        assertThat(advice(later)).contains("inline tiny");
    }

    @Test
    void aChangeThatCostMoreIsNotCalledASuccess() {
        String base = api.upload(project, RUN);
        String head = api.upload(
                project,
                RUN.replace("\"entry_count\": 400000", "\"entry_count\": 0").replace("22000000", "27000000"));

        JsonNode payoff = api.get("/compare", "base", base, "head", head).at("/advice/0");
        assertThat(payoff.get("outcome").asString()).isEqualTo("cost_more");
        assertThat(payoff.get("measured").asDouble()).isEqualTo(-5e6 / 50_002_400);
        assertThat(api.page("/compare", "base", base, "head", head).text())
                .contains("cost more", "rose by 10% of the run");
    }

    @Test
    void codeThatMerelyRunsLessHasNotFollowedIt() {
        String less = RUN.replace("400000", "4000")
                .replace("22000000", "220000")
                .replace("2000000,", "2000,")
                .replace("8000000", "8000");

        assertThat(api.get("/compare", "base", api.upload(project, RUN), "head", api.upload(project, less))
                        .get("advice"))
                .isEmpty();
    }

    @Test
    @Tag("slow")
    void anItemLeadsToItsOwnRowAndCanBeDismissedInTheBrowser() {
        String loops = IntStream.range(10, 90)
                .mapToObj(
                        i -> "\"short:loop1" + i
                                + "\": {\"entry_count\": 1, \"total_iterations\": 9000000, \"histogram\": [[9000000, 9000000, 1]]}, ")
                .collect(Collectors.joining());
        String run = api.upload(
                project,
                RUN.replace("\"short:loop0\": {", loops + "\"short:loop1\": {\"histogram\": [[6, 6, 400000]], ")
                        .replace("tiny", "<b>tiny"));

        try (Browser browser = new Browser(api)) {
            Page page = browser.open("/runs/" + run);
            assertThat(page.locator(".suggestions > li").count()).isEqualTo(2);
            browser.click("What to try →");
            browser.assertUsable();
            page.getByText("See its row").last().click();
            assertThat(page.locator("#marked").innerText()).contains("short:loop1", "2,400,000");
            PlaywrightAssertions.assertThat(page.locator("#marked")).isInViewport();
            browser.assertUsable();
            assertThat(page.locator("h2[id^=histogram]:visible").allInnerTexts())
                    .containsExactly("Trips of short:loop1");

            browser.open("/runs/" + run + "/advice");
            browser.click("Dismiss");
            page.locator("[name=reason]").first().fill("<i>Public</i>");
            browser.click("Dismiss for this project");
            assertThat(page.locator("#dismissed").innerText()).contains("<b>tiny", "<i>Public</i>");
            assertThat(page.locator(".suggestions > li").count()).isEqualTo(1);
            browser.assertUsable();
            browser.click("Undo");
            PlaywrightAssertions.assertThat(page.locator(".suggestions > li")).hasCount(2);
        }
        assertThat(api.page("/runs/" + run + "/loops", "at", "short:loop7")
                        .expect(404)
                        .text())
                .contains("This list has no");
    }

    @Test
    @Tag("slow")
    void aChartKeepsThePartOfALongNameThatDiffers() {
        String names = Stream.of("Alpha", "Beta")
                .map(part -> "\"" + "outer_".repeat(20) + part + "_inner".repeat(20) + "\": {\"call_count\": 5}")
                .collect(Collectors.joining(","));

        try (Browser browser = new Browser(api)) {
            Page page = browser.open("/runs/" + api.upload(project, "{\"functions\": {" + names + "}}") + "/functions");
            assertThat(page.locator("canvas")
                            .evaluate("it => Chart.getChart(it).scales.y.ticks.map(tick => tick.label).join()")
                            .toString())
                    .contains("Alpha", "Beta");
        }
    }

    @Test
    void anItemShowsItsLineAndGoGetsItsPgoCommand() {
        String run = api.upload(project, Sources.sample("shapes-agent.json.gz"), "commit", "c");
        Sources.send(api, project, "c", Sources.sample("shapes-sources.tar.gz")).expect(201);
        assertThat(api.page("/runs/" + run).text())
                .contains("shape.contains(x, y)", "HotSpot inlines none")
                .doesNotContain("PGO");

        assertThat(api.page("/runs/" + api.upload(project, Sources.sample("go-before.pb.gz")) + "/advice")
                        .text())
                .contains("/api/v1/projects/" + project + "/pgo?format=pprof", "go build -pgo=default.pgo");
    }
}
