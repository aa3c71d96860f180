package dev.tripcount.cli;

import static dev.tripcount.cli.Checkout.PROFILED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.TestServer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class ReplayTest {

    private final Checkout checkout = new Checkout();
    private final Api api = TestServer.shared().api();
    private final String project = Api.fresh();
    private final List<String> replay = List.of("replay", "--url", api.url(), "--project", project, "-n", "5");

    @Test
    void aStoppedReplayGoesOnAndSaysWhatTheGateWouldHaveSaid() {
        checkout.git("checkout", "-q", "-b", "master");
        checkout.commit("too old", "a 1\n");
        checkout.commit("first", "a 100\n");
        checkout.commit("does not build", "broken\n");
        checkout.commit("mended", "a 100\n");
        checkout.commit("harmless", "hang 100\n");
        String slow = checkout.commit("slow \033[2J", "a 200\n");
        checkout.write("work.c", "uncommitted 900\n");
        Map<Path, String> before = checkout.state();

        checkout.interrupt(replay, PROFILED);
        Checkout.Output output = checkout.run(replay, PROFILED);

        assertThat(output.exit()).as(output.err()).isZero();
        assertThat(output.out())
                .containsSubsequence(
                        "would have failed 1 of 3 commits",
                        "no noise",
                        "regressed " + slow.substring(0, 8) + " slow",
                        "skipped",
                        "does not build")
                .doesNotContain("\033");
        assertThat(checkout.runs())
                .as("only the interrupted commit is run twice")
                .isEqualTo(6);
        assertThat(api.get("/projects/" + project + "/runs").get("items")).hasSize(4);
        assertThat(api.get("/projects/" + project + "/commits/master")
                        .at("/findings/0/lines/0/path")
                        .asString())
                .isEqualTo("work.c");
        assertThat(checkout.state()).isEqualTo(before);
        assertThat(Api.JSON
                        .readTree(checkout.run(replay, "--json", PROFILED).out())
                        .get("red")
                        .asInt())
                .isEqualTo(1);
    }

    @Test
    void badInputGetsOneSentence() {
        checkout.commit("does not build", "broken\n");
        CompareTest.assertRefused(checkout.run(replay, PROFILED), "No commit could be profiled");
        CompareTest.assertRefused(checkout.run(replay, "--branch", "other", PROFILED), "no branch or commit \"other\"");

        checkout.commit("mended", "a 1\n");
        CompareTest.assertRefused(
                checkout.run("replay", "--url", api.url() + "/elsewhere", "--project", project, PROFILED),
                "the server answered 404");
    }
}
