package dev.tripcount.notify;

import static dev.tripcount.support.Listener.soon;
import static dev.tripcount.support.Team.program;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.run.Runs;
import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Relay;
import dev.tripcount.support.SeaweedFs;
import dev.tripcount.support.Sources;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.ApplicationListener;
import tools.jackson.databind.JsonNode;

/** A status follows the facts, and a verdict that is out of date is never given as current. */
@Tag("slow")
class CurrentStatusTest {
    private static final String GOOD = "events: Ir\nfl=a.c\nfn=f\n2 10000\nfn=g\n5 10000\n";
    private static final String BAD = GOOD.replace("2 10000", "2 90000");

    private static Team reportingTo(FakeForge forge, Api api) {
        Team team = new Team(api);
        api.json("PUT", "/projects/" + team.project, Map.of()).expect(201);
        api.json("PUT", "/projects/" + team.project + "/forge", forge.settings())
                .expect(200);
        return team;
    }

    @Test
    void whileS3FailsARepeatIsPendingAndAnUndoneAcceptanceIsRed() throws IOException {
        try (SeaweedFs s3 = new SeaweedFs();
                Relay network = new Relay(s3.port());
                FakeForge forge = new FakeForge("github");
                TestServer server =
                        new TestServer(Fixtures.folder(), SeaweedFs.settings(network.port(), s3.newBucket()))) {
            Api api = server.api();
            Team team = reportingTo(forge, api).history(GOOD);
            team.send("topic", "repeated", GOOD, "pull_request", 8);
            String accepted = team.send("other", "accepted", BAD, "pull_request", 7);
            Stream.of("c1", "accepted")
                    .forEach(commit -> Sources.send(
                                    api, team.project, commit, Sources.tar("a.c", "f() {\n" + commit + "();\n}\n"))
                            .expect(201));
            String acceptance = team.accept(accepted);
            soon(() -> assertThat(List.of(forge.state("repeated"), forge.state("accepted")))
                    .containsOnly("success"));
            soon(() -> assertThat(forge.comments()).singleElement().asString().contains("Accepted"));

            // S3 fails between the repeat's write and its check, and nothing is left in memory.
            server.context().addApplicationListener(ApplicationListener.forPayload((Object event) -> {
                if (event instanceof Runs.Arrived) {
                    network.cut(true);
                }
            }));
            JsonNode repeat = api.post(team.project, BAD, "commit", "repeated", "ancestors", "c1", "pull_request", 8)
                    .expect(201)
                    .json();
            String check = "/runs/" + repeat.get("id").asString() + "/check";
            assertThat(repeat.get("verdict").asString()).isEqualTo("pending");
            assertThat(api.fetch(check).problem(503)).contains("no verdict yet", "S3");
            assertThat(api.fetch("/projects/" + team.project + "/commits/repeated")
                            .problem(503))
                    .contains("S3");
            assertThat(api.page("/projects/" + team.project + "/commits/repeated")
                            .expect(200)
                            .text())
                    .contains("Checking default");
            soon(() -> assertThat(forge.state("repeated")).isEqualTo("pending"));

            api.delete(acceptance).expect(204);
            soon(() -> assertThat(forge.state("accepted")).isEqualTo("failure"));
            soon(() -> assertThat(forge.comments()).singleElement().asString().contains("regressed"));

            network.cut(false);
            assertThat(api.get(check).get("verdict").asString()).isEqualTo("regressed");
            soon(() -> assertThat(forge.state("repeated")).isEqualTo("failure"));
        }
    }

    @Test
    void aLateRunUpdatesEveryLaterStatusWhateverTheirClocksSay() {
        Api api = TestServer.shared().api();
        try (FakeForge forge = new FakeForge("github")) {
            Team team = reportingTo(forge, api);
            api.upload(team.project, program(), "commit", "base", "committed_at", 100_000);
            List<String> later = IntStream.range(0, 210).mapToObj(i -> "p" + i).toList();
            later.forEach(commit -> api.upload(
                    team.project,
                    program(),
                    "commit",
                    commit,
                    "ancestors",
                    "base",
                    "branch",
                    commit,
                    "committed_at",
                    5));
            // The outbox, since a Git host is sent only a few statuses a second.
            Consumer<String> allAre = verdict -> soon(() -> assertThat(Api.column(
                            api.get("/projects/" + team.project + "/forge/deliveries", "size", 1_000), "title"))
                    .containsAll(later.stream()
                            .map(commit -> "Status of " + commit + ": " + verdict)
                            .toList()));
            allAre.accept("pass");

            api.upload(team.project, program(), "commit", "base", "committed_at", 100_000, "workload", "late");
            allAre.accept("incomplete");
            api.delete("/projects/" + team.project).expect(204);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"github", "gitlab"})
    void aCommitWhoseRunsAreAllDeletedLosesItsStatus(String kind) {
        Api api = TestServer.shared().api();
        try (FakeForge forge = new FakeForge(kind)) {
            Team team = reportingTo(forge, api).history(GOOD);
            String run = team.send("topic", "gone", GOOD, "pull_request", 7);
            soon(() -> assertThat(forge.comments()).singleElement().asString().contains("pass"));

            api.delete("/runs/" + run).expect(204);
            soon(() -> assertThat(forge.state("gone")).isEqualTo("pending"));
            soon(() -> assertThat(forge.comments())
                    .singleElement()
                    .asString()
                    .contains("were deleted")
                    .doesNotContain("pass"));

            team.send("topic", "gone", BAD, "pull_request", 7);
            soon(() -> assertThat(forge.state("gone")).isEqualTo(forge.red()));
        }
    }
}
