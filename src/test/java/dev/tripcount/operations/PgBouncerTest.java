package dev.tripcount.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tripcount.storage.Locks;
import dev.tripcount.storage.Writes;
import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Postgres;
import dev.tripcount.support.Programs;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Behind the real PgBouncer in transaction mode, set to forget a session's settings after each transaction. */
@Tag("slow")
class PgBouncerTest {

    @Test
    void theTimeLimitsHoldForWritesAndReads() throws Exception {
        String program = Programs.need("pgbouncer", "/usr/sbin/pgbouncer");
        String direct = Postgres.freshSchema();
        int port = Programs.freePort();
        Path settings = Files.createTempFile("pgbouncer", ".ini");
        Files.writeString(settings, """
                [databases]
                * = host=127.0.0.1 port=%d user=test
                [pgbouncer]
                listen_addr = 127.0.0.1
                listen_port = %d
                unix_socket_dir =
                auth_type = any
                pool_mode = transaction
                server_reset_query_always = 1
                """.formatted(Postgres.port(direct), port));
        assertThat(settings.toFile().setReadable(true, false)).isTrue();
        String name = Api.fresh();
        try (Connection connection = Postgres.connect(direct);
                Statement sql = connection.createStatement()) {
            sql.execute("create database " + name);
        }
        Process pooler = new ProcessBuilder(
                        System.getProperty("user.name").equals("root")
                                ? List.of(program, "--user=nobody", settings.toString())
                                : List.of(program, settings.toString()))
                .redirectErrorStream(true)
                .redirectOutput(Fixtures.folder().resolve("log").toFile())
                .start();
        String url = "jdbc:postgresql://127.0.0.1:" + port + "/" + name + "?user=test&prepareThreshold=0";
        try {
            Awaitility.await()
                    .ignoreExceptions()
                    .untilAsserted(() -> DriverManager.getConnection(url).close());
            assertLimits(url);
        } finally {
            pooler.destroyForcibly().onExit().join();
            Files.delete(settings);
        }
    }

    private static void assertLimits(String url) throws Exception {
        try (TestServer server = new TestServer(
                        Fixtures.folder(),
                        "spring.datasource.url=" + url,
                        "tripcount.database.timeout=4s",
                        "tripcount.database.lock-timeout=1s");
                Connection blocker = DriverManager.getConnection(url)) {
            Team team = new Team(server.api()).history(Team.program());
            assertThat(team.propose(Team.program("f1", 20_000)).get("verdict").asString())
                    .isEqualTo("regressed");
            JdbcClient jdbc = server.bean(JdbcClient.class);

            assertThat(server.bean(Writes.class)
                            .get(
                                    Locks.NONE,
                                    () -> jdbc.sql("select current_setting('idle_in_transaction_session_timeout')")
                                            .query(String.class)
                                            .single()))
                    .isEqualTo("4s");
            assertThatThrownBy(() -> jdbc.sql("select pg_sleep(60)").query().listOfRows())
                    .hasMessageContaining("canceling statement");
            Postgres.lockTable(blocker, "function_weight");
            assertThat(server.api()
                            .post(team.project, Team.program(), "commit", "held")
                            .problem(503))
                    .contains("same series");
        }
    }
}
