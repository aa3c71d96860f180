package dev.tripcount.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tripcount.storage.blob.BlobStore;
import dev.tripcount.storage.blob.S3Upkeep;
import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.ForkedServer;
import dev.tripcount.support.Postgres;
import dev.tripcount.support.Relay;
import dev.tripcount.support.SeaweedFs;
import dev.tripcount.support.Sources;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

@Tag("slow")
class S3Test {

    private static SeaweedFs s3;

    private final String bucket = s3.newBucket();

    @BeforeAll
    static void start() throws IOException {
        s3 = new SeaweedFs();
    }

    @AfterAll
    static void stop() {
        if (s3 != null) {
            s3.close();
        }
    }

    private static List<String> keysInRows(TestServer server) {
        return BlobStore.TABLES.keySet().stream()
                .flatMap(
                        table -> server
                                .bean(JdbcClient.class)
                                .sql("select object_key from " + table)
                                .query(String.class)
                                .list()
                                .stream())
                .toList();
    }

    private static void sweep(TestServer server) {
        server.bean(S3Upkeep.class).sweep(Instant.now().plus(Duration.ofHours(2)));
    }

    @Test
    void anExistingServersDataMovesOverAndABackupBringsItBack() throws IOException {
        Path data = Fixtures.folder();
        Map<String, String> before;
        try (TestServer server = new TestServer(data)) {
            server.api().form("/samples").expect(302);
            before = KeepingDataTest.contents(server.api());
        }
        Path backup = Fixtures.folder().resolve("backup.zip");
        try (TestServer server = new TestServer(data, SeaweedFs.settings(s3.port(), bucket))) {
            assertThat(KeepingDataTest.contents(server.api()))
                    .as("while it moves")
                    .isEqualTo(before);
            Awaitility.await()
                    .atMost(Duration.ofMinutes(1))
                    .until(() -> keysInRows(server).stream().allMatch(Objects::nonNull));
            sweep(server);
            sweep(server);
            assertThat(s3.keys(bucket)).hasSizeGreaterThan(100).containsExactlyInAnyOrderElementsOf(keysInRows(server));
            BlobStore.TABLES
                    .keySet()
                    .forEach(table -> assertThat(server.bean(JdbcClient.class)
                                    .sql("select max(length(data)) from " + table)
                                    .query(Long.class)
                                    .single())
                            .isZero());
            assertThat(KeepingDataTest.contents(server.api())).isEqualTo(before);
            Files.write(backup, server.api().fetch("/backup").expect(200).body());
        }
        assertThatThrownBy(() -> new TestServer(data).close()).hasStackTraceContaining("keeps its blobs in S3");

        try (TestServer restored = new TestServer(Fixtures.folder(), "tripcount.restore=" + backup)) {
            assertThat(KeepingDataTest.contents(restored.api())).isEqualTo(before);
            assertThat(restored.api()
                            .page("/projects/sample-source/commits/b93d4f6")
                            .text())
                    .contains("strlen(markup)");
        }
    }

    @Test
    void anOutageIsA503AndADeletedRunsObjectsAreSwept() throws IOException {
        try (Relay network = new Relay(s3.port());
                TestServer server = new TestServer(
                        Fixtures.folder(), SeaweedFs.settings(network.port(), bucket, Postgres.freshSchema()))) {
            Api api = server.api();
            String run = api.upload("p", Sources.profileOf("a.c"), "commit", "c");
            Sources.send(api, "p", "c", Sources.tar("a.c", "one\ntwo\n")).expect(201);
            // Its download knows its name and length before it asks S3.
            String named = api.postParts("q", Sources.profileOf("b.c"))
                    .expect(201)
                    .json()
                    .get("id")
                    .asString();

            network.cut(true);
            assertThat(List.of(
                            api.post("p", Team.program()),
                            api.fetch("/runs/" + run + "/original"),
                            api.fetch("/runs/" + named + "/original"),
                            Sources.send(api, "p", "d", Sources.tar("b.c", "b"))))
                    .allSatisfy(answer -> {
                        assertThat(answer.problem(503)).contains("S3");
                        assertThat(answer.header("Retry-After")).isEqualTo("5");
                        assertThat(answer.headers().allValues("Content-Disposition"))
                                .noneMatch(value -> value.startsWith("attachment"));
                    });
            network.cut(false);
            assertThat(api.get("/projects/p/runs").get("total").asInt()).isEqualTo(1);
            assertThat(api.fetch("/runs/" + run + "/original").text()).isEqualTo(Sources.profileOf("a.c"));
            assertThat(Api.column(api.get("/runs/" + run + "/lines", "path", "a.c"), "text"))
                    .containsExactly("one", "two");

            api.delete("/projects/p").expect(204);
            api.delete("/projects/q").expect(204);
            sweep(server);
            assertThat(s3.keys(bucket)).as("a backup may still be reading them").isNotEmpty();
            sweep(server);
            assertThat(s3.keys(bucket)).isEmpty();
        }
    }

    @Test
    void aKillBetweenObjectAndRowLeavesNoRunAndOnlyItsOwnDatabaseSweepsTheObjects() throws Exception {
        String database = Postgres.freshSchema();
        String[] settings = SeaweedFs.settings(s3.port(), bucket, database);
        String kept;
        int keptObjects;
        try (ForkedServer server = new ForkedServer(Fixtures.folder(), ForkedServer.QUICK_START, settings);
                Connection blocker = Postgres.connect(database)) {
            kept = server.api().upload("p", Team.program(), "commit", "kept");
            keptObjects = s3.keys(bucket).size();
            Postgres.lockTable(blocker, "run_section");
            CompletableFuture<Api.Answer> upload = CompletableFuture.supplyAsync(
                    () -> server.api().post("p", Team.program("f1", 1), "commit", "lost"));
            Postgres.awaitWaiter(blocker, "run_section");
            server.kill();
            assertThatThrownBy(upload::join).hasCauseInstanceOf(UncheckedIOException.class);
        }
        try (TestServer stranger = new TestServer(Fixtures.folder(), SeaweedFs.settings(s3.port(), bucket))) {
            sweep(stranger);
            sweep(stranger);
        }
        try (TestServer server = new TestServer(Fixtures.folder(), settings)) {
            server.bean(S3Upkeep.class).sweep(Instant.now());
            server.bean(S3Upkeep.class).sweep(Instant.now());
            assertThat(s3.keys(bucket))
                    .as("young objects may yet get their rows")
                    .hasSize(2 * keptObjects);
            sweep(server);
            sweep(server);

            assertThat(s3.keys(bucket)).hasSize(keptObjects);
            assertThat(Api.column(server.api().get("/projects/p/runs"), "id")).containsExactly(kept);
            assertThat(server.api().fetch("/runs/" + kept + "/original").text()).isEqualTo(Team.program());
            assertThat(server.api().get("/runs/" + kept + "/functions").get("items"))
                    .hasSize(8);
        }
    }
}
