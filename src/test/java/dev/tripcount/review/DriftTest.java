package dev.tripcount.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A slope of the whole is one finding. Each step here adds 0.5% to it. */
class DriftTest {
    private final Api api = TestServer.shared().api();
    private final Team team = new Team(api).history(drifted(0), drifted(0), drifted(0), drifted(0));

    private static String drifted(int steps) {
        return Team.program("f1", 10_000 + 400 * steps);
    }

    private List<String> climb(int from, int to) {
        return IntStream.rangeClosed(from, to)
                .mapToObj(step -> team.commit("main", drifted(step)))
                .toList();
    }

    @Test
    void itFailsOneCommitAndLaterOnesInheritItAsItGrows() {
        List<String> runs = climb(1, 30);
        List<String> outcomes = runs.stream().map(team::outcome).toList();
        assertThat(outcomes.subList(0, 4)).containsExactly("pass", "pass", "pass", "regressed open:f1");
        assertThat(outcomes.subList(4, 30)).containsOnly("pass inherited:f1");
        JsonNode grown = team.check(runs.get(29)).at("/findings/0");
        assertThat(grown.toString())
                .contains(
                        "\"drift\":true",
                        "\"first_commit\":\"c5\"",
                        "\"after\":22000.0",
                        "\"first_run\":\"" + runs.get(3));
        assertThat(api.fetch("/runs/" + runs.get(3) + "/check", "format", "markdown")
                        .text())
                .contains("2% more work than before a slow climb", "It began in c5.");
        assertThat(api.get("/projects/" + team.project + "/trend", "function", "f1")
                        .get("points")
                        .valueStream()
                        .filter(point -> point.hasNonNull("mark"))
                        .map(point -> point.get("commit").asString() + " "
                                + point.get("mark").asString()))
                .containsExactly("c4 last_good", "c5 first_bad");
        assertThat(Team.outcome(team.propose(drifted(30)))).isEqualTo("pass inherited:f1");
        assertThat(Team.outcome(team.propose(drifted(33)))).isEqualTo("regressed open:f1 inherited:f1");
    }

    @Test
    void acceptingItAcceptsTheSlopeSoFarAndItFailsOnceMoreWhenItHasClimbedAsFarAgain() {
        List<String> runs = climb(1, 10);
        team.accept(runs.get(3));
        assertThat(runs.stream().map(team::outcome).filter(outcome -> !outcome.equals("pass")))
                .containsExactly("pass accepted:f1");
        assertThat(climb(11, 17).stream().map(team::outcome))
                .containsExactly(
                        "pass",
                        "pass",
                        "pass",
                        "regressed open:f1",
                        "pass inherited:f1",
                        "pass inherited:f1",
                        "pass inherited:f1");
    }

    @Test
    void itNeverFailsACommitThatMadeThingsCheaper() {
        team.rules(Map.of("fail_above", 0.5));
        climb(1, 6);
        team.rules(Map.of("fail_above", 0.01));
        assertThat(team.outcome(team.commit("main", drifted(5)))).isEqualTo("pass");
        assertThat(team.outcome(team.commit("main", drifted(6)))).isEqualTo("regressed open:f1");
    }

    @Test
    void whenEverythingDriftsItIsTheTotalThatDoes() {
        assertThat(IntStream.rangeClosed(1, 5)
                        .mapToObj(step -> Team.program().replace("10000", String.valueOf(10_000 + 50 * step)))
                        .map(profile -> team.outcome(team.commit("main", profile))))
                .containsExactly("pass", "pass", "pass", "regressed open:total", "pass inherited:total");
    }
}
