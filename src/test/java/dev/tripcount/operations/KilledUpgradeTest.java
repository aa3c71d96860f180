package dev.tripcount.operations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Fixtures;
import dev.tripcount.support.ForkedServer;
import dev.tripcount.support.TestServer;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

@Tag("slow")
class KilledUpgradeTest {
    /** One folder takes all the kills: in the steps that once left H2 broken, in the last, and among the runs' originals. */
    @Test
    void anUpgradeIsWholeOrNotBegunWheneverItIsKilled() throws Exception {
        Path data = Fixtures.folder();
        Path file = data.resolve("tripcount.mv.db");
        try (InputStream released = ReleasedChecksTest.unpacked("0.1.0", "tripcount.mv.db.gz")) {
            Files.copy(released, file);
        }
        for (String progress : List.of("step 1 of", "step 2 of", "step 7 of", "step 14 of")) {
            ForkedServer.killAt(progress, data);
            assertThat(schemaVersion(data)).as(progress).isIn(4, 20);
        }
        ForkedServer.killAt("Upgrading runs from their originals: 0 of", data);
        assertThat(schemaVersion(data)).isEqualTo(21);
        try (TestServer server = new TestServer(data)) {
            ReleasedChecksTest.assertAsReleased("0.1.0", server.api());

            assertThat(server.bean(JdbcClient.class)
                            .sql("select count(*) from run_upgrade")
                            .query(Long.class)
                            .single())
                    .isZero();
            assertThat(data.resolve("tripcount-copy.mv.db")).doesNotExist();
        }
    }

    private static int schemaVersion(Path data) {
        return new JdbcTemplate(new DriverManagerDataSource(
                        "jdbc:h2:file:" + data.resolve("tripcount") + ";ACCESS_MODE_DATA=r", "sa", ""))
                .queryForObject(
                        "select max(cast(\"version\" as integer)) from \"flyway_schema_history\"", Integer.class);
    }
}
