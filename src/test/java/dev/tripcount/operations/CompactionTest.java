package dev.tripcount.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.ForkedServer;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.io.File;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@Tag("slow")
class CompactionTest {

    private final Path data = Fixtures.folder();
    private final File file = data.resolve("tripcount.mv.db").toFile();

    @Test
    void sixHundredTinyRunsComeToTakeLittleRoomWithoutARestart() {
        try (TestServer server = new TestServer(data, "tripcount.compact-after=3s")) {
            Api api = server.api();
            IntStream.rangeClosed(1, 600)
                    .forEach(i -> api.upload("p", Team.program("number", i), "commit", i, "ancestors", i - 1));

            Awaitility.await().atMost(Duration.ofMinutes(1)).until(() -> file.length() <= 600 * 40_000);

            api.upload("p", Team.program("number", 601), "commit", 601);
            JsonNode runs = api.get("/projects/p/runs", "size", 1_000).get("items");
            assertThat(runs).hasSize(601);
            IntStream.of(0, 1, 300, 600).forEach(i -> KeepingDataTest.assertWhole(api, runs.get(i)));
        }
    }

    /** With more live data than is copied in an instant, a copy is compacted while requests go on. */
    @Test
    void aLargeFileIsCompactedBesideRequestsAndAWriteMeanwhileIsKept() {
        try (TestServer server = new TestServer(data, "tripcount.compact-after=0s")) {
            Api api = server.api();
            Random random = new Random(1);
            Supplier<String> large = () -> {
                byte[] noise = new byte[700_000];
                return IntStream.range(0, 30)
                        .mapToObj(i -> {
                            random.nextBytes(noise);
                            return '"' + Base64.getEncoder().encodeToString(noise) + '"';
                        })
                        .collect(Collectors.joining(",", "{\"functions\": {\"f\": {}}, \"noise\": [", "]}"));
            };
            String text = large.get();
            String kept = api.upload("p", text);
            IntStream.range(0, 3).forEach(i -> api.upload("gone", large.get()));
            api.delete("/projects/gone").expect(204);

            File copy = data.resolve("tripcount-copy.mv.db").toFile();
            Awaitility.await()
                    .atMost(Duration.ofMinutes(2))
                    .pollInterval(Duration.ofMillis(1))
                    .until(copy::exists);
            api.upload("p", Team.program("number", 1), "commit", 1);
            Awaitility.await()
                    .atMost(Duration.ofMinutes(2))
                    .until(() -> api.get("/projects/p/runs").get("items").size() == 2 && file.length() < 40_000_000);

            assertThat(api.fetch("/runs/" + kept + "/original").text()).isEqualTo(text);
            KeepingDataTest.assertWhole(
                    api, api.get("/projects/p/runs", "commit", 1).at("/items/0"));
            api.upload("p", Team.program("number", 2), "commit", 2);
        }
    }

    /** Half the kills come while the copy is being written, and half just after it has taken the file's place. */
    @Test
    void noRequestFailsForACompactionAndNoAcknowledgedRunIsLostToAKillInOne() throws Exception {
        Set<String> acknowledged = ConcurrentHashMap.newKeySet();
        AtomicInteger sent = new AtomicInteger();
        File copy = data.resolve("tripcount.mv.db.tempFile").toFile();
        int copiesLeft = 0;
        // On a busy machine a kill can come after the copy is done, so go on until one has not.
        for (int kill = 0; kill < 6 || (copiesLeft == 0 && kill < 14); kill++) {
            try (ForkedServer server = new ForkedServer(data, ForkedServer.QUICK_START, "tripcount.compact-after=0s")) {
                List<CompletableFuture<Void>> clients = Stream.generate(() -> CompletableFuture.runAsync(
                                () -> {
                                    while (sent.get() < 10_000) {
                                        int number = sent.incrementAndGet();
                                        acknowledged.add(server.api()
                                                .upload(
                                                        "p",
                                                        Team.program("number", number),
                                                        "commit",
                                                        number,
                                                        "workload",
                                                        number % 3));
                                    }
                                },
                                task -> new Thread(task).start()))
                        .limit(2)
                        .toList();
                ConditionFactory watch =
                        Awaitility.await().atMost(Duration.ofMinutes(1)).pollInterval(Duration.ofMillis(1));
                watch.until(copy::exists);
                if (kill % 2 == 1) {
                    watch.until(() -> !copy.exists());
                    int enough = acknowledged.size() + kill - 1;
                    watch.until(() -> acknowledged.size() >= enough);
                }
                server.kill();
                copiesLeft += copy.exists() ? 1 : 0;
                clients.forEach(
                        client -> assertThatThrownBy(client::join).hasCauseInstanceOf(UncheckedIOException.class));
            }
        }

        assertThat(copiesLeft).isPositive();
        try (TestServer server = new TestServer(data)) {
            JsonNode runs = server.api().get("/projects/p/runs", "size", 1_000);
            assertThat(Api.column(runs, "id")).containsAll(acknowledged);
            runs.get("items").forEach(run -> KeepingDataTest.assertWhole(server.api(), run));
            assertThat(copy).doesNotExist();
        }
    }
}
