package dev.tripcount.operations;

import static dev.tripcount.support.Team.program;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.ForkedServer;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** Verdicts outlive a kill, and the runs that retention takes. */
@Tag("slow")
class LastingVerdictsTest {
    private static final String GOOD = program();
    private static final String BAD = program("f1", 15_000);

    @Test
    void aKillBetweenAFactAndItsRecheckLosesNothing() throws Exception {
        Path data = Fixtures.folder();
        String project;
        List<String> later;
        try (ForkedServer server = new ForkedServer(data, ForkedServer.QUICK_START)) {
            Team team = new Team(server.api()).history(GOOD);
            project = team.project;
            String culprit = team.commit("main", BAD);
            // Enough to keep the worker busy for far longer than the kill takes. Each passes while it has the culprit.
            later = IntStream.range(0, 60)
                    .mapToObj(i -> team.send("topic", "t" + i, BAD))
                    .toList();
            assertThat(team.outcome(later.get(59))).startsWith("pass");
            server.api().delete("/runs/" + culprit).expect(204);
            server.kill();
        }
        JdbcTemplate file = new JdbcTemplate(new DriverManagerDataSource(
                "jdbc:h2:file:" + data.toAbsolutePath().resolve("tripcount") + ";ACCESS_MODE_DATA=r", "sa", ""));
        assertThat(file.queryForList("select substring(subject from 22) from job where kind = 'measure'", String.class))
                .as("the kill came before the re-check")
                .isNotEmpty();

        try (TestServer server = new TestServer(data)) {
            await().atMost(Duration.ofMinutes(1))
                    .untilAsserted(() -> assertThat(Api.column(
                                    server.api()
                                            .get("/projects/" + project + "/runs", "verdict", "regressed", "size", 100),
                                    "id"))
                            .containsExactlyInAnyOrderElementsOf(later));
        }
    }

    @Test
    void retentionChangesNoVerdictAndNoFinding() {
        try (TestServer server = new TestServer(Fixtures.folder())) {
            Api api = server.api();
            Team team = new Team(api);
            api.json(
                            "PUT",
                            "/projects/" + team.project,
                            Map.of("retention_days", 1, "regression", Map.of("history_runs", 3)))
                    .expect(201);
            String worse = program("f1", 15_000, "f2", 15_000);
            team.history(GOOD, GOOD, BAD, BAD).accept(team.commit("topic", worse));
            team.history(worse, BAD, BAD, BAD);
            List<String> kept =
                    Stream.generate(() -> team.commit("main", worse)).limit(3).toList();
            List<String> before = kept.stream().map(team::outcome).toList();
            assertThat(before)
                    .containsExactly(
                            "regressed open:f2 inherited:f1",
                            "pass inherited:f2 inherited:f1",
                            "pass inherited:f2 inherited:f1");

            server.bean(Retention.class).sweep(Instant.now().plus(Duration.ofDays(2)));
            assertThat(team.listedVerdicts()).containsOnlyKeys(kept);
            assertThat(team.outcome(team.commit("main", worse))).isEqualTo("pass inherited:f2 inherited:f1");
            assertThat(kept.stream().map(team::outcome)).isEqualTo(before);
            Stream.of("/projects/" + team.project, "/runs/" + kept.get(0) + "/check")
                    .forEach(page ->
                            assertThat(api.page(page).expect(200).text()).contains("</html>"));
        }
    }
}
