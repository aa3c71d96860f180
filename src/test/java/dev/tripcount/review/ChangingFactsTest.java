package dev.tripcount.review;

import static dev.tripcount.support.Team.program;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Verdicts follow runs that come late or go, and people who change their minds. */
@Tag("storage")
class ChangingFactsTest {
    private static final String GOOD = program();
    private static final String BAD = program("f1", 15_000);

    private final Api api = TestServer.shared().api();
    private final Team team = new Team(api);

    /** In the list, which measures nothing itself, and then in the check. */
    private void becomes(String run, String outcome) {
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(team.listedVerdicts()).containsEntry(run, outcome.split(" ")[0]));
        assertThat(team.outcome(run)).isEqualTo(outcome);
    }

    private static String sampled(int hot, int rest) {
        return Fixtures.json("{'cost_unit': 'samples', 'functions': {'hot': {'self_cost': " + hot
                + "}, 'rest': {'self_cost': " + rest + "}}}");
    }

    @Test
    void theBlameAndItsAcceptanceMoveToACulpritThatUploadsLate() {
        team.history(GOOD, GOOD, GOOD);
        String culprit = team.land();
        String innocent = team.commit("main", BAD);
        assertThat(team.outcome(innocent)).isEqualTo("regressed open:f1");
        String acceptance = team.accept(innocent);

        String first = team.send("main", culprit, BAD);
        becomes(first, "pass accepted:f1");
        assertThat(Api.column(api.get("/projects/" + team.project + "/acceptances"), "main_commit"))
                .containsExactly(culprit);
        api.delete(acceptance).expect(204);
        becomes(first, "regressed open:f1");
        becomes(innocent, "pass inherited:f1");
    }

    @Test
    void aRunGetsItsBaselineWhenItsAncestorsComeAndIsNeverTheirs() {
        String root = team.land();
        String middle = team.land();
        String tip = api.upload(team.project, BAD, "commit", "tip", "ancestors", middle);
        assertThat(team.outcome(tip)).isEqualTo("no_baseline");
        // Nothing says yet that the tip descends from the root.
        String first = team.send("main", root, GOOD);
        team.send("main", middle, GOOD);
        becomes(first, "no_baseline");
        becomes(tip, "regressed open:f1");
        assertThat(team.check(tip).get("baseline_runs")).hasSize(2);
    }

    @Test
    void withoutAncestorsCommitTimesGiveTheOrder() {
        String later = api.upload(team.project, BAD, "commit", "b", "committed_at", 200);
        String earlier = api.upload(team.project, GOOD, "commit", "a", "committed_at", 100);
        becomes(later, "regressed open:f1");
        becomes(earlier, "no_baseline");
    }

    @Test
    void whenTheFirstBadRunIsDeletedTheNextIsTheFirstAndKeepsItsAcceptance() {
        team.history(GOOD, GOOD, GOOD);
        List<String> bad =
                Stream.generate(() -> team.commit("main", BAD)).limit(4).toList();
        api.delete("/runs/" + bad.get(0)).expect(204);
        becomes(bad.get(1), "regressed open:f1");
        team.accept(bad.get(1));
        api.delete("/runs/" + bad.get(1)).expect(204);
        becomes(bad.get(2), "pass accepted:f1");
        becomes(bad.get(3), "pass");
    }

    @Test
    void anAcceptanceOnMainDoesNotWanderToALaterRelapse() {
        team.history(GOOD, GOOD, GOOD);
        String accepted = team.commit("main", BAD);
        team.accept(accepted);
        String relapse = team.history(GOOD, GOOD, GOOD).commit("main", BAD);
        api.delete("/runs/" + accepted).expect(204);
        becomes(relapse, "regressed open:f1");
    }

    @Test
    void anAcceptanceOfARunThatProvedFlakyCoversNoOtherCommit() {
        String commit = team.history(GOOD, GOOD).land();
        String flaky = team.send("main", commit, BAD);
        team.accept(flaky);
        api.delete("/runs/" + flaky).expect(204);
        team.send("main", commit, GOOD);
        assertThat(team.outcome(team.commit("main", program("f1", 14_000)))).isEqualTo("regressed open:f1");
    }

    @Test
    void twoBranchesAcceptancesOfOneFunctionEachCoverTheirOwnMerge() {
        team.history(GOOD).accept(team.commit("large", BAD));
        team.accept(team.commit("small", program("f1", 12_000)));
        assertThat(team.outcome(team.commit("main", program("f1", 12_000)))).isEqualTo("pass accepted:f1");
        assertThat(team.outcome(team.history(GOOD).commit("main", BAD))).isEqualTo("pass accepted:f1");
    }

    @Test
    void anAcceptanceDoesNotCrossToRunsThatGiveWork() {
        team.history(GOOD).commit("main", GOOD, "work", 10);
        team.accept(team.commit("topic", BAD));
        assertThat(team.outcome(team.commit("topic", BAD, "work", 10))).isEqualTo("regressed open:f1");
    }

    @Test
    void aMutedFunctionHidesNeitherTheRestOfARiseNorOtherAdvisories() {
        IntFunction<Object[]> small = calls -> IntStream.range(0, 300)
                .boxed()
                .flatMap(i -> Stream.<Object>of("g" + i, calls))
                .toArray();
        Object[] light = small.apply(10);
        Object[] heavier = small.apply(60);
        Function<Object[], Object[]> withHeavy = rest -> Stream.concat(
                        IntStream.range(0, 20).boxed().flatMap(i -> Stream.<Object>of("h" + i, 5_000)), Stream.of(rest))
                .toArray();
        heavier[1] = 1_000;
        team.history(program(withHeavy.apply(light))).mute("pattern", "g0");
        assertThat(Team.outcome(team.propose(program(withHeavy.apply(heavier)))))
                .isEqualTo("regressed open:total");

        Team other = new Team(api);
        api.json(
                        "PUT",
                        "/projects/" + other.project,
                        Map.of("regression", Map.of("failing_advisories", List.of("branch"))))
                .expect(201);
        Function<String, String> branches = side -> IntStream.rangeClosed(0, 60)
                .mapToObj(i -> "'%s:%d': {'%s_count': %d}".formatted(i == 0 ? "own" : "generated", i, side, 1_000 + i))
                .collect(Collectors.joining(", ", "{'functions': {'own': {}, 'generated': {}}, 'branches': {", "}}"));
        other.history(Fixtures.json(branches.apply("taken"))).mute("pattern", "generated");
        assertThat(Team.outcome(other.propose(Fixtures.json(branches.apply("not_taken")))))
                .isEqualTo("regressed open:own:0");
    }

    @Test
    void anOldSampledRiseDoesNotHideANewOneToTheSameHeight() {
        IntStream.range(0, 5).forEach(i -> team.commit("main", sampled(1_250, 8_750 + i)));
        team.accept(team.commit("main", sampled(3_600, 6_400)));
        team.history(sampled(3_600, 6_401), sampled(3_600, 6_402));
        IntStream.range(0, 5).forEach(i -> team.commit("main", sampled(2_700, 7_300 + i)));
        assertThat(team.outcome(team.commit("main", sampled(3_600, 6_400)))).isEqualTo("regressed open:hot");
    }

    @Test
    void undoingAnAcceptanceBringsTheFindingBackOnLaterCommits() {
        String acceptance = team.accept(team.history(GOOD, GOOD, GOOD).commit("main", BAD));
        String later = team.history(BAD, BAD).commit("main", BAD);
        assertThat(team.outcome(later)).isEqualTo("pass");
        api.delete(acceptance).expect(204);
        assertThat(team.outcome(later)).isEqualTo("pass inherited:f1");
    }

    @Test
    void aMuteHoldsNoLongerThanItsTerm() {
        String run = team.history(GOOD).commit("topic", BAD);
        String mute = team.mute("pattern", "f1");
        becomes(run, "pass");
        api.delete(mute).expect(204);
        team.mute("pattern", "f1", "expires_at", Instant.now().plusSeconds(3).toString());
        becomes(run, "regressed open:f1");
    }

    @Test
    void deletingABadRepeatClearsTheGoodOne() {
        team.history(GOOD);
        String good = team.send("topic", "x", GOOD);
        String bad = team.send("topic", "x", program("f1", 30_000));
        becomes(good, "regressed open:f1");
        api.delete("/runs/" + bad).expect(204);
        becomes(good, "pass");
    }

    @Test
    void aMuteCoversNeitherCalleesNorCallers() {
        String calling = Fixtures.json("{'functions': {'outer': {'call_count': %d}, 'other': {'call_count': 90000},"
                + " 'inner': {'call_count': %d, 'call_sites': {'outer:1': %2$d}}}}");
        String run = team.history(calling.formatted(1_000, 8_000)).commit("topic", calling.formatted(2_000, 16_000));
        String mute = team.mute("pattern", "inner");
        assertThat(team.outcome(run)).isEqualTo("regressed open:outer");
        assertThat(team.check(run).at("/findings/0/callees")).isEmpty();
        api.delete(mute).expect(204);

        mute = team.mute("pattern", "outer");
        assertThat(team.outcome(run)).isEqualTo("regressed open:inner");
        assertThat(Api.column(team.check(run).get("muted"), "function")).containsExactly("outer");
        team.accept(run);
        assertThat(team.outcome(run)).isEqualTo("pass accepted:inner");
        api.delete(mute).expect(204);
        assertThat(team.outcome(run)).isEqualTo("regressed open:outer");
    }

    @Test
    void aMutedFunctionDoesNotFailThroughItsLoopWhichIsListedOnce() {
        api.json(
                        "PUT",
                        "/projects/" + team.project,
                        Map.of("regression", Map.of("failing_advisories", List.of("loop"))))
                .expect(201);
        String loop = Fixtures.json("{'functions': {'f': {'call_count': 100}, 'g': {'call_count': 90000}},"
                + " 'loops': {'f:1': {'entry_count': 100, 'total_iterations': %d}}}");
        String run = team.history(loop.formatted(1_000)).commit("topic", loop.formatted(9_000));
        assertThat(team.outcome(run)).isEqualTo("regressed open:f open:f:1");
        for (String format : List.of("json", "markdown", "junit")) {
            assertThat(api.fetch("/runs/" + run + "/check", "format", format).text())
                    .containsOnlyOnce("runs longer");
        }
        String mute = team.mute("pattern", "f");
        assertThat(team.outcome(run)).isEqualTo("pass");
        api.delete(mute).expect(204);
        team.mute("run", run, "function", "f");
        assertThat(team.outcome(run)).isEqualTo("pass");
    }

    @Test
    void aMuteOfOneFunctionSparesItsNamesakesAndTakesNoPattern() {
        String units =
                "SF:a.c\nFN:1,init\nFNDA:%d,init\nend_of_record\nSF:b.c\nFN:1,init\nFNDA:%1$d,init\nFN:9,rest\nFNDA:9000,rest\nend_of_record\n";
        String run = team.history(units.formatted(1_000)).commit("topic", units.formatted(2_000));
        JsonNode findings = team.check(run).get("findings");
        team.mute("run", run, "function", findings.at("/0/function_key").asString());
        assertThat(Api.column(team.check(run).get("findings"), "function_key"))
                .containsExactly(findings.at("/1/function_key").asString());

        String mutes = "/projects/" + team.project + "/mutes";
        assertThat(api.get(mutes).at("/items/0/exact").asBoolean()).isTrue();
        assertThat(api.json("POST", mutes, Map.of("function", "init", "reason", "r"))
                        .problem(400))
                .contains("a run");
        assertThat(api.json("POST", mutes, Map.of("run", run, "function", "exit", "reason", "r"))
                        .problem(404))
                .contains("exit");
        String foreign = new Team(api).commit("main", GOOD);
        assertThat(api.json("POST", mutes, Map.of("run", foreign, "function", "f1", "reason", "r"))
                        .problem(404))
                .contains("has no run");
    }

    @Test
    void shardsOfOneCommitMakeARunOnEachBranchThatTheyAreSentFor() {
        team.history(Fixtures.calls("f", 2_000));
        String commit = team.land();
        List<String> runs = Stream.of("topic", "main")
                .flatMap(branch -> Stream.of("1/2", "2/2")
                        .map(shard -> team.send(branch, commit, Fixtures.calls("f", 1_000), "shard", shard)))
                .distinct()
                .toList();
        assertThat(runs.stream()
                        .map(run -> api.get("/runs/" + run).get("branch").asString()))
                .containsExactly("topic", "main");
        becomes(runs.get(1), "pass");
        assertThat(team.propose(Fixtures.calls("f", 2_000))
                        .at("/baseline_runs/0")
                        .asString())
                .isEqualTo(runs.get(1));
    }

    @Test
    void anInheritedFindingDoesNotMakeTooLittleDataAPass() {
        IntStream.range(0, 5).forEach(i -> team.commit("main", sampled(1_000, 9_000 + i)));
        assertThat(team.outcome(team.commit("main", sampled(4_000, 6_000)))).isEqualTo("regressed open:hot");
        assertThat(team.outcome(team.commit("topic", sampled(8, 12)))).isEqualTo("inconclusive inherited:hot");
    }

    @Test
    void aSampledRiseThatWasMendedIsFoundAfreshWhenItComesBack() {
        IntStream.range(0, 8).forEach(i -> team.commit("main", sampled(1_000, 9_000 + i)));
        assertThat(team.outcome(team.commit("main", sampled(1_150, 8_850)))).isEqualTo("regressed open:hot");
        assertThat(team.check(team.commit("main", sampled(1_000, 9_000))).get("findings"))
                .isEmpty();
        IntStream.range(0, 20).forEach(i -> team.commit("main", sampled(1_000, 9_000 - i)));
        assertThat(team.outcome(team.commit("main", sampled(1_150, 8_850)))).isEqualTo("regressed open:hot");
    }

    @Test
    void aLateRunDoesNotApplyThresholdsThatHaveChangedSince() {
        team.history(GOOD);
        String late = team.land();
        String bad = team.commit("main", BAD);
        api.json("PUT", "/projects/" + team.project, Map.of("regression", Map.of("exact", Map.of("rise", 0.9))))
                .expect(200);
        String between = team.send("main", late, GOOD);
        becomes(bad, "regressed open:f1");
        assertThat(team.check(bad).at("/baseline_runs/0").asString()).isEqualTo(between);
    }

    @Test
    void namingAnotherMainBranchGivesItsRunsTheirBaselines() {
        api.upload(team.project, GOOD, "branch", "trunk");
        String bad = api.upload(team.project, BAD, "branch", "trunk");
        assertThat(team.outcome(bad)).isEqualTo("no_baseline");
        api.json("PUT", "/projects/" + team.project, Map.of("main_branch", "trunk"))
                .expect(200);
        becomes(bad, "regressed open:f1");
    }

    @Test
    void runsAreNarrowedAndSortedByVerdictAndCarryItInEveryAnswer() {
        String first = team.commit("main", GOOD);
        String good = team.commit("main", GOOD);
        String bad = team.commit("main", BAD);
        String runs = "/projects/" + team.project + "/runs";
        assertThat(Api.column(api.get(runs, "sort", "verdict"), "id")).containsExactly(first, good, bad);
        assertThat(Api.column(api.get(runs, "sort", "verdict", "order", "desc", "size", 1, "page", 1), "id"))
                .containsExactly(good);
        assertThat(api.get(runs, "verdict", "regressed", "sort", "commit")
                        .get("total")
                        .asInt())
                .isOne();
        assertThat(api.fetch(runs, "verdict", "fine").problem(400)).contains("no_baseline");
        assertThat(api.fetch(runs, "sort", "colour").problem(400)).contains("verdict", "branch");
        assertThat(api.get("/compare", "base", good, "head", bad)
                        .at("/head/verdict")
                        .asString())
                .isEqualTo("regressed");
        assertThat(api.post(team.project, program("f2", 30_000))
                        .expect(201)
                        .json()
                        .get("verdict")
                        .asString())
                .isEqualTo("regressed");
    }
}
