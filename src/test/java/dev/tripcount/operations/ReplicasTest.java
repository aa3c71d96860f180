package dev.tripcount.operations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Postgres;
import dev.tripcount.support.Relay;
import dev.tripcount.support.TestServer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Two servers on one PostgreSQL. */
@Tag("slow")
class ReplicasTest {
    private static final String PASSWORD = "correct horse";

    private static List<Api.Answer> atOnce(List<Api> servers, BiFunction<Api, Integer, Api.Answer> request) {
        return IntStream.range(0, 6)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        () -> request.apply(servers.get(i % 2), i), task -> new Thread(task).start()))
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .toList();
    }

    @Test
    void theyActAsOneAndOutliveALostDatabase() throws Exception {
        String database = Postgres.freshSchema();
        int port = Postgres.port(database);
        String signIn = "tripcount.admin-password=" + PASSWORD;
        try (Relay network = new Relay(port);
                TestServer first = new TestServer(Fixtures.folder(), database, signIn);
                TestServer second =
                        new TestServer(Fixtures.folder(), database.replace(":" + port, ":" + network.port()), signIn)) {
            List<Api> both =
                    List.of(first.api().basic("admin", PASSWORD), second.api().basic("admin", PASSWORD));
            assertThat(atOnce(both, (api, i) -> api.post("same", Fixtures.calls("f", 1), "commit", "b")))
                    .extracting(Api.Answer::status)
                    .containsExactlyInAnyOrder(201, 200, 200, 200, 200, 200);
            assertThat(atOnce(both, (api, i) -> api.post("raced", Fixtures.calls("f", i))))
                    .extracting(Api.Answer::status)
                    .containsOnly(201);
            assertThat(Api.column(both.get(0).get("/projects"), "name")).containsExactly("raced", "same");

            List<String> ids = atOnce(
                            both,
                            (api, i) ->
                                    api.post("same", Fixtures.calls("f", 100), "commit", "c", "shard", i + 1 + "/6"))
                    .stream()
                    .map(answer -> answer.expect(201).json().get("id").asString())
                    .distinct()
                    .toList();
            String run = "/runs/" + ids.get(0);
            assertThat(ids).hasSize(1);
            both.forEach(api -> assertThat(Api.column(api.get(run + "/functions"), "call_count"))
                    .containsExactly("600"));
            assertThat(both.get(1).get(run + "/check").get("verdict").asString())
                    .isEqualTo("regressed");
            both.get(0).delete(run).expect(204);
            both.get(1).fetch(run + "/functions").problem(404);

            JsonNode token = both.get(0)
                    .json("POST", "/projects/same/tokens", Map.of("name", "ci", "scope", "upload"))
                    .json();
            Api bearer = second.api()
                    .with("Authorization", "Bearer " + token.get("token").asString());
            Api session = new Api(
                    second.api().url(), first.api().signedIn("admin", PASSWORD).headers());
            network.cut(true);
            Stream.of(bearer, both.get(1))
                    .forEach(api ->
                            assertThat(api.post("same", "{}").problem(503)).contains("database"));
            network.cut(false);
            Awaitility.await()
                    .atMost(Duration.ofSeconds(30))
                    .until(() -> bearer.post("same", "{}").status() == 201);
            session.get("/users");
            both.get(0)
                    .delete("/projects/same/tokens/" + token.get("id").asString())
                    .expect(204);
            bearer.fetch("/projects/same").problem(401);
        }
    }
}
