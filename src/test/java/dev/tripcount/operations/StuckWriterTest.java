package dev.tripcount.operations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.ForkedServer;
import dev.tripcount.support.Listener;
import dev.tripcount.support.Postgres;
import dev.tripcount.support.Programs;
import dev.tripcount.support.Relay;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.sql.Connection;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A write that never ends holds up only its own series, and only for a while. */
@Tag("slow")
class StuckWriterTest {

    /** How long a stuck write keeps its locks, which must outlast the requests that are made meanwhile. */
    private static final String TIMEOUT = "tripcount.database.timeout=15s";

    private static final String IMPATIENT = "tripcount.database.lock-timeout=1s";

    private final String database = Postgres.freshSchema();

    private static CompletableFuture<Api.Answer> inBackground(Supplier<Api.Answer> request) {
        return CompletableFuture.supplyAsync(request, task -> new Thread(task).start());
    }

    /** The series is still refused after the others have been stored, so they cannot have waited for it. */
    private static void assertOnlyItsSeriesWaits(Api api) {
        assertThat(api.post("p", Team.program(), "commit", "a").problem(503)).contains("same series");
        api.upload("p", Team.program(), "commit", "b", "workload", "other");
        api.upload("q", Team.program(), "commit", "b");
        api.json("POST", "/projects/p/mutes", Map.of("pattern", "x*", "reason", "noisy"))
                .expect(201);
        api.page("/projects/p").expect(200);
        assertThat(api.post("p", Team.program(), "commit", "a").expect(503).header("Retry-After"))
                .isEqualTo("5");

        Awaitility.await()
                .atMost(Duration.ofSeconds(60))
                .until(() -> api.post("p", Team.program(), "commit", "a").status() == 201);
    }

    @Test
    void aReplicaThatIsFrozenInAnUploadAndInANotification() throws Exception {
        try (ForkedServer frozen = new ForkedServer(
                        Fixtures.folder(), ForkedServer.QUICK_START, database, TIMEOUT, Listener.ALLOWED);
                TestServer other = new TestServer(Fixtures.folder(), database, TIMEOUT, IMPATIENT);
                Listener receiver = new Listener();
                Connection blocker = Postgres.connect(database)) {
            other.api()
                    .json("POST", "/projects/p/webhooks", Map.of("url", receiver.url()))
                    .expect(201);
            other.api().upload("p", Team.program(), "commit", "first");
            other.api().page("/projects/p").expect(200);
            Postgres.lockTable(blocker, "function_weight");
            Postgres.lockTable(blocker, "webhook");
            CompletableFuture<Api.Answer> upload =
                    inBackground(() -> frozen.api().post("p", Team.program(), "commit", "b"));
            Postgres.awaitWaiter(blocker, "function_weight");
            CompletableFuture<Api.Answer> notification = inBackground(
                    () -> frozen.api().json("POST", "/projects/p/webhooks", Map.of("url", receiver.url())));
            Postgres.awaitWaiter(blocker, "webhook");
            Programs.signal("STOP", frozen.pid());
            try {
                blocker.commit();
                assertOnlyItsSeriesWaits(other.api());
            } finally {
                Programs.signal("CONT", frozen.pid());
            }

            upload.join().problem(503);
            notification.join().problem(503);
            frozen.api().upload("p", Team.program(), "commit", "b");
            assertThat(Api.column(other.api().get("/projects/p/runs"), "commit"))
                    .containsExactlyInAnyOrder("first", "a", "b", "b");
        }
    }

    @Test
    void aConnectionThatFallsSilentInTheMiddleOfAStatement() throws Exception {
        int port = Postgres.port(database);
        byte[] noise = new byte[1 << 20];
        new Random(1).nextBytes(noise);
        String large = "{\"functions\": {\"f\": {}}, \"noise\": \""
                + Base64.getEncoder().encodeToString(noise) + "\"}";
        try (Relay network = new Relay(port);
                TestServer server = new TestServer(
                        Fixtures.folder(), database.replace(":" + port, ":" + network.port()), TIMEOUT, IMPATIENT)) {
            Api api = server.api();
            api.upload("p", Team.program(), "commit", "first");
            api.page("/projects/p").expect(200);
            network.silenceNextLargeMessage();
            CompletableFuture<Api.Answer> upload = inBackground(() -> api.post("p", large, "commit", "silent"));
            Awaitility.await().atMost(Duration.ofMinutes(1)).until(network::hasSilenced);

            assertOnlyItsSeriesWaits(api);

            upload.join().problem(503);
            api.upload("p", large, "commit", "silent");
        }
    }
}
