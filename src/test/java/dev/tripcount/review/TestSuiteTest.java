package dev.tripcount.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Runs with tests, in the agent's format: the sum of the tests that both commits ran, and each of them. */
class TestSuiteTest {
    private static final String SUITE =
            "big:1:parse=90000000 other:2:print=9000000 small:3:escape=200000 tiny:4:trim=1000";

    private final Api api = TestServer.shared().api();
    private final Team team = new Team(api).history(suite(SUITE), suite(SUITE), suite(SUITE));

    /** From "test:signature:function=bytecodes". */
    private static String suite(String tests) {
        List<String[]> all =
                Stream.of(tests.split(" ")).map(test -> test.split("[:=]")).toList();
        List<String> names = all.stream().map(test -> test[2]).distinct().toList();
        return Fixtures.json(all.stream()
                .map(test -> "'%s': {'signature': '%s', 'functions': [[%d,1,%s,0,0]], 'lines': [[%3$d,1,1,%4$s,0,0]]}"
                        .formatted(test[0], test[1], names.indexOf(test[2]), test[3]))
                .collect(Collectors.joining(
                        ", ",
                        "{'functions': {}, 'work': {'names': ['" + String.join("', '", names) + "'], 'tests': {",
                        "}}}")));
    }

    private JsonNode propose(String... edits) {
        String tests = SUITE;
        for (int i = 0; i < edits.length; i += 2) {
            tests = tests.replace(edits[i], edits[i + 1]);
        }
        return team.propose(suite(tests));
    }

    @Test
    void oneTestFailsByItselfFromHalfAndAHundredThousand() {
        JsonNode check = propose("escape=200000", "escape=1040000");
        assertThat(Team.outcome(check)).isEqualTo("regressed open:escape");
        assertThat(check.get("headline").asString()).startsWith("small does 5.2 times the work. 1 regression");
        assertThat(check.at("/findings/0/tests")).hasToString("[\"small\"]");
        assertThat(check.get("tests"))
                .hasToString(Fixtures.json("[{'name':'small','before':200000.0,'after':1040000.0,'noise':0.0}]"));
        assertThat(Team.outcome(propose("escape=200000", "escape=290000", "trim=1000", "trim=90000")))
                .isEqualTo("pass");
    }

    @Test
    void aTestThatBarelyChangedIsOnlyInTheJson() {
        JsonNode check = propose("escape=200000", "escape=1040000", "print=9000000", "print=9000100");

        assertThat(Api.column(check.get("tests"), "name")).containsExactly("small", "other");
        assertThat(api.fetch("/runs/" + check.get("run").asString() + "/check", "format", "markdown")
                        .text())
                .contains("| small |")
                .doesNotContain("| other |");
    }

    @Test
    void theReportHasBothTheSumThatFellAndTheSmallTestsThatRose() {
        JsonNode check =
                propose("parse=90000000", "parse=64000000", "escape=200000", "escape=230000", "trim=1000", "trim=1200");
        assertThat(Team.outcome(check)).isEqualTo("pass");
        assertThat(check.get("headline").asString())
                .startsWith(
                        "The test suite does 26.2% less work; 2 of 4 tests are over 10% heavier in work. No new regression");
    }

    @Test
    void aCauseThatFailsTheSumAndATestIsOneFindingThatNoOtherAcceptanceExcuses() {
        String run = propose("parse=90000000", "parse=92000000", "escape=200000", "escape=950000")
                .get("run")
                .asString();
        assertThat(team.outcome(run)).isEqualTo("regressed open:parse open:escape");
        api.json("POST", "/runs/" + run + "/acceptances", Map.of("function", "parse", "reason", "r"))
                .expect(201);
        assertThat(team.outcome(run)).isEqualTo("regressed open:escape accepted:parse");
    }

    @Test
    void anEditedTestIsNotComparedAndLeavesNoStepInTheHistory() {
        String edited = SUITE.replace("other:2:print=9000000", "other:7:parse=50000000");
        JsonNode check = team.check(team.commit("main", suite(edited)));
        assertThat(Team.outcome(check)).isEqualTo("pass");
        assertThat(check.get("notes").toString()).contains("1 test is edited", "other");
        assertThat(check.at("/total/after").asDouble()).isEqualTo(90_201_000);
        assertThat(Team.outcome(team.propose(suite(edited.replace("=90000000", "=93000000")))))
                .isEqualTo("regressed open:parse");
    }

    @Test
    void aRiseInCodeThatOnlyAnEditedTestRunsIsInconclusive() {
        JsonNode check = propose("other:2:print=9000000", "other:7:print=50000000");
        assertThat(Team.outcome(check)).isEqualTo("inconclusive");
        assertThat(check.get("notes").toString()).contains("ran only in tests that were edited", "print");
    }

    @Test
    void theTestThatNowFillsTheProjectsCacheFailsOnlyIfThatGotDearer() {
        Team cached = new Team(api).history(suite("first:1:load=5000000 next:2:load=5 other:3:print=900000"));

        JsonNode check = cached.propose(suite("next:2:load=5000000 other:3:print=900000"));
        assertThat(Team.outcome(check)).isEqualTo("pass");
        assertThat(check.get("notes").toString()).contains("as a cache does");
        assertThat(Team.outcome(cached.propose(suite("next:2:load=5000000 first:1:load=5 other:3:print=900000"))))
                .isEqualTo("pass");
        assertThat(Team.outcome(cached.propose(suite("next:2:load=7000000 other:3:print=900000"))))
                .isEqualTo("regressed open:load");
        assertThat(Team.outcome(cached.propose(suite("next:2:load=5000000 other:3:print=1900000"))))
                .isEqualTo("regressed open:print");
    }

    @Test
    void aSignatureThatGainsTheHashOfItsCodeIsTheSameTest() {
        assertThat(Team.outcome(propose("big:1:parse=90000000", "big:1-abc:parse=99000000")))
                .isEqualTo("regressed open:parse");
    }

    @Test
    void noTestInCommonIsANoteAndNoPass() {
        JsonNode check = team.propose(suite("new:9:parse=5"));
        assertThat(Team.outcome(check)).isEqualTo("inconclusive");
        assertThat(check.toString()).contains("share no test").doesNotContain("NaN", "Infinity");
        assertThat(api.page("/runs/" + check.get("run").asString() + "/check")
                        .expect(200)
                        .text())
                .contains("</html>")
                .doesNotContain("NaN");
    }
}
