package dev.tripcount.review;

import static dev.tripcount.support.Team.outcome;
import static dev.tripcount.support.Team.program;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Checks, trends and sign-offs keep track of a function whose name changes. */
@Tag("storage")
class FollowingFunctionsTest {
    private final Api api = TestServer.shared().api();
    /** Every function is watched, so that rises which leave the whole alone are findings too. */
    private final Team team = new Team(api).rules(Map.of("watch", List.of("*")));

    private static String namesakes(int first, int second) {
        String record = "SF:%s\nFN:1,init\nFNDA:%d,init\nend_of_record\n";
        return record.formatted("a/util.c", first)
                + record.formatted("b/util.c", second)
                + IntStream.range(0, 8)
                        .mapToObj(i -> record.formatted("u" + i + ".c", 90_000))
                        .collect(Collectors.joining());
    }

    private List<Double> trend(String function) {
        return api.get("/projects/" + team.project + "/trend", "function", function)
                .get("points")
                .valueStream()
                .map(point -> point.get("value").asDouble())
                .toList();
    }

    @Test
    void aRenumberedLambdaKeepsItsHistory() {
        String before = program("lambda$m$0", 2_000, "lambda$m$1", 30_000);
        team.history(before, before, before);
        String renumbered = team.commit("main", program("lambda$m$0", 1, "lambda$m$1", 2_000, "lambda$m$2", 30_000));
        assertThat(team.outcome(renumbered)).isEqualTo("pass");
        assertThat(trend("lambda$m$1")).containsExactly(2_000.0, 2_000.0, 2_000.0, 2_000.0);
        assertThat(outcome(team.propose(program("lambda$m$0", 1, "lambda$m$1", 3_000, "lambda$m$2", 30_000))))
                .isEqualTo("regressed open:lambda$m$1");
    }

    @Test
    void namesakesInTwoFoldersAreToldApart() {
        IntStream.range(0, 3).forEach(i -> team.commit("main", namesakes(50_000, 90_000)));
        assertThat(outcome(team.propose(namesakes(50_000, 90_000)))).isEqualTo("pass");
        assertThat(outcome(team.propose(namesakes(90_000, 50_000)))).isEqualTo("regressed open:init");
        assertThat(trend("init@a/util.c")).containsExactly(50_000.0, 50_000.0, 50_000.0);
    }

    @Test
    void aMuteFollowsItsLambdaAndLeavesTheNextBearerOfItsNumber() {
        String run = team.commit("main", program("lambda$m$0", 2_000, "lambda$m$1", 30_000));
        team.mute("run", run, "function", "lambda$m$1");
        team.commit("main", program("lambda$m$0", 1, "lambda$m$1", 2_000, "lambda$m$2", 30_000));
        assertThat(outcome(team.propose(program("lambda$m$0", 1, "lambda$m$1", 3_000, "lambda$m$2", 40_000))))
                .isEqualTo("regressed open:lambda$m$1");
    }

    @Test
    void aPatternFollowsARenumberedLambda() {
        team.history(program("lambda$m$0", 30_000));
        team.mute("pattern", "lambda$m$0");
        assertThat(outcome(team.propose(program("lambda$m$0", 1, "lambda$m$1", 40_000))))
                .isEqualTo("pass");
    }

    @Test
    void aMuteThatIsMadeLaterFollowsIntoCommitsThatWereMeasuredBefore() {
        String first = team.commit("main", program("lambda$m$0", 2_000, "lambda$m$1", 30_000));
        team.commit("main", program("lambda$m$0", 1, "lambda$m$1", 2_000, "lambda$m$2", 30_000));
        String slowed = team.commit("topic", program("lambda$m$0", 1, "lambda$m$1", 3_000, "lambda$m$2", 40_000));
        team.mute("run", first, "function", "lambda$m$1");
        assertThat(team.outcome(slowed)).isEqualTo("regressed open:lambda$m$1");
    }

    @Test
    void anAcceptanceFollowsItsLambdaOntoAMainThatHasRenumberedIt() {
        team.history(program("lambda$m$0", 2_000, "lambda$m$1", 30_000));
        team.accept(team.commit("change", program("lambda$m$0", 2_000, "lambda$m$1", 40_000)));
        team.commit("main", program("lambda$m$0", 1, "lambda$m$1", 2_000, "lambda$m$2", 30_000));
        String rebased = program("lambda$m$0", 1, "lambda$m$1", 2_000, "lambda$m$2", 40_000);
        assertThat(team.outcome(team.commit("change", rebased))).isEqualTo("pass accepted:lambda$m$2");
        assertThat(team.outcome(
                        team.commit("change", program("lambda$m$0", 1, "lambda$m$1", 3_000, "lambda$m$2", 30_000))))
                .isEqualTo("regressed open:lambda$m$1");
        assertThat(team.outcome(team.commit("main", rebased))).isEqualTo("pass accepted:lambda$m$2");
    }

    @Test
    void anAcceptedNewLambdaIsKnownAgainWhenItLands() {
        team.history(program("lambda$m$0", 30_000));
        String added = program("lambda$m$0", 2_000, "lambda$m$1", 30_000);
        team.accept(team.commit("change", added));
        assertThat(team.outcome(team.commit("main", added))).isEqualTo("pass accepted:lambda$m$0");
    }

    @Test
    void anInheritedFindingFollowsItsLambdaUntilItIsMended() {
        team.history(
                program("lambda$m$0", 2_000, "lambda$m$1", 30_000), program("lambda$m$0", 2_000, "lambda$m$1", 40_000));
        String renumbered = program("lambda$m$0", 1, "lambda$m$1", 2_000, "lambda$m$2", 40_000);
        assertThat(team.outcome(team.commit("main", renumbered))).isEqualTo("pass inherited:lambda$m$1");
        assertThat(team.outcome(
                        team.commit("main", program("lambda$m$0", 1, "lambda$m$1", 2_000, "lambda$m$2", 30_000))))
                .isEqualTo("pass");
    }

    @Test
    void signOffsAndInheritedFindingsFollowARenamedFile() {
        team.history(inFile("old.c", 50_000, 70_000, 90_000));
        String slowed = team.commit("main", inFile("old.c", 60_000, 70_000, 90_000));
        team.mute("run", slowed, "function", "scan");
        team.accept(team.commit("change", inFile("old.c", 60_000, 70_000, 99_000)));
        assertThat(team.outcome(team.commit("main", inFile("new.c", 60_000, 80_000, 99_000))))
                .isEqualTo("pass accepted:emit inherited:parse");
    }

    private static String inFile(String file, int parse, int scan, int emit) {
        return "SF:%s\nFN:1,parse\nFN:5,scan\nFN:9,emit\nFNDA:%d,parse\nFNDA:%d,scan\nFNDA:%d,emit\nend_of_record\n"
                        .formatted(file, parse, scan, emit)
                + namesakes(50_000, 90_000);
    }

    @Test
    void aPatternMutesAnotherBuildsSpelling() {
        team.history(program("sweep.llvm.777", 10_000, "sweeper", 10_000));
        team.mute("pattern", "sweep.llvm.777");
        assertThat(outcome(team.propose(program("sweep.llvm.888", 15_000, "sweeper", 15_000))))
                .isEqualTo("regressed open:sweeper");
    }
}
