package dev.tripcount.review;

import static dev.tripcount.support.Team.outcome;
import static dev.tripcount.support.Team.program;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Refactorings, a JIT's moves, drift and odd histories, each through the real route. */
class RuleTest {
    private static final String STACKS = """
            App.main;App.parse;java.util.regex.Pattern.match 1500
            App.main;App.parse 500
            App.main;App.rank;com.lib.sort.Heap.sift 1000
            App.main;App.rank;App.score 1000
            App.main;App.print;java.io.Writer.write 3000
            App.main;App.load 3000
            """;

    private final Api api = TestServer.shared().api();
    private final Team team = new Team(api);

    /** From "caller>function=instructions", each called 1,000 times. */
    private static String counted(String functions) {
        return Fixtures.json(Stream.of(("a=900000 b=900000 c=900000 d=900000 e=900000 " + functions).split(" "))
                .map(function -> function.split("[>=]"))
                .map(it -> "'%s': {'call_count': 1000, 'self_cost': %s, 'call_sites': {%s}}"
                        .formatted(
                                it[it.length - 2], it[it.length - 1], it.length == 2 ? "" : "'" + it[0] + ":1': 1000"))
                .collect(Collectors.joining(", ", "{'cost_unit': 'instructions', 'functions': {", "}}")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a>f=500000                | a>g=500000                | pass
            a>f=500000                | a>g=600000                | regressed open:g
            a>f=500000                | b>g=500000                | regressed open:g
            a>f=500000 f>x=200000     | a>g=500000 g>y=200000     | pass
            a>f=500000                | a>f=300000 f>g=215000     | pass
            a>f=500000                | a>f=300000 f>g=400000     | regressed open:g
            a>f=500000                | a>f=500000 f>g=25000      | regressed open:g
            a>f=300000 f>g=215000     | a>f=500000                | pass
            a>f=300000 f>g=215000     | a>f=600000                | regressed open:f
            a>f=300000 b>old=200000   | a>f=500000                | regressed open:f
            a>f=500000                | a>g=300000 g>h=215000     | pass
            a>f=500000                | a>g=300000 a>h=200000     | pass
            a>f=500000                | a>g=300000 a>h=300000     | regressed open:g open:h
            a>f=500000                | a>g=300000 b>h=200000     | regressed open:h
            a>f=500000                | a>g=200000                | pass
            a>f=500000                | a>f=300000 a>g=200000     | pass
            a>f=500000                | a>f=400000 a>g=200000     | regressed open:g
            a>f=500000                | a>f=300000 b>g=200000     | regressed open:g
            a>f=300000 f>h=200000     | a>g=500000                | pass
            a>f=300000 a>h=200000     | a>g=500000                | pass
            a>f=500000                | a>g=500000 a>n=100000     | regressed open:n
            a>f=500000 f>h=200000     | a>f=300000 f>m=200000 m>k=200000 | pass
            a>f=500000                | a>f=50000 f>g=150000 g>h=150000 h>i=150000 | pass
            a>f=500000 b>h=100000     | a>g=500000 b>h=150000     | regressed open:h
            """)
    void aRefactoringIsNoFindingButARiseBesideItIs(String before, String after, String expected) {
        assertThat(outcome(team.history(counted(before)).propose(counted(after))))
                .isEqualTo(expected);
    }

    private void sampledHistory() {
        IntStream.range(0, 8)
                .forEach(i -> team.commit("main", STACKS.replace("load 3000", "load " + (2_950 + i * 37 % 100))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Pattern.match 1500             | Pattern.match 2300                                       | regressed open:App.parse
            Heap.sift 1000                 | Heap.sift 1800                                           | regressed open:App.rank
            App.load 3000                  | App.read 1800~App.main;App.decode 1200                   | pass
            App.load 3000                  | App.read 1800~App.main;App.decode 2400                   | regressed open:App.decode open:App.read
            App.load 3000                  | App.read 1800~App.main;App.read;App.decode 1200          | pass
            App.score 1000                 | App.score 1800                                           | regressed open:App.score
            ;App.score 1000                | ' 1000'                                                  | pass
            ;java.util.regex.Pattern.match | ''                                                       | pass
            App.parse 500                  | App.parse;java.util.regex.Pattern.match 500              | pass
            App.load                       | App.read                                                 | pass
            App.main                       | App.start                                                | pass
            App.load 3000                  | App.read 4500                                            | regressed open:App.read
            App.load 3000                  | App.load 1000~App.main;App.load;App.decode 2000          | pass
            App.load 3000                  | App.load 1000~App.main;App.load;App.decode 3500          | regressed open:App.load
            App.rank;App.score             | App.load;App.score                                       | pass
            App.load 3000                  | App.load 1000                                            | pass
            App.load 3000                  | App.load 3000~App.main;java.util.zip.CRC32.update 1000   | regressed open:App.main
            """)
    void aSampledRiseNamesTheInnermostOwnFunctionUnlessItsSamplesOnlyMoved(String from, String to, String expected) {
        sampledHistory();
        assertThat(outcome(team.propose(STACKS.replace(from, to.replace('~', '\n')))))
                .isEqualTo(expected);
    }

    @Test
    void libraryFramesStandUnderAFindingAndASettingSaysWhoseTheyAre() {
        sampledHistory();
        String slower = STACKS.replace("sift 1000", "sift 1800");
        String run = team.commit("topic", slower);
        JsonNode finding = team.check(run).at("/findings/0");
        assertThat(Api.column(finding.get("callees"), "function")).containsExactly("com.lib.sort.Heap.sift");
        assertThat(finding.get("message").asString()).contains("with its callees: an estimated 20% → 25.9%");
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

    private static String drifted(int steps) {
        return program("f1", Math.round(10_000 * Math.pow(1.015, steps)));
    }

    @Test
    void aDriftIsAFindingOnMainThatSaysWhereItBeganAndFailsNoInnocentBranch() {
        team.history(program(), program(), program(), program());
        List<String> runs = IntStream.rangeClosed(1, 30)
                .mapToObj(step -> team.commit("main", drifted(step)))
                .toList();
        assertThat(runs.subList(0, 5).stream().map(team::outcome))
                .containsExactly("pass", "pass", "regressed open:f1", "pass inherited:f1", "regressed open:f1");
        for (String run : List.of(runs.get(2), runs.get(28))) {
            JsonNode finding = team.check(run).at("/findings/0");
            assertThat(finding.get("drift").asBoolean()).isTrue();
            assertThat(finding.get("first_commit").asString()).isEqualTo("c5");
        }
        assertThat(api.fetch("/runs/" + runs.get(2) + "/check", "format", "markdown")
                        .text())
                .contains("has drifted up over 3 runs", "It began in c5.");
        assertThat(api.get("/projects/" + team.project + "/trend", "function", "f1")
                        .get("points")
                        .valueStream()
                        .filter(point -> point.hasNonNull("mark"))
                        .map(point -> point.get("commit").asString() + " "
                                + point.get("mark").asString()))
                .containsExactly("c4 last_good", "c5 first_bad");
        assertThat(outcome(team.propose(drifted(30)))).isEqualTo("pass inherited:f1");
        assertThat(outcome(team.propose(drifted(32)))).isEqualTo("regressed open:f1 inherited:f1");

        team.accept(runs.get(28));
        assertThat(team.listedVerdicts()).containsEntry(runs.get(2), "pass");
        assertThat(team.outcome(team.commit("main", drifted(30)))).isEqualTo("pass");
        assertThat(team.outcome(team.commit("main", drifted(31)))).isEqualTo("regressed open:f1");
    }

    @Test
    void whenEverythingDriftsItIsTheTotalThatDoes() {
        List<String> outcomes = IntStream.of(0, 0, 0, 1, 2, 3)
                .mapToObj(step -> team.outcome(team.commit(
                        "main", program().replace("10000", String.valueOf(10_000 + 100 * step)))))
                .toList();
        assertThat(outcomes).endsWith("pass", "regressed open:total");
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
