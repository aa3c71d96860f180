package dev.tripcount.review;

import static dev.tripcount.support.Team.outcome;
import static dev.tripcount.support.Team.program;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Each way in which a regression gate can cry wolf, or stay silent. */
@Tag("storage")
class FalseAlarmsTest {
    private final Api api = TestServer.shared().api();
    private final Team team = new Team(api);

    private static String times(double factor, Object... changes) {
        Stream<Object> scaled =
                IntStream.rangeClosed(1, 8).boxed().flatMap(i -> Stream.of("f" + i, Math.round(10_000 * factor)));
        return program(Stream.concat(scaled, Stream.of(changes)).toArray());
    }

    private static String sampled(int hot, int rest) {
        return Fixtures.json("{'cost_unit': 'samples', 'functions': {'hot': {'self_cost': " + hot
                + "}, 'rest': {'self_cost': " + rest + "}}}");
    }

    private static String calling(int outer, int inner) {
        return Fixtures.json(
                "{'functions': {'outer': {'call_count': %d}, 'inner': {'call_count': %d, 'call_sites': {'outer:1': %2$d}},"
                                .formatted(outer, inner)
                        + " 'other': {'call_count': 90000}}}");
    }

    @Test
    void aWatchedRiseMustClearAllTheThresholds() {
        team.rules(Map.of("watch", List.of("*")))
                .history(
                        program("small", 500, "noisy", 10_000),
                        program("small", 500, "noisy", 10_600),
                        program("small", 500, "noisy", 9_500),
                        program("small", 500, "noisy", 10_300));
        assertThat(outcome(team.propose(program("small", 590, "noisy", 11_000, "f1", 10_190))))
                .isEqualTo("pass");
        assertThat(outcome(team.propose(program("small", 600, "noisy", 13_000, "f1", 10_200))))
                .isEqualTo("regressed open:noisy open:f1 open:small");
    }

    @Test
    void aFindingIsOneSentenceThatSaysMoreWorkAndNotSlower() {
        JsonNode finding = team.history(program(), program(), program())
                .propose(program("f1", 12_000))
                .at("/findings/0");
        assertThat(finding.get("message").asString())
                .isEqualTo("f1 does 20% more work, which adds 2.5% to the program.");
        Stream.of("function_url", "comparison_url")
                .forEach(link -> new Api("").page(finding.get(link).asString()).expect(200));
    }

    @Test
    void whenEverythingGrewThereIsOneTotalFindingUnlessTheWorkGrewToo() {
        team.commit("main", program(), "work", 1);
        assertThat(outcome(team.propose(times(2), "work", 1))).isEqualTo("regressed open:total");
        assertThat(outcome(team.propose(times(2), "work", 2))).isEqualTo("pass");
        assertThat(team.propose(times(2)).get("notes").toString()).contains("without the parameter work");
    }

    @Test
    void aSampledTotalFailsBeyondTheMachineAndIsInconclusiveWithinIt() {
        IntStream.range(0, 5).forEach(i -> {
            team.commit("main", sampled(3_000, 7_000 + i));
            team.commit("main", sampled(3_000, 7_000 + i), "work", 1);
        });
        JsonNode doubted = team.propose(sampled(3_900, 9_100));
        assertThat(outcome(doubted)).isEqualTo("inconclusive");
        assertThat(doubted.get("notes").toString()).contains("rose by 30%", "slower machine");
        assertThat(team.propose(sampled(2_400, 5_600)).toString()).doesNotContain("regressed", "slower machine");
        assertThat(outcome(team.propose(sampled(6_000, 14_000)))).isEqualTo("regressed open:total");
        assertThat(outcome(team.propose(sampled(6_000, 14_000), "work", 1))).isEqualTo("regressed open:total");
    }

    @Test
    void whenOthersGotFasterAnUnchangedFunctionIsNotBlamed() {
        JsonNode check = team.history(program()).propose(times(0.5, "f1", 10_000));
        assertThat(outcome(check)).isEqualTo("pass");
        assertThat(check.get("improvements")).isNotEmpty();
    }

    @Test
    void aBranchIsJudgedAgainstItsAncestorsAndNotWhatMainDidSince() {
        String fork = team.commit("main", program());
        String later = team.commit("main", program("f1", 5_000));
        team.commit("other", program("f1", 1_000));
        api.json("POST", "/projects/" + team.project + "/merges", Map.of("runs", List.of(fork, later)))
                .expect(201);
        JsonNode check =
                team.check(api.upload(team.project, program(), "branch", "old", "commit", "b1", "ancestors", "b0,c1"));
        assertThat(outcome(check)).isEqualTo("pass");
        assertThat(check.get("baseline_runs").valueStream().map(JsonNode::asString))
                .containsExactly(fork);

        JsonNode orphan = team.check(api.upload(team.project, program(), "branch", "lost", "commit", "b2"));
        assertThat(orphan.get("baseline_runs").valueStream().map(JsonNode::asString))
                .containsExactly(later, fork);
        assertThat(orphan.get("notes").toString()).contains("ancestors");
    }

    @Test
    void afterAStepOnMainTheFindingStaysOnItsCommitAndLaterRunsInheritIt() {
        String first = team.history(program(), program(), program()).commit("main", program("f1", 15_000));
        assertThat(team.outcome(first)).isEqualTo("regressed open:f1");
        assertThat(team.outcome(team.commit("main", program("f1", 15_000)))).isEqualTo("pass inherited:f1");
        assertThat(outcome(team.propose(program("f1", 16_000)))).isEqualTo("regressed open:f1 inherited:f1");
        assertThat(team.outcome(team.commit("main", program()))).isEqualTo("pass");
    }

    @Test
    void manySmallRisesShowAgainstAPinnedRun() {
        String release = team.commit("main", program());
        api.json("PUT", "/runs/" + release + "/pin", Map.of("label", "v1")).expect(204);
        assertThat(Api.column(api.get("/projects/" + team.project + "/pins"), "run"))
                .containsExactly(release);
        IntStream.rangeClosed(1, 10).forEach(step -> team.commit("main", program("f1", 10_000 + 150 * step)));
        assertThat(api.get("/projects/" + team.project + "/trend", "function", "f1")
                        .at("/pinned/drift")
                        .asDouble())
                .isCloseTo(0.15, within(1e-9));
    }

    @Test
    void generatedNamesAreMatchedByTheirNormalForm() {
        team.history(program("g.part.0", 9_000));
        JsonNode same = team.propose(program("g.part.7", 9_000));
        assertThat(outcome(same) + same.get("notes")).isEqualTo("pass[]");
        assertThat(outcome(team.propose(program("g.part.7", 12_000)))).isEqualTo("regressed open:g.part.7");
    }

    @Test
    void costThatMovedIsNoRegressionButARenameCannotHideOne() {
        team.history(program());
        JsonNode renamed = team.propose(program("f1", null, "renamed", 10_000));
        assertThat(outcome(renamed) + renamed.get("rises") + renamed.get("improvements"))
                .isEqualTo("pass[][]");
        assertThat(outcome(team.propose(program("f1", null, "renamed", 13_000))))
                .isEqualTo("regressed open:renamed");
        for (String moved : List.of(program("f1", null, "f2", 10_500), program("f1", 5_000, "f2", 15_000))) {
            JsonNode check = team.propose(moved);
            assertThat(outcome(check) + Api.column(check.get("rises"), "function"))
                    .isEqualTo("pass[f2]");
        }
    }

    @Test
    void costMovesFromACalleeOrFromAnotherTargetOfTheSameSite() {
        JsonNode inlined = team.history(calling(1_000, 8_000)).propose(calling(6_000, 3_000));
        assertThat(outcome(inlined) + inlined.get("rises")).isEqualTo("pass[]");
        String site = Fixtures.json("{'functions': {'A': {'call_count': %d}, 'B': {'call_count': %d}},"
                + " 'indirect_calls': {'m:1': {'total_calls': 9000, 'targets': {'A': %1$d, 'B': %2$d}}}}");
        assertThat(outcome(new Team(api).history(site.formatted(6_000, 3_000)).propose(site.formatted(3_000, 6_000))))
                .isEqualTo("pass");
    }

    @Test
    void calleesThatRoseAreShownUnderTheOutermostFunctionThatDid() {
        JsonNode check = team.history(calling(1_000, 8_000)).propose(calling(2_000, 16_000));
        assertThat(outcome(check)).isEqualTo("regressed open:outer");
        assertThat(check.at("/findings/0/callees/0/explanations/0/message").asString())
                .isEqualTo("outer calls it more: 8,000 → 16,000 calls.");
    }

    @Test
    void aLoopThatAnEditShiftedIsStillNamedAndHasOneHistory() {
        String loop = Fixtures.json(
                "{'functions': {'f': {'call_count': 10}}, 'loops': {'f:%d': {'entry_count': 10, 'total_iterations': %d}}}");
        JsonNode check = team.history(loop.formatted(12, 1_000)).propose(loop.formatted(15, 1_500));
        assertThat(Api.column(check.at("/findings/0/explanations"), "message"))
                .contains("The loop f:15 runs longer: it averaged 100 trips, and now 150.");
        JsonNode trend =
                api.get("/runs/" + check.get("run").asString() + "/site-trend", "kind", "loop", "location", "f:15");
        assertThat(Api.column(trend.get("points"), "value")).containsExactly("100.0", "150.0");
    }

    @Test
    void anUndeclaredChangeOfRateGetsANote() {
        JsonNode check =
                team.history(program()).propose(program().replace("\"total_samples\":1", "\"total_samples\":10"));
        assertThat(check.get("notes").toString()).contains("tenfold", "sampling_rate");
    }

    @Test
    void shardsAreSummedInAnyOrderReplacedWhenRepeatedAndGetNoVerdictUntilAllAreIn() {
        team.history(Fixtures.calls("f", 3_000));
        BiFunction<String, Integer, Api.Answer> send = (shard, calls) ->
                api.post(team.project, Fixtures.calls("f", calls), "branch", "b", "commit", "x", "shard", shard);
        String run = send.apply("3/3", 1_000).expect(201).json().get("id").asString();
        send.apply("1/3", 1_000).expect(201);
        assertThat(team.outcome(run)).isEqualTo("incomplete");
        assertThat(send.apply("2/3", 2_000).expect(201).json().get("id").asString())
                .isEqualTo(run);
        assertThat(team.outcome(run)).isEqualTo("regressed open:f");
        send.apply("2/3", 2_000).expect(200);
        send.apply("2/3", 1_000).expect(201);
        assertThat(team.outcome(run)).isEqualTo("pass");
        assertThat(api.get("/runs/" + run).get("parts")).hasSize(3);
        assertThat(send.apply("1/2", 1).problem(409)).contains("group");
    }

    @Test
    void tooFewSamplesAreInconclusiveUntilRepeatsArePooled() {
        IntStream.of(30, 27, 33, 29, 31, 26, 34, 30, 28, 32)
                .forEach(hot -> team.commit("main", sampled(hot, 200 - hot)));
        IntFunction<String> repeat = i -> api.upload(team.project, sampled(41, 160 + i), "branch", "b", "commit", "x");
        String first = repeat.apply(0);
        assertThat(team.outcome(first)).isEqualTo("inconclusive");
        assertThat(team.check(first).get("notes").toString()).contains("smallest change that could have been seen");
        assertThat(IntStream.range(1, 4).mapToObj(repeat).toList()).doesNotContain(first);
        assertThat(team.outcome(first)).isEqualTo("regressed open:hot");
        assertThat(team.check(first).get("runs")).hasSize(4);
    }

    @Test
    void aRegressionWithMoreFilesThanItsBaselineSaysThatOneMayBeLeftOver() {
        team.commit("main", program());
        String run = api.postParts(team.project, program(), program())
                .expect(201)
                .json()
                .get("id")
                .asString();

        assertThat(team.check(run).get("notes").toString()).contains("sum of 2 files", "names no ancestors");
    }
}
