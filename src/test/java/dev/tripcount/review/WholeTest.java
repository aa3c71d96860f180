package dev.tripcount.review;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** The verdict follows the whole, and sign-offs and settings take their part out of it. */
@Tag("storage")
class WholeTest {
    private static final String GOOD = Team.program();

    private final Api api = TestServer.shared().api();
    private final Team team = new Team(api).history(GOOD, GOOD, GOOD);

    private static String withRises(JsonNode check) {
        return Team.outcome(check) + " " + Api.column(check.get("rises"), "function");
    }

    private static String costs(String unit, String functions) {
        return Fixtures.json("{'cost_unit': '" + unit + "', 'functions': {" + functions + "}}");
    }

    @Test
    void aRiseThatLeavesTheWholeAloneIsListedAndFailsOnlyIfItIsWatched() {
        JsonNode check = team.propose(Team.program("f1", 10_700));
        assertThat(withRises(check)).isEqualTo("pass [f1]");
        assertThat(check.get("total").toString()).contains("\"before\":80000.0", "\"after\":80700.0");
        assertThat(withRises(team.propose(Team.program("f1", 10_800)))).isEqualTo("regressed open:f1 []");

        team.rules(Map.of("watch", List.of("f1")));
        assertThat(withRises(team.propose(Team.program("f1", 10_300, "f2", 10_300, "f3", 1_000))))
                .isEqualTo("regressed open:f1 [f2]");
        team.rules(Map.of("exact", Map.of("rise", 0.05)));
        assertThat(withRises(team.propose(Team.program("f1", 10_300, "f2", 10_400))))
                .isEqualTo("pass []");
    }

    @ParameterizedTest
    @CsvSource({
        "events, 99, pass",
        "events, 100, regressed",
        "bytes, 99999, pass",
        "bytes, 100000, regressed",
        "objects, 999, pass"
    })
    void aTinySumFailsNothing(String unit, int added, String verdict) {
        String one = costs(unit, "'f': {'self_cost': %d}");
        Team small = new Team(api).history(one.formatted(10));
        assertThat(small.propose(one.formatted(10 + added)).get("verdict").asString())
                .isEqualTo(verdict);
    }

    @Test
    void whatIsLeftAfterAnAcceptanceOrAMuteFailsOnlyIfTheWholeStillDoes() {
        String run = team.commit("topic", Team.program("f1", 11_200, "f2", 10_700));
        assertThat(withRises(team.check(run))).isEqualTo("regressed open:f1 open:f2 []");
        String mute = team.mute("pattern", "f1");
        assertThat(withRises(team.check(run))).isEqualTo("pass [f2]");
        api.delete(mute).expect(204);
        api.json("POST", "/runs/" + run + "/acceptances", Map.of("function", "f2", "reason", "r"))
                .expect(201);
        assertThat(withRises(team.check(run))).isEqualTo("regressed open:f1 accepted:f2 []");
    }

    @Test
    void aMinorFindingIsNotInheritedOnceItsWholeHasPassed() {
        String slower = Team.program("f1", 11_200, "f2", 10_700);
        String run = team.commit("main", slower);
        api.json("POST", "/runs/" + run + "/acceptances", Map.of("function", "f1", "reason", "r"))
                .expect(201);
        assertThat(withRises(team.check(run))).isEqualTo("pass accepted:f1 [f2]");
        assertThat(team.outcome(team.commit("main", slower))).isEqualTo("pass");
    }

    @Test
    void aRenameDoesNotUseUpTheRiseThatAnotherFunctionCaused() {
        assertThat(withRises(team.propose(Team.program("f1", null, "renamed", 10_000, "f2", 12_000))))
                .isEqualTo("regressed open:f2 []");
    }

    @Test
    void theBareCallOfAnExtractedFunctionIsNoRiseButWorkAddedWithItIs() {
        String before = costs("bytecodes", "'a': {'call_count': 1, 'self_cost': 100000}");
        String after = costs(
                "bytecodes",
                "'a': {'call_count': 1, 'self_cost': %d}, 'b': {'call_count': 5000, 'self_cost': %d, 'call_sites': {'a:1': 5000}}");
        Team extracting = new Team(api).history(before);
        JsonNode extracted = extracting.propose(after.formatted(80_000, 55_000));
        assertThat(withRises(extracted)).isEqualTo("pass []");
        assertThat(extracted.get("notes").toString()).contains("extracted");
        assertThat(Team.outcome(extracting.propose(after.formatted(80_000, 65_000))))
                .isEqualTo("regressed open:b");
        assertThat(Team.outcome(extracting.propose(after.formatted(115_000, 15_000))))
                .as("a call that replaced nothing")
                .isEqualTo("regressed open:a");
    }

    @Test
    void aLibraryThatIsGivenMoreIsChargedToTheFunctionThatGivesIt() {
        String profile = """
                events: Ir
                ob=/out/app
                fl=/src/a.c
                fn=rest
                1 900000
                fn=copy
                5 100
                cob=/lib/libc.so
                cfi=malloc.c
                cfn=free
                calls=10 1
                6 %d
                ob=/lib/libc.so
                fl=malloc.c
                fn=free
                1 0
                cfn=consolidate
                calls=%d 1
                2 %1$d
                fn=consolidate
                9 %1$d
                """;
        JsonNode finding = new Team(api)
                .history(profile.formatted(1_000, 4))
                .propose(profile.formatted(91_000, 5))
                .at("/findings/0");
        assertThat(finding.get("message").asString())
                .isEqualTo("copy adds 10% to the program, most of it in consolidate.");
    }

    @Test
    void countsThatVaryAreAllowedForAndTheCheckSaysWhatItCouldNotSee() {
        Team noisy = new Team(api);
        IntStream.of(0, 3_000, -2_000, 1_000, -3_500, 2_500, 0)
                .forEach(noise -> noisy.commit("main", Team.program("f1", 10_000 + noise)));
        JsonNode check = noisy.propose(Team.program("f1", 14_000));
        assertThat(Team.outcome(check)).isEqualTo("inconclusive");
        assertThat(check.get("notes").toString()).contains("could not have been seen");
        assertThat(Team.outcome(noisy.propose(Team.program("f2", 40_000)))).startsWith("regressed open:f2");
    }

    @Test
    void aLineThatRunsMoreOftenIsARiseInCoverageAndACommentIsNot() {
        String lcov = "SF:a.js\nFN:1,find\nFNDA:100,find\nDA:1,100\nDA:2,%d\n%sDA:9,100\nend_of_record\n";
        Team covered = new Team(api).history(lcov.formatted(5_000, ""));
        assertThat(Team.outcome(covered.propose(lcov.formatted(50_000, "")))).isEqualTo("regressed open:find");
        assertThat(covered.propose(lcov.formatted(5_000, "DA:3,5000\nDA:4,5000\n"))
                        .at("/total/change")
                        .asDouble())
                .isZero();
    }

    @Test
    void anAcceptanceOnARequestThatWasNeverMergedPassesNoOtherRiseOnMain() {
        team.accept(team.commit("experiment", Team.program("f1", 30_000), "pull_request", 5));
        assertThat(team.outcome(team.commit("main", Team.program("f1", 17_000))))
                .isEqualTo("regressed open:f1");
    }

    @Test
    void anAcceptanceFollowsItsRequestWhenALaterPushMakesTheRiseSmaller() {
        team.accept(team.commit("topic", Team.program("f1", 30_000), "pull_request", 5));
        String smaller = team.commit("topic", Team.program("f1", 17_000), "pull_request", 5);
        api.delete("/runs/" + smaller).expect(204);
        assertThat(team.outcome(team.commit("main", Team.program("f1", 17_050))))
                .isEqualTo("pass accepted:f1");
    }

    @Test
    void openRequestsFollowTheSettingsAndMainDoesWhenItsJobRunsAgain() {
        String slower = Team.program("f1", 12_000);
        String request = team.commit("topic", slower, "pull_request", 5);
        String commit = team.land();
        String landed = team.send("main", commit, slower);
        team.rules(Map.of("fail_above", 0.05));
        await().untilAsserted(() -> assertThat(team.listedVerdicts()).containsEntry(request, "pass"));
        assertThat(team.outcome(landed)).isEqualTo("regressed open:f1");
        assertThat(api.post(team.project, slower, "branch", "main", "commit", commit)
                        .expect(200)
                        .json()
                        .get("verdict")
                        .asString())
                .isEqualTo("pass");
        assertThat(api.json("PUT", "/projects/" + team.project, Map.of("regression", Map.of("fail_above", -1)))
                        .problem(400))
                .contains("fail_above");
    }

    @Test
    void aFileWithoutACommitIsNoBaselineForCommits() {
        Team fresh = new Team(api);
        String dropped = api.upload(fresh.project, Team.program("f1", 1_000));
        assertThat(fresh.outcome(fresh.commit("main", GOOD))).isEqualTo("no_baseline");
        assertThat(fresh.check(api.upload(fresh.project, GOOD))
                        .get("baseline_runs")
                        .toString())
                .contains(dropped);
    }
}
