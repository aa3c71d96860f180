package dev.tripcount.review;

import static dev.tripcount.support.Fixtures.STACKS;
import static dev.tripcount.support.Team.outcome;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Settings, sign-offs, repeats and odd histories, each through the real route. */
class RuleTest {

    private final Api api = TestServer.shared().api();
    private final Team team = new Team(api);

    private void sampledHistory() {
        IntStream.range(0, 8)
                .forEach(i -> team.commit("main", STACKS.replace("load 3000", "load " + (2_950 + i * 37 % 100))));
    }

    @Test
    void libraryFramesStandUnderAFindingAndASettingSaysWhoseTheyAre() {
        sampledHistory();
        String slower = STACKS.replace("sift 1000", "sift 1800");
        String run = team.commit("topic", slower);
        JsonNode finding = team.check(run).at("/findings/0");
        assertThat(Api.column(finding.get("callees"), "function")).containsExactly("com.lib.sort.Heap.sift");
        assertThat(finding.get("message").asString())
                .isEqualTo("App.rank adds about 8% to the program, most of it in com.lib.sort.Heap.sift.");
        assertThat(finding.get("after").asDouble()).isEqualTo(2_800 / 10_800.0);
        String trend = "/projects/" + team.project + "/trend";
        assertThat(api.get(trend, "function", "App.rank", "inclusive", true)
                        .at("/points/0/value")
                        .asDouble())
                .isEqualTo(2_000 / 9_950.0);
        assertThat(api.fetch(trend, "inclusive", true).problem(400)).contains("a function");
        for (String pattern : List.of("App.rank", "com.lib.*")) {
            String mute = team.mute("pattern", pattern);
            assertThat(team.outcome(run)).isEqualTo("pass");
            api.delete(mute).expect(204);
        }
        api.form("/projects/" + team.project + "/settings", "regression.own_code", "com.lib.*, !App.score")
                .expect(302);
        assertThat(outcome(team.propose(slower))).isEqualTo("regressed open:com.lib.sort.Heap.sift");
        assertThat(outcome(team.propose(STACKS.replace("score 1000", "score 1800"))))
                .isEqualTo("regressed open:App.rank");
    }

    @Test
    void aSampledFindingIsInheritedByItsTotalAndItsAcceptanceOutlivesAChangeOfFrames() {
        sampledHistory();
        String slower = STACKS.replace("match 1500", "match 2300");
        team.accept(team.commit("topic", slower));
        assertThat(team.outcome(team.commit("topic", slower.replace("Pattern.match", "Pattern.find"))))
                .isEqualTo("pass accepted:App.parse");
        String heavier = STACKS.replace("sift 1000", "sift 1800");
        assertThat(team.outcome(team.commit("main", heavier))).isEqualTo("regressed open:App.rank");
        assertThat(team.outcome(team.commit("main", heavier))).isEqualTo("inconclusive inherited:App.rank");
        assertThat(team.outcome(team.commit("main", heavier))).isEqualTo("pass inherited:App.rank");
        assertThat(team.outcome(team.commit("main", STACKS))).isEqualTo("pass");
    }

    @Test
    void anInconclusiveCheckSaysHowManyRepeatsSettleItAndTheyDo() {
        String few = STACKS.replace("00\n", "0\n");
        IntStream.range(0, 20)
                .forEach(i -> team.commit("main", few.replace("load 300", "load " + (275 + i * 37 % 50))));
        String run = team.send("topic", "x", few);
        JsonNode check = team.check(run);
        assertThat(outcome(check)).isEqualTo("inconclusive");
        String note = check.get("notes").toString();
        assertThat(note).contains("times as long");
        int needed = Integer.parseInt(note.replaceFirst(".*would take (\\d+) runs of this commit.*", "$1"));
        for (int repeat = 2; repeat <= needed; repeat++) {
            assertThat(team.outcome(run)).isEqualTo("inconclusive");
            team.send("topic", "x", few + "\n".repeat(repeat));
        }
        assertThat(team.outcome(run)).isEqualTo("pass");
    }

    @Test
    void acceptingASlowdownOfNearlyTheWholeRunAcceptsNoLargerOne() {
        String stacks = "main;hot %d\nmain;rest 3\n";
        IntStream.range(0, 4).forEach(i -> team.commit("main", stacks.formatted(1_000 + i)));
        team.accept(team.commit("topic", stacks.formatted(2_001)));
        assertThat(team.outcome(team.commit("topic", stacks.formatted(2_101)))).isEqualTo("pass accepted:hot");
        assertThat(team.outcome(team.commit("topic", stacks.formatted(6_001)))).isEqualTo("regressed open:hot");
    }

    @Test
    void aSampledDriftIsFoundInTheInnermostOwnFunction() {
        sampledHistory();
        List<JsonNode> findings = IntStream.rangeClosed(1, 15)
                .mapToObj(step ->
                        team.check(team.commit("main", STACKS.replace("score 1000", "score " + (1_000 + 25 * step)))))
                .flatMap(check -> check.get("findings").valueStream())
                .toList();
        assertThat(findings)
                .anyMatch(it -> it.get("drift").asBoolean())
                .allMatch(it -> it.get("function").asString().equals("App.score"));
    }

    @ParameterizedTest
    @CsvSource({"instructions", "samples", "nanoseconds"})
    void anOddHistoryGetsAVerdictAndNoNaN(String unit) {
        String costs = Fixtures.json(
                "{'cost_unit': '" + unit + "', 'functions': {'f': {'self_cost': %s}, 'g': {'self_cost': %s}}}");
        for (String pair : "0,0 0,0 0,0 0,0 500,0 null,500 0,0 500,500 500,null 1,0 0,0 9000,9000".split(" ")) {
            String run = team.commit("main", costs.formatted((Object[]) pair.split(",")));
            assertThat(api.fetch("/runs/" + run + "/check").expect(200).text()).doesNotContain("NaN", "Infinity", "∞");
            assertThat(api.page("/runs/" + run + "/check").expect(200).text())
                    .doesNotContain("NaN")
                    .contains("</html>");
        }
        JsonNode otherRate = team.check(team.commit("main", costs.formatted(9, 9), "sampling_rate", 1_000));
        assertThat(outcome(otherRate)).isEqualTo("no_baseline");
        assertThat(otherRate.get("notes").toString()).contains("sampling rate 1000");
        assertThat(api.json(
                                "PUT",
                                "/projects/" + team.project,
                                Map.of("regression", Map.of("own_code", List.of("a,".repeat(2) + "b"))))
                        .expect(200)
                        .json()
                        .at("/regression/own_code"))
                .hasSize(2);
    }
}
