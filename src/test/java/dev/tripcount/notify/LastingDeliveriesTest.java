package dev.tripcount.notify;

import static dev.tripcount.support.Listener.soon;
import static dev.tripcount.support.Team.program;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.ForkedServer;
import dev.tripcount.support.Listener;
import dev.tripcount.support.Listener.Reply;
import dev.tripcount.support.Postgres;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Messages outlive a kill, and replicas share them out. */
@Tag("slow")
class LastingDeliveriesTest {
    @Test
    void aKillLosesNeitherAMessageUnderWayNorAVerdictThatWasNotYetTold() throws Exception {
        Path data = Fixtures.folder();
        CompletableFuture<Reply> killed = new CompletableFuture<>();
        try (FakeForge forge = new FakeForge("github")) {
            forge.listener.answer = request -> {
                Reply reply = forge.answer(request);
                return request.method().equals("POST") && request.path().endsWith("/comments") ? killed.join() : reply;
            };
            try (ForkedServer server = new ForkedServer(data, ForkedServer.QUICK_START, Listener.ALLOWED)) {
                Team team = new Team(server.api()).history(program());
                server.api()
                        .json("PUT", "/projects/" + team.project + "/forge", forge.settings())
                        .expect(200);
                String run = team.send("topic", "one", program("f1", 20_000), "pull_request", 7);
                soon(() -> assertThat(forge.comments()).hasSize(1));
                team.accept(run);
                server.kill();
            }
            killed.complete(Reply.of(502));
            assertThat(forge.state("one")).isNotEqualTo("success");

            try (TestServer restarted = new TestServer(data, "tripcount.public-url=https://profiles.example.com/tc/")) {
                soon(() -> assertThat(forge.state("one")).isEqualTo("success"));
                soon(() -> assertThat(forge.comments())
                        .singleElement()
                        .asString()
                        .contains("Accepted", "(https://profiles.example.com/tc/projects/")
                        .doesNotContain(restarted.api().url()));
            }
        }
    }

    @Test
    void twoReplicasSendEachMessageOnce() {
        String database = Postgres.freshSchema();
        try (Listener receiver = new Listener();
                TestServer first = new TestServer(Fixtures.folder(), database);
                TestServer second = new TestServer(Fixtures.folder(), database)) {
            List<Api> both = List.of(first.api(), second.api());
            String hook = both.get(0)
                    .json("POST", "/projects/shop/webhooks", Map.of("url", receiver.url()))
                    .json()
                    .get("id")
                    .asString();
            IntStream.range(0, 12).forEach(i -> both.get(i % 2).upload("shop", program(), "commit", "c" + i));
            soon(() -> assertThat(
                            Api.column(both.get(1).get("/projects/shop/webhooks/" + hook + "/deliveries"), "state"))
                    .hasSize(12)
                    .containsOnly("delivered"));
            assertThat(receiver.requests)
                    .extracting(request -> request.json().at("/data/commit").asString())
                    .hasSize(12)
                    .doesNotHaveDuplicates();
        }
    }
}
