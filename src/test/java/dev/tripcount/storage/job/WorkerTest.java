package dev.tripcount.storage.job;

import static dev.tripcount.support.Team.program;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.review.measurement.DueChecks;
import dev.tripcount.review.measurement.MeasureJob;
import dev.tripcount.run.RunIndex;
import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Listener;
import dev.tripcount.support.Postgres;
import dev.tripcount.support.TestServer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.ApplicationListener;
import org.springframework.jdbc.core.simple.JdbcClient;

@Tag("slow")
class WorkerTest {
    /** Each save follows a mark, so more saves than uploads would be a commit that was measured twice for one reason. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void manyUploadsAndReadersOfOneCommitShareItsMeasurements(boolean replicas) {
        String[] database = replicas ? new String[] {Postgres.freshSchema()} : new String[0];
        try (TestServer first = new TestServer(Fixtures.folder(), database);
                TestServer second = replicas ? new TestServer(Fixtures.folder(), database) : null) {
            List<TestServer> servers = replicas ? List.of(first, second) : List.of(first);
            first.api().upload("p", program(), "commit", "base");
            AtomicInteger saves = new AtomicInteger();
            servers.forEach(server -> server.context()
                    .addApplicationListener(ApplicationListener.forPayload(
                            (Object event) -> saves.addAndGet(event instanceof MeasureJob.Saved ? 1 : 0))));

            List<String> verdicts = IntStream.range(0, 8)
                    .mapToObj(i -> CompletableFuture.supplyAsync(
                            () -> {
                                Api api = servers.get(i % servers.size()).api();
                                String run = api.upload(
                                        "p",
                                        program("f1", 20_000, "f2", 10_000 + i),
                                        "commit",
                                        "head",
                                        "ancestors",
                                        "base",
                                        "branch",
                                        "topic");
                                return api.get("/runs/" + run + "/check")
                                        .get("verdict")
                                        .asString();
                            },
                            task -> new Thread(task).start()))
                    .toList()
                    .stream()
                    .map(CompletableFuture::join)
                    .toList();

            assertThat(verdicts).containsOnly("regressed");
            assertThat(saves).hasValueBetween(1, 8);
            String run = first.api()
                    .get("/projects/p/runs", "commit", "head")
                    .at("/items/0/id")
                    .asString();
            assertThat(first.api().get("/runs/" + run + "/check").get("runs")).hasSize(8);
        }
    }

    @Test
    void aJobThatADeadReplicaHeldIsTakenOver() {
        try (TestServer server = new TestServer(Fixtures.folder(), Postgres.freshSchema())) {
            String run = server.api().upload("p", program(), "commit", "c");
            String series = server.api().get("/runs/" + run).get("series").asString();
            server.bean(JdbcClient.class)
                    .sql(
                            "insert into job (id, project, kind, subject, detail, due_at, failures, holder, held_until) values ('j', 'p', 'measure', ?, '', now(), 0, 'dead', now() + interval '1 hour')")
                    .param(series + "/c")
                    .update();
            server.bean(DueChecks.class)
                    .await(server.bean(RunIndex.class).withIds(List.of(run)), Duration.ofSeconds(1));
            assertThat(server.api().get("/runs/" + run).get("verdict").asString())
                    .isEqualTo("pending");
            assertThat(server.api().fetch("/projects/p/badge.svg").expect(200).text())
                    .contains("pending");

            server.bean(JdbcClient.class)
                    .sql("update job set held_until = now()")
                    .update();
            Listener.soon(() -> assertThat(
                            server.api().get("/runs/" + run).get("verdict").asString())
                    .isEqualTo("no_baseline"));
        }
    }
}
