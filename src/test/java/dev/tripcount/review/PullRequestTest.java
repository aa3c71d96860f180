package dev.tripcount.review;

import static dev.tripcount.support.Team.program;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("storage")
class PullRequestTest {
    private static final String SLOWED = program("f1", 20_000);

    private final Api api = TestServer.shared().api();
    private final Team team = new Team(api).history(program());

    private String push(int number, String branch) {
        return team.commit(branch, SLOWED, "pull_request", number);
    }

    @Test
    void itsRunIsNoBaselineAndIsNotPooledWithMainsEvenUnderMainsBranchAndCommit() {
        String commit = team.land();
        String main = team.send("main", commit, program());
        String fork = team.send("main", commit, SLOWED, "pull_request", 9);
        assertThat(team.outcome(fork)).isEqualTo("regressed open:f1");
        assertThat(team.outcome(main)).isEqualTo("pass");
        assertThat(team.propose(program()).get("baseline_runs").toString())
                .contains(main)
                .doesNotContain(fork);
        assertThat(api.fetch("/projects/" + team.project + "/pgo").header("Tripcount-Runs"))
                .contains(main)
                .doesNotContain(fork);
        assertThat(api.get("/projects/" + team.project + "/trend").toString())
                .contains(main)
                .doesNotContain(fork);
        assertThat(api.get("/projects/" + team.project + "/commits/" + commit)
                        .get("verdict")
                        .asString())
                .isEqualTo("pass");
    }

    @Test
    void anAcceptanceFollowsItThroughAPushTheQueueTheSquashAndATag() {
        team.accept(push(7, "patch-1"));
        assertThat(team.outcome(push(7, "patch-1"))).isEqualTo("pass accepted:f1");
        assertThat(team.outcome(push(8, "patch-1"))).isEqualTo("regressed open:f1");
        assertThat(team.outcome(push(7, "gh-readonly-queue/main/pr-7-0a1b"))).isEqualTo("pass accepted:f1");

        String squash = team.land();
        assertThat(team.outcome(team.send("main", squash, SLOWED))).isEqualTo("pass accepted:f1");
        String tagged = team.send("v1.0", squash, SLOWED);
        assertThat(team.outcome(tagged)).isEqualTo("pass accepted:f1");
        assertThat(team.listedVerdicts()).containsEntry(tagged, "pass");
    }

    @Test
    void whatWasAcceptedOnMainCoversATagOfThatCommitButNoForksMain() {
        String commit = team.land();
        team.accept(team.send("main", commit, SLOWED));
        assertThat(team.outcome(team.send("v1.0", commit, SLOWED))).isEqualTo("pass accepted:f1");
        assertThat(team.outcome(api.upload(
                        team.project, SLOWED, "branch", "main", "commit", "x", "ancestors", "c1", "pull_request", 4)))
                .isEqualTo("regressed open:f1");
    }

    @Test
    void theRequestBehindItInTheQueueIsBlamedOnlyForItsOwnRise() {
        team.accept(push(7, "slow"));
        String told = api.upload(
                team.project, SLOWED, "commit", "q8", "ancestors", "q7,c1", "pull_request", 8, "queued_behind", "7");
        String untold = api.upload(
                team.project,
                program("f1", 20_000, "f2", 15_000),
                "commit",
                "q9",
                "ancestors",
                "q8,q7,c1",
                "pull_request",
                9);
        assertThat(team.outcome(told)).isEqualTo("pass accepted:f1");
        assertThat(team.outcome(untold)).isEqualTo("regressed open:f1 open:f2");

        api.upload(team.project, SLOWED, "commit", "q7", "ancestors", "c1", "pull_request", 7);
        assertThat(team.outcome(untold)).isEqualTo("regressed accepted:f1 open:f2");
    }

    @Test
    void onceItHasLandedItExcusesNoOtherRequestThatDescendsFromIt() {
        team.accept(team.send("slow", "merge", SLOWED, "pull_request", 7, "head_commit", "head7"));
        team.history(SLOWED, SLOWED, program(), program());
        String again =
                api.upload(team.project, SLOWED, "commit", "x", "ancestors", "c5,c4,c3,c2,head7,c1", "pull_request", 8);
        assertThat(team.outcome(again)).isEqualTo("regressed open:f1");
    }

    @Test
    void norDoesOneThatWasMendedBeforeItLandedOrThatRoseOnlyAfterAnotherWasStackedOnIt() {
        team.send("slow", "first", program(), "pull_request", 7);
        String stacked = api.upload(team.project, SLOWED, "commit", "x", "ancestors", "first,c1", "pull_request", 8);
        team.accept(api.upload(team.project, SLOWED, "commit", "second", "ancestors", "first,c1", "pull_request", 7));
        assertThat(team.outcome(stacked)).isEqualTo("regressed open:f1");

        api.upload(team.project, program(), "commit", "merge", "ancestors", "c1,mended,second,first");
        String later = api.upload(
                team.project, SLOWED, "commit", "y", "ancestors", "merge,c1,mended,second,first", "pull_request", 9);
        assertThat(team.outcome(later)).isEqualTo("regressed open:f1");
    }

    @Test
    void anAcceptanceOnAMergeCoversItsOlderHeadAfterAFastForward() {
        String head = "c2";
        team.accept(team.send(
                "topic", "merge", SLOWED, "pull_request", 7, "head_commit", head, "committed_at", 2_000_000_009));
        assertThat(team.outcome(team.commit("main", SLOWED, "committed_at", 2_000_000_000)))
                .isEqualTo("pass accepted:f1");
    }

    @Test
    void aHeadNeedsTheCommitThatWasProfiled() {
        assertThat(api.post(team.project, SLOWED, "pull_request", 7, "head_commit", "abc")
                        .problem(400))
                .contains("head_commit needs commit");
    }

    @Test
    void twoRequestsWithOneCommitAreTwoRunsAndEachCanBeRetried() {
        Object[] seventh = {"commit", "x", "branch", "b", "pull_request", 7, "head_commit", "h"};
        String run = api.upload(team.project, SLOWED, seventh);
        api.upload(team.project, SLOWED, "commit", "x", "branch", "b", "pull_request", 8, "head_commit", "h");
        var retry = api.post(team.project, SLOWED, seventh).expect(200).json();
        assertThat(retry.get("id").asString()).isEqualTo(run);
        assertThat(retry.get("pull_request").asInt()).isEqualTo(7);
        assertThat(retry.get("head_commit").asString()).isEqualTo("h");
    }

    @ParameterizedTest
    @CsvSource({
        "pull_request, #7, such as 42",
        "pull_request, 0, such as 42",
        "pull_request, 99999999999, such as 42",
        "head_commit, abc, go with pull_request",
        "queued_behind, 7, go with pull_request"
    })
    void aBadLabelIsRefused(String name, String value, String cause) {
        assertThat(api.post(team.project, SLOWED, name, value).problem(400)).contains(name, cause);
    }
}
