package dev.tripcount.operations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.run.Runs;
import dev.tripcount.storage.Sha256;
import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Listener;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

/** Races between writes that share no series. */
@Tag("storage")
class ConcurrentWritesTest {

    private final Api api = TestServer.shared().api();

    private static <T> List<T> atOnce(int threads, IntFunction<T> work) {
        return IntStream.range(0, threads)
                .mapToObj(i -> CompletableFuture.supplyAsync(() -> work.apply(i), task -> new Thread(task).start()))
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .toList();
    }

    @Test
    void manySeriesCreateOneProjectShareOneOriginalAndAreAllAnnounced() {
        String project = Api.fresh();
        String file = Team.program(project, 1);
        assertThat(atOnce(8, i -> api.upload(project, file, "workload", i, "commit", "c1")))
                .doesNotHaveDuplicates();

        try (Listener receiver = new Listener()) {
            api.json("POST", "/projects/" + project + "/webhooks", Map.of("url", receiver.url()))
                    .expect(201);
            atOnce(
                    8,
                    i -> api.upload(
                            project,
                            i == 5 ? Team.program(project, 1, "f1", 20_000) : file,
                            "workload",
                            i,
                            "commit",
                            "c2",
                            "ancestors",
                            "c1"));

            Awaitility.await()
                    .atMost(Duration.ofSeconds(30))
                    .untilAsserted(() -> assertThat(receiver.requests)
                            .last()
                            .satisfies(told -> assertThat(told.body()).contains("regressed")));
            api.delete("/projects/" + project).expect(204);
        }
    }

    @Test
    void aFileThatOtherProjectsDeleteMeanwhileIsNeverLostNorLeftBehind() {
        String file = Team.program(Api.fresh(), 1);
        atOnce(4, thread -> {
            String project = Api.fresh();
            for (int round = 0; round < 10; round++) {
                Api.Answer answer = api.post(project, file, "commit", round);
                while (answer.status() == 503) {
                    answer = api.post(project, file, "commit", round);
                }
                String run = "/runs/" + answer.expect(201).json().get("id").asString();
                assertThat(api.fetch(run + "/original").expect(200).text()).isEqualTo(file);
                api.delete(run).expect(204);
            }
            return project;
        });

        assertThat(TestServer.shared()
                        .bean(JdbcClient.class)
                        .sql("select count(*) from original where sha256 = ?")
                        .param(Sha256.ofBytes(file.getBytes(UTF_8)))
                        .query(Long.class)
                        .single())
                .isZero();
    }

    @Test
    void shardsAreSummedForWhoeverLooksAndStoredOnlyOnceAllAreIn() {
        String project = Api.fresh();
        JsonNode last = null;
        for (int shard : List.of(3, 1, 3)) {
            last = api.post(
                            project,
                            Fixtures.calls("f", last == null ? 1 : 10 * shard),
                            "commit",
                            "c",
                            "shard",
                            shard + "/3")
                    .expect(201)
                    .json();
        }
        String run = last.get("id").asString();
        Supplier<List<String>> ownBlobs = () -> TestServer.shared()
                .bean(JdbcClient.class)
                .sql("select name from run_section where run_id = ? and name not like '%/%'")
                .param(run)
                .query(String.class)
                .list();
        assertThat(last.get("total_weight").asInt()).isEqualTo(40);
        assertThat(ownBlobs.get()).isEmpty();

        TestServer.shared().context().publishEvent(new Runs.Deleted(List.of(run)));
        assertThat(Api.column(api.get("/runs/" + run + "/functions"), "call_count"))
                .containsExactly("40");
        api.page("/runs/" + run + "/function", "function", "f").expect(200);

        api.upload(project, Fixtures.calls("f", 20), "commit", "c", "shard", "2/3");
        assertThat(ownBlobs.get()).contains("functions", "weights");
        assertThat(Api.column(api.get("/runs/" + run + "/functions"), "call_count"))
                .containsExactly("60");
    }
}
