package dev.tripcount.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class AdvisoriesTest {
    private static final String BASE = """
            {'functions': {'f': {'call_count': 900000, 'total_cycles': 9000},
                           'inner': {'call_count': 500, 'total_cycles': 4000, 'call_sites': {'f:9': 500}},
                           'a': {'call_count': 500, 'total_cycles': 1000}, 'b': {'call_count': 500, 'total_cycles': 1000},
                           'c': {'call_count': 500, 'total_cycles': 1000}},
             'loops': {'f:1': {'entry_count': 100, 'total_iterations': 600, 'max_iterations': 8}},
             'branches': {'f:2': {'taken_count': 95, 'not_taken_count': 5}, 'f:rare': {'taken_count': 99}},
             'indirect_calls': {'f:3': {'total_calls': 100, 'targets': {'A': 100}}}}""";

    private final Api api = TestServer.shared().api();
    private final Team team = new Team(api).history(Fixtures.json(BASE));

    private JsonNode propose(String from, String to) {
        return team.propose(Fixtures.json(BASE.replaceAll(from, to)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'total_iterations': 600   | 'total_iterations': 1200  | loop f:1, hint f:1
            'total_iterations': 600   | 'total_iterations': 900   | ``
            'max_iterations': 8       | 'max_iterations': 20      | hint f:1
            95, 'not_taken_count': 5  | 5, 'not_taken_count': 95  | branch f:2
            95, 'not_taken_count': 5  | 85, 'not_taken_count': 15 | branch f:2
            'taken_count': 99         | 'not_taken_count': 99     | ``
            'A': 100                  | 'A': 99, 'B': 1           | indirect_call f:3
            'A': 100                  | 'A': 80, 'B': 20          | indirect_call f:3, hint f:3
            cycles': ([94])000        | cycles': 2$1000           | time inner
            cycles': (\\d)000         | cycles': $10000           | ``
            """)
    void aChangeOfShapeIsAdvisedAndFailsNothing(String from, String to, String expected) {
        JsonNode check = propose(from, to);
        assertThat(check.get("advisories")
                        .valueStream()
                        .map(it -> it.get("kind").asString() + " "
                                + it.get("location").asString())
                        .collect(Collectors.joining(", ")))
                .isEqualTo(expected);
        assertThat(Team.outcome(check)).isEqualTo("pass");
    }

    @Test
    void aProjectCanFailOnAKindOnceTheCheckIsRenewed() {
        String run = team.commit("main", Fixtures.json(BASE.replace("'A': 100", "'A': 99, 'B': 1")));
        api.json(
                        "PUT",
                        "/projects/" + team.project,
                        Map.of("regression", Map.of("failing_advisories", List.of("indirect_call"))))
                .expect(200);
        api.form("/projects/" + team.project + "/settings", "regression.failing_advisories", "indirect_call, time")
                .expect(302);
        assertThat(api.get("/projects/" + team.project).at("/regression/failing_advisories"))
                .hasToString("[\"indirect_call\",\"time\"]");
        assertThat(api.page("/projects/" + team.project + "/settings").text())
                .contains("value=\"indirect_call, time\"");
        assertThat(team.outcome(run)).isEqualTo("pass");
        assertThat(Team.outcome(api.json("POST", "/runs/" + run + "/check", Map.of())
                        .expect(200)
                        .json()))
                .isEqualTo("regressed open:f:3");
    }
}
