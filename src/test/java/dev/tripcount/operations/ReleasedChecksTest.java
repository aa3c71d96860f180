package dev.tripcount.operations;

import static dev.tripcount.support.Team.program;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Postgres;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

/**
 * A data folder and a backup that each release wrote, with all that it answered of their runs, checks and sign-offs.
 * Add them for each release; never change one.
 */
class ReleasedChecksTest {
    private static final Path RELEASES = Path.of("src/test/resources/releases");

    @ParameterizedTest
    @ValueSource(strings = {"0.1.0", "0.2.0"})
    void theDataFolderOpensWhole(String release) throws IOException {
        Path data = Fixtures.folder();
        try (InputStream file = unpacked(release, "tripcount.mv.db.gz")) {
            Files.copy(file, data.resolve("tripcount.mv.db"));
        }
        try (TestServer server = new TestServer(data)) {
            assertWhole(release, server.api());
        }
    }

    @ParameterizedTest
    @CsvSource({"0.1.0, false", "0.1.0, true", "0.2.0, false", "0.2.0, true"})
    @Tag("slow")
    void theBackupRestoresWhole(String release, boolean postgres) throws IOException {
        String restore = "tripcount.restore=" + RELEASES.resolve(release + "/checks/backup.zip");
        try (TestServer server = postgres
                ? new TestServer(Fixtures.folder(), Postgres.freshSchema(), restore)
                : new TestServer(Fixtures.folder(), restore)) {
            assertWhole(release, server.api());
        }
    }

    /** Their lines, tests, labels and other metrics were only in the originals, of whole runs, shards and merges. */
    @ParameterizedTest
    @CsvSource({"0.1.0, false", "0.1.0, true", "0.2.0, false", "0.2.0, true"})
    @Tag("slow")
    void whatWasReadFromOriginalsIsStoredByTheUpgrade(String release, boolean postgres) throws IOException {
        Path folder = RELEASES.resolve(release + "/originals");
        String restore = "tripcount.restore=" + folder.resolve("backup.zip");
        try (TestServer server = postgres
                        ? new TestServer(Fixtures.folder(), Postgres.freshSchema(), restore)
                        : new TestServer(Fixtures.folder(), restore);
                InputStream answers = new GZIPInputStream(Files.newInputStream(folder.resolve("answers.json.gz")))) {
            Api api = server.api();
            server.bean(JdbcClient.class).sql("delete from original_chunk").update();
            Api.JSON
                    .readTree(answers)
                    .forEachEntry((route, answer) -> assertHolds(
                            Api.JSON.readTree(
                                    api.fetch(route).expect(200).text().replace(api.url(), "")),
                            answer,
                            route));

            String completed =
                    api.upload("parts", "events: Ir Dr\nfl=a.c\nfn=f\n1 10 40\n", "commit", "h", "shard", "2/2");
            assertThat(api.get("/runs/" + completed + "/lines", "path", "a.c", "metric", "Dr")
                            .at("/items/0/self_cost")
                            .asInt())
                    .isEqualTo(42);
            if (release.equals("0.1.0")) {
                assertThat(new Team(api)
                                .outcome(api.upload(
                                        "keys",
                                        program("a.$Proxy3.f", 15_000),
                                        "commit",
                                        "landed",
                                        "ancestors",
                                        "c2,c1,c0")))
                        .isEqualTo("pass accepted:a.$Proxy3.f");
                String period =
                        api.get("/projects/period/runs").at("/items/0/id").asString();
                assertThat(api.get("/runs/" + period + "/summary")
                                .get("total_samples")
                                .asInt())
                        .isEqualTo(8);
            }
        }
    }

    private static void assertWhole(String release, Api api) throws IOException {
        assertAsReleased(release, api);
        if (release.equals("0.1.0")) {
            assertGoesOn(api);
        } else {
            assertSignOffsGoOn(api);
            assertCoverageStartsAfresh(api);
        }
    }

    static InputStream unpacked(String release, String name) throws IOException {
        return new GZIPInputStream(Files.newInputStream(RELEASES.resolve(release + "/checks/" + name)));
    }

    /** Request 2 was accepted at 14,000 and request 3 at 30,000, and neither has landed. */
    private static void assertSignOffsGoOn(Api api) {
        Team team = new Team(api);
        Function<Integer, String> pushed = calls -> team.outcome(api.upload(
                "gated",
                program("f1", 10_500, "f2", 12_000, "f3", calls),
                "commit",
                "p" + calls,
                "ancestors",
                "c6",
                "pull_request",
                2));
        assertThat(pushed.apply(14_100)).isEqualTo("pass accepted:f3 inherited:f1");
        assertThat(pushed.apply(15_000)).isEqualTo("regressed open:f3 inherited:f1");
        assertThat(team.outcome(api.upload(
                        "gated",
                        program("f1", 10_500, "f2", 12_000, "f3", 14_000, "f4", 13_000, "f5", 19_000),
                        "commit",
                        "landed",
                        "ancestors",
                        "c6")))
                .isEqualTo("regressed accepted:f3 open:f4 inherited:f1");
        String stacks = """
                App.main;App.parse;java.util.regex.Pattern.match 2800
                App.main;App.rank;com.lib.sort.Heap.sift 1000
                App.main;App.print 4000
                App.main;App.load 3002
                """;
        assertThat(team.outcome(api.upload(
                        "sampled", stacks, "commit", "again", "ancestors", "c6,c5,c4,c3,c2,c1", "branch", "topic")))
                .isEqualTo("pass accepted:App.parse");
    }

    private static void assertCoverageStartsAfresh(Api api) {
        String old = api.get("/projects/formats/runs", "workload", "lcov")
                .at("/items/0/id")
                .asString();
        String run = api.upload(
                "formats", Fixtures.bytes("lcov/enough.info"), "commit", "c", "ancestors", "b,a", "workload", "lcov");
        assertThat(new Team(api).outcome(run)).isEqualTo("no_baseline");
        assertThat(Api.column(api.get("/projects/formats/commits/c").get("missing"), "workload"))
                .containsExactly("gcov", "heap", "jfr", "llvm");
        assertThat(api.fetch("/compare", "base", old, "head", run).problem(422)).contains("without its line counts");
    }

    static void assertAsReleased(String release, Api api) throws IOException {
        try (InputStream file = unpacked(release, "answers.json.gz")) {
            JsonNode answers = Api.JSON.readTree(file);
            assertThat(answers).hasSizeGreaterThan(30);
            answers.forEachEntry((route, answer) -> {
                // The check of a merge, or of a run that lacks a shard, is no longer stored: it has today's settings.
                if (answer.path("notes").toString().matches(".*(merged run|shards are in).*")) {
                    answer.asObject().remove("checked_at");
                    answer.asObject().remove("thresholds");
                }
                assertHolds(
                        Api.JSON.readTree(api.fetch(route).expect(200).text().replace(api.url(), "")), answer, route);
            });
        }
    }

    /** Fields may have been added. */
    private static void assertHolds(JsonNode actual, JsonNode released, String place) {
        if (released.isObject()) {
            released.forEachEntry((name, value) -> assertHolds(actual.path(name), value, place + " " + name));
        } else if (released.isArray()) {
            assertThat(actual).as(place).hasSameSizeAs(released);
            for (int i = 0; i < released.size(); i++) {
                assertHolds(actual.get(i), released.get(i), place + " " + i);
            }
        } else {
            assertThat(actual).as(place).isEqualTo(released);
        }
    }

    /** What was stored goes on working as facts. */
    private static void assertGoesOn(Api api) {
        String project = "sign-offs";
        Team team = new Team(api);
        api.json("PUT", "/projects/" + project, Map.of("regression", Map.of("exact", Map.of("rise", 0.02))))
                .expect(200);
        assertThat(api.get("/projects/" + project + "/trend")
                        .at("/pinned/value")
                        .asInt())
                .as("a merge of three runs")
                .isEqualTo(80_000);

        String merged = api.upload(
                project,
                program("f1", 15_000, "f2", 14_000, "f3", 13_000, "f4", 16_000),
                "commit",
                "merged",
                "ancestors",
                "c9");
        assertThat(team.outcome(merged)).isEqualTo("pass accepted:f4 inherited:f1");

        assertThat(api.post(project, "{}", "branch", "sharded", "commit", "parts", "shard", "2/2")
                        .expect(201)
                        .json()
                        .get("shard")
                        .asString())
                .isEqualTo("2/2");

        String runs = "/projects/" + project + "/runs";
        api.delete("/runs/" + api.get(runs, "commit", "c6").at("/items/0/id").asString())
                .expect(204);
        assertThat(team.outcome(api.get(runs, "commit", "c7").at("/items/0/id").asString()))
                .isEqualTo("pass accepted:f2 inherited:f1");
    }
}
