package dev.tripcount.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tripcount.storage.Sha256;
import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.ForkedServer;
import dev.tripcount.support.Listener;
import dev.tripcount.support.Postgres;
import dev.tripcount.support.Programs;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

@Tag("slow")
class KeepingDataTest {
    private static final Path RELEASES = Path.of("src/test/resources/releases");

    /** If H2 reused space, it would then do so at once, and lose runs to most series of kills rather than to a few. */
    private static final String HASTY_H2 = "spring.datasource.hikari.connection-init-sql=set retention_time 500";

    /** Everything that a user could ask about each run, without this server's address. */
    static Map<String, String> contents(Api api) {
        Map<String, String> contents = new TreeMap<>();
        for (String project : Api.column(api.get("/projects"), "name")) {
            Stream<String> runs = Api.column(api.get("/projects/" + project + "/runs"), "id").stream()
                    .flatMap(run -> Stream.of("", "/export", "/original?part=0", "/check", "/paths", "/files")
                            .map(route -> "/runs/" + run + route));
            Stream.concat(
                            runs,
                            Stream.of("", "/trend", "/acceptances", "/tokens", "/webhooks", "/retirements")
                                    .map(route -> "/projects/" + project + route))
                    .forEach(route -> contents.put(
                            route, Sha256.of(api.fetch(route).expect(200).text().replace(api.url(), ""))));
        }
        return contents;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLiveBackupRestoresWholeAlsoFromH2IntoPostgresql(boolean postgres) throws IOException {
        String[] target = postgres ? new String[] {Postgres.freshSchema(), ""} : new String[] {""};
        Path archive = Fixtures.folder().resolve("backup.zip");
        Map<String, String> before;
        try (TestServer old = new TestServer(Fixtures.folder());
                Listener receiver = new Listener()) {
            old.api().form("/samples").expect(302);
            String regressed = old.api()
                    .get("/projects/sample-history/runs", "verdict", "regressed")
                    .at("/items/0/id")
                    .asString();
            old.api()
                    .json("POST", "/runs/" + regressed + "/acceptances", Map.of("reason", "größe"))
                    .expect(201);
            String missing = old.api()
                    .get("/projects/sample-review/commits/93cc618")
                    .at("/missing/0/series")
                    .asString();
            old.api()
                    .json("PUT", "/projects/sample-review/retirements/" + missing, Map.of())
                    .expect(204);
            old.api()
                    .json("POST", "/projects/sample-review/webhooks", Map.of("url", receiver.url()))
                    .expect(201);
            before = contents(old.api());
            Files.write(archive, old.api().fetch("/backup").expect(200).body());
            assertThat(old.bean(JdbcClient.class)
                            .sql(
                                    "select lower(table_name) from information_schema.tables where table_schema = 'PUBLIC'")
                            .query(String.class)
                            .list())
                    .filteredOn(table -> !table.matches("flyway.*|spring_session.*|sign_in_renewal|object_prefix"))
                    .containsExactlyInAnyOrderElementsOf(Archive.TABLES);
        }
        Path data = Fixtures.folder();
        target[target.length - 1] = "tripcount.restore=" + archive;
        try (TestServer restored = new TestServer(data, target)) {
            assertThat(contents(restored.api())).hasSizeGreaterThan(50).isEqualTo(before);
            assertThat(restored.api()
                            .page("/projects/sample-source/commits/b93d4f6")
                            .text())
                    .contains("strlen(markup)");
            assertThat(restored.api().fetch("/backup").expect(200).body().length)
                    .isGreaterThan((int) Files.size(archive) * 9 / 10);
        }
        assertThatThrownBy(() -> new TestServer(data, target).close()).hasStackTraceContaining("not empty");
    }

    @Test
    void everyAcknowledgedRunSurvivesTwentyKillsWholeAndNoPartialOneAppears() throws Exception {
        Path data = Fixtures.folder();
        Set<String> acknowledged = ConcurrentHashMap.newKeySet();
        AtomicInteger sent = new AtomicInteger();
        Random random = new Random(1);
        for (int kill = 0; kill < 20; kill++) {
            try (ForkedServer server = new ForkedServer(data, ForkedServer.QUICK_START, HASTY_H2)) {
                int enough = acknowledged.size() + 2;
                List<CompletableFuture<Void>> clients = Stream.generate(() -> CompletableFuture.runAsync(
                                () -> {
                                    for (int i = 0; i < 1_000; i++) {
                                        int number = sent.incrementAndGet();
                                        acknowledged.add(server.api()
                                                .upload("p", Team.program("number", number), "commit", number));
                                    }
                                },
                                task -> new Thread(task).start()))
                        .limit(3)
                        .toList();
                Awaitility.await()
                        .atMost(Duration.ofMinutes(1))
                        .pollInterval(Duration.ofMillis(5))
                        .until(() -> acknowledged.size() >= enough);
                Thread.sleep(random.nextInt(200));
                server.kill();
                clients.forEach(
                        client -> assertThatThrownBy(client::join).hasCauseInstanceOf(UncheckedIOException.class));
            }
        }
        try (TestServer server = new TestServer(data)) {
            JsonNode runs = server.api().get("/projects/p/runs", "size", 1_000);
            assertThat(Api.column(runs, "id")).containsAll(acknowledged);
            runs.get("items").forEach(run -> assertWhole(server.api(), run));
            assertThat(data.resolve("uploads")).isEmptyDirectory();
        }
    }

    static void assertWhole(Api api, JsonNode run) {
        String route = "/runs/" + run.get("id").asString();
        assertThat(api.fetch(route + "/original").text())
                .isEqualTo(Team.program("number", run.get("commit").asInt()));
        assertThat(Api.column(api.get(route + "/functions", "q", "number"), "call_count"))
                .containsExactly(run.get("commit").asString());
        api.get(route + "/check");
    }

    /** A limit on the size of the server's files makes writes fail as a full disk does, and needs no privilege. */
    @Test
    void aFullDiskGives503AndTheServerRecoversWithoutARestart() throws Exception {
        String prlimit = Programs.need("prlimit");
        Path data = Fixtures.folder();
        try (ForkedServer server = new ForkedServer(data, ForkedServer.QUICK_START)) {
            Api api = server.api();
            api.upload("p", Team.program("number", 1), "commit", 1);
            Programs.run(data, prlimit, "--pid=" + server.pid(), "--fsize=8192:")
                    .succeeded();
            assertThat(api.post("p", "{}" + " ".repeat(20_000)).problem(503)).contains("disk");
            assertThat(api.post("p", Team.program("number", 2), "commit", 2)
                            .expect(503)
                            .header("Retry-After"))
                    .isNotNull();
            Programs.run(data, prlimit, "--pid=" + server.pid(), "--fsize=unlimited:")
                    .succeeded();
            Awaitility.await()
                    .atMost(Duration.ofSeconds(60))
                    .until(() -> api.post("p", Team.program("number", 2), "commit", 2)
                                    .status()
                            < 300);
            assertThat(api.get("/projects/p/runs").get("items")).hasSize(2).allSatisfy(run -> assertWhole(api, run));
        }
    }

    @Test
    void retentionSparesPinsAndBaselinesAndTheFileSurvivesBulkDeletionAndCompaction() throws IOException {
        Path data = Fixtures.folder();
        try (TestServer server = new TestServer(data)) {
            Api api = server.api();
            api.upload("untouched", "{}", "branch", "old");
            api.json("PUT", "/projects/p", Map.of("retention_days", 7, "regression", Map.of("history_runs", 2)))
                    .expect(201);
            List<String> runs = IntStream.rangeClosed(1, 130)
                    .mapToObj(i -> api.upload("p", Team.program("number", i), "commit", i))
                    .toList();
            api.json("PUT", "/runs/" + runs.get(4) + "/pin", Map.of()).expect(204);
            server.bean(Retention.class).sweep(Instant.now().plus(Duration.ofDays(6)));
            assertThat(api.get("/projects/p/runs").get("total").asInt()).isEqualTo(130);
            server.bean(Retention.class).sweep(Instant.now().plus(Duration.ofDays(8)));
            assertThat(api.get("/projects/p/deletions").at("/items/0/who").asString())
                    .isEqualTo("retention");
        }
        long before = Files.size(data.resolve("tripcount.mv.db"));
        try (TestServer server = new TestServer(data, "tripcount.compact=true")) {
            assertThat(Files.size(data.resolve("tripcount.mv.db"))).isLessThan(before);
            JsonNode left = server.api().get("/projects/p/runs");
            assertThat(Api.column(left, "commit")).containsExactly("130", "129", "5");
            left.get("items").forEach(run -> assertWhole(server.api(), run));
            assertThat(server.api().get("/projects/untouched/runs").get("items"))
                    .hasSize(1);
        }
    }

    private static void assertHasLinesAndMetricsAsIfNew(Api api, String project) {
        String old = "/runs/"
                + api.get("/projects/" + project + "/runs").at("/items/0/id").asString();
        String fresh =
                "/runs/" + api.upload(Api.fresh(), api.fetch(old + "/original").body());
        assertThat(api.get(old).get("metrics"))
                .isNotEmpty()
                .isEqualTo(api.get(fresh).get("metrics"));
        for (String metric : Api.column(api.get(old).get("metrics"), "name")) {
            Object[] query = {
                "metric",
                metric,
                "path",
                api.get(old + "/files").at("/items/0/file").asString()
            };
            assertThat(api.get(old + "/lines", query).get("items"))
                    .isNotEmpty()
                    .isEqualTo(api.get(fresh + "/lines", query).get("items"));
        }
    }

    /** The first release's H2 file with its samples and users. {@link ReleasedChecksTest} has every release's checks. */
    @Test
    void theSamplesAndUsersOfTheFirstReleaseOpenWhole() throws IOException {
        assertThat(List.of(RELEASES.resolve("0.1.0").toFile())).isNotEmpty().allSatisfy(release -> {
            Path data = Fixtures.folder();
            try (InputStream file =
                    new GZIPInputStream(Files.newInputStream(release.toPath().resolve("tripcount.mv.db.gz")))) {
                Files.copy(file, data.resolve("tripcount.mv.db"));
            }
            JsonNode expected = Api.JSON.readTree(release.toPath().resolve("answers.json"));
            try (TestServer server = new TestServer(data, "tripcount.admin-password=any password")) {
                Api user = server.api()
                        .basic(
                                expected.get("user").asString(),
                                expected.get("password").asString());
                Api bearer = server.api()
                        .with("Authorization", "Bearer " + expected.get("token").asString());
                Stream.of(user, bearer).forEach(caller -> caller.get("/projects/sample-history"));
                Api admin = server.api().basic("admin", "any password");
                expected.get("answers")
                        .forEachEntry((route, fields) -> fields.forEachEntry(
                                (pointer, value) -> assertThat(admin.get(route).at(pointer))
                                        .as(route + pointer)
                                        .isEqualTo(value)));
                assertThat(contents(admin)).hasSizeGreaterThan(50);
                assertHasLinesAndMetricsAsIfNew(admin, "sample-c");
                assertHasLinesAndMetricsAsIfNew(admin, "sample-go");
            }
        });
    }
}
