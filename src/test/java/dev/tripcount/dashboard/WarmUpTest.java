package dev.tripcount.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.run.Runs;
import dev.tripcount.run.upload.Spools;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.TestServer;
import dev.tripcount.web.Traffic;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.mock.web.MockHttpServletResponse;

class WarmUpTest {
    @Test
    void everyBundledFileIsReadAndNothingIsKept() throws Exception {
        Path data = Fixtures.folder();
        try (TestServer server = new TestServer(data)) {
            WarmUp warmUp = new WarmUp(server.bean(Spools.class), server.bean(Runs.class), server.bean(Traffic.class));
            for (String file : WarmUp.FILES) {
                warmUp.read(file);
            }
            assertThat(data.resolve("uploads")).isEmptyDirectory();
            for (String table : List.of("project", "run", "run_section", "original")) {
                assertThat(server.bean(JdbcClient.class)
                                .sql("select count(*) from " + table)
                                .query(Long.class)
                                .single())
                        .as(table)
                        .isZero();
            }
        }
    }

    @Test
    void aRequestBreaksTheQuietButAProbeDoesNot() throws Exception {
        Traffic traffic = new Traffic();
        List<Boolean> quiet = new ArrayList<>();
        for (String path : List.of("/projects/shop", "/actuator/health")) {
            traffic.doFilter(
                    new MockHttpServletRequest("GET", path),
                    new MockHttpServletResponse(),
                    (request, response) -> quiet.add(traffic.isQuietFor(Duration.ZERO)));
        }
        assertThat(quiet).containsExactly(false, true);
        assertThat(traffic.isQuietFor(Duration.ZERO)).isTrue();
        assertThat(traffic.isQuietFor(Duration.ofHours(1))).isFalse();
    }
}
