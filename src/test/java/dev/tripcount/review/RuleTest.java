package dev.tripcount.review;

import static dev.tripcount.support.Team.outcome;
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
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Refactorings, a JIT's moves and odd histories, each through the real route. */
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
            a>f=500000                | b>g=500000                | pass
            a>f=500000 f>x=200000     | a>g=500000 g>y=200000     | pass
            a>f=500000                | a>f=300000 f>g=215000     | pass
            a>f=500000                | a>f=300000 f>g=400000     | regressed open:g
            a>f=500000                | a>f=500000 f>g=25000      | pass
            a>f=300000 f>g=215000     | a>f=500000                | pass
            a>f=300000 f>g=215000     | a>f=600000                | regressed open:f
            a>f=300000 b>old=200000   | a>f=500000                | pass
            a>f=500000                | a>g=300000 g>h=215000     | pass
            a>f=500000                | a>g=300000 a>h=200000     | pass
            a>f=500000                | a>g=300000 a>h=300000     | regressed open:h
            a>f=500000                | a>g=300000 b>h=200000     | pass
            a>f=500000                | a>g=200000                | pass
            a>f=500000                | a>f=300000 a>g=200000     | pass
            a>f=500000                | a>f=400000 a>g=200000     | regressed open:g
            a>f=500000                | a>f=300000 b>g=200000     | pass
            a>f=300000 f>h=200000     | a>g=500000                | pass
            a>f=300000 a>h=200000     | a>g=500000                | pass
            a>f=500000                | a>g=500000 a>n=100000     | regressed open:n
            a>f=500000 f>h=200000     | a>f=300000 f>m=200000 m>k=200000 | pass
            a>f=500000                | a>f=50000 f>g=150000 g>h=150000 h>i=150000 | pass
            a>f=500000 b>h=100000     | a>g=500000 b>h=160000     | regressed open:h
            """)
    void aRefactoringIsNoFindingButARiseOfTheWholeBesideItIs(String before, String after, String expected) {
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
    void anOptimisationOfMostOfTheRunIsNoRiseOfTheRestAndItsReversalIs() {
        String stacks = "App.main;App.solve;App.a %d\nApp.main;App.solve;App.b %1$d\nApp.main;App.print %d\n";
        IntStream.range(0, 8).forEach(i -> team.commit("main", stacks.formatted(4_600, 800 + i)));
        JsonNode faster = team.propose(stacks.formatted(3_200, 800));
        assertThat(faster.get("findings")).isEmpty();
        assertThat(Api.column(faster.get("improvements"), "function")).containsExactly("App.solve");
        assertThat(outcome(team.propose(stacks.formatted(46_000, 800)))).isEqualTo("regressed open:App.solve");
    }

    @Test
    void aGarbageCollectorThatFindsFewerIdleCoresMakesNothingSlower() {
        String stacks = "main.main;main.parse %d\nmain.main;main.print %d\nruntime.gcBgMarkWorker %d\n";
        IntStream.range(0, 8).forEach(i -> team.commit("main", stacks.formatted(7_900, 200, 1_900 + i)));
        for (int collector : new int[] {700, 3_100}) {
            JsonNode check = team.propose(stacks.formatted(7_900, 200, collector));
            assertThat(check.get("findings")).isEmpty();
            assertThat(Api.column(check.get("improvements"), "function")).doesNotContain("main.parse", "main.main");
        }
        assertThat(outcome(team.propose(stacks.formatted(18_000, 200, 1_900)))).isEqualTo("regressed open:main.parse");
    }

    @ParameterizedTest
    @ValueSource(ints = {6_000, 8_400, 9_500})
    void aNewWrapperAroundMostOfTheRunAddsNothing(int wrapped) {
        String stacks = "App.main;%sApp.parse;App.scan %d\nApp.main;App.print %d\n";
        IntStream.range(0, 8).forEach(i -> team.commit("main", stacks.formatted("", wrapped + i, 10_000 - wrapped)));
        assertThat(team.propose(stacks.formatted("App.guard;App.attempt;", wrapped, 10_000 - wrapped))
                        .get("findings"))
                .isEmpty();
    }

    @Test
    void aRunOfAFixedDurationShowsASlowdownInItsShares() {
        sampledHistory();
        String slower =
                "App.main;App.parse 700\nApp.main;App.rank 7200\nApp.main;App.print 1050\nApp.main;App.load 1050\n";
        assertThat(outcome(team.propose(slower))).startsWith("regressed open:App.rank");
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
