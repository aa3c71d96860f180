package dev.tripcount.trend;

import static dev.tripcount.support.Team.program;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Browser;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Sources;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class TrendChangesTest {
    private final Api api = TestServer.shared().api();
    private final Team team = new Team(api);
    private final String project = "/projects/" + team.project;

    private static List<String> changes(JsonNode trend) {
        return trend.get("change_points")
                .valueStream()
                .map(it -> it.get("commit").asString() + " " + it.get("before").asDouble() + " "
                        + it.get("after").asDouble())
                .toList();
    }

    private List<String> drifted(Browser browser) {
        return browser.open(project).locator("#drift tbody tr").allInnerTexts().stream()
                .map(row -> row.replaceAll("\\s+", " ").strip())
                .toList();
    }

    @Test
    void theTotalAndEachFunctionHaveTheirOwnChangePoints() {
        IntStream.range(0, 9).forEach(i -> team.commit("main", program("f1", i / 3 == 1 ? 15_000 : 10_000)));
        assertThat(changes(api.get(project + "/trend", "function", "f1")))
                .containsExactly("c4 10000.0 15000.0", "c7 15000.0 10000.0");
        assertThat(changes(api.get(project + "/trend"))).containsExactly("c4 80000.0 85000.0", "c7 85000.0 80000.0");
        assertThat(changes(api.get(project + "/trend", "function", "f2"))).isEmpty();
    }

    @Test
    void aCommitThatDoesNotKnowAValueIsSkippedAndIsNotZero() {
        String costs = Fixtures.json(
                "{'cost_unit': 'instructions', 'functions': {'f': {'self_cost': %s}, 'g': {'self_cost': 7}}}");
        Stream.of("null 5 5 null null 5 null 9 9".split(" "))
                .forEach(cost -> team.commit("main", costs.formatted(cost)));
        assertThat(changes(api.get(project + "/trend", "function", "f"))).containsExactly("c8 5.0 9.0");
    }

    @Test
    void aLoopHasChangePoints() {
        String loop = Fixtures.json(
                "{'total_samples': 1, 'functions': {'f': {'call_count': 10}}, 'loops': {'f:l0': {'entry_count': 10,"
                        + " 'total_iterations': 50, 'min_iterations': 1, 'max_iterations': 20}}}");
        team.history(loop, loop, loop.replace("50", "90"));
        String run = team.commit("main", loop.replace("50", "90"));
        assertThat(changes(api.get("/runs/" + run + "/site-trend", "kind", "loop", "location", "f:l0")))
                .containsExactly("c3 5.0 9.0");
    }

    @Test
    void aBranchsHistoryFollowsTheSourceDiffAsTheCheckDoes() {
        Sources.send(api, team.project, "a", Sources.sample("highlight-before-sources.tar.gz"))
                .expect(201);
        Sources.send(api, team.project, "b", Sources.sample("highlight-after-sources.tar.gz"))
                .expect(201);
        api.upload(team.project, Sources.sample("highlight-before.callgrind.gz"), "commit", "a");
        String run = api.upload(
                team.project, Sources.sample("highlight-after.callgrind.gz"), "commit", "b", "ancestors", "a");
        Function<String, List<Boolean>> known =
                location -> api.get("/runs/" + run + "/site-trend", "kind", "branch", "location", location)
                        .get("points")
                        .valueStream()
                        .map(point -> point.get("value").isNumber())
                        .toList();

        JsonNode rewritten = team.check(run).at("/findings/0/explanations/1");
        assertThat(rewritten.get("message").asString()).contains("highlight.c:47 in put_markup is new");
        assertThat(known.apply(rewritten.get("location").asString())).containsExactly(false, true);
        assertThat(api.page(
                                "/runs/" + run + "/site-trend",
                                "kind",
                                "branch",
                                "location",
                                rewritten.get("location").asString())
                        .expect(200)
                        .text())
                .contains("Too few commits have a figure")
                .doesNotContain("A history needs");
        assertThat(Api.column(api.get("/runs/" + run + "/branches", "q", "find_keyword"), "location"))
                .isNotEmpty()
                .allSatisfy(shifted -> assertThat(known.apply(shifted)).containsExactly(true, true));
    }

    @Test
    @Tag("slow")
    void theProjectPageLeadsFromWhatDriftedToWhereItBegan() {
        String markup = "<b>f&g</b>";
        for (int i = 0; i < 14; i++) {
            int steps = Math.max(0, i - 3);
            team.commit(
                    "main",
                    program(
                            markup,
                            10_000 + 150 * steps,
                            "f2",
                            10_000 + 50 * steps,
                            "f3",
                            10_000 + 900 * (i % 2),
                            "f4",
                            10_000 + 10 * steps,
                            "added",
                            i < 8 ? null : 5_000));
        }
        try (Browser browser = new Browser(api)) {
            assertThat(drifted(browser))
                    .containsExactly(markup + " 10,000 11,500 +15% +1.7%", "f2 10,000 10,500 +5% +0.6%");
            browser.assertUsable();
            browser.click(markup);
            assertThat(browser.text())
                    .containsPattern("change point\\s+c5\\s+\\+15% over 10 commits: 10,000 to 11,500");
            browser.assertUsable();
        }
    }

    @Test
    @Tag("slow")
    void aDriftInSamplesIsCalledAnEstimate() {
        for (int i = 0; i < 12; i++) {
            int heavy = (i < 6 ? 200 : 300) + 2 * (i % 2);
            team.commit(
                    "main",
                    "main;heavy %d\nmain;noisy %d\nmain;rest %d\n"
                            .formatted(heavy, 100 + 50 * (i % 2), 900 - heavy - 50 * (i % 2)));
        }
        try (Browser browser = new Browser(api)) {
            assertThat(drifted(browser)).singleElement().asString().startsWith("heavy 20.1% 30.1%");
            assertThat(browser.text()).contains("The figures are estimates");
            browser.click("heavy");
            assertThat(browser.text()).contains("an estimated 20.1% to 30.1%");
        }
    }
}
