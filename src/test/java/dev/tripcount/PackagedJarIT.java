package dev.tripcount;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.ForkedServer;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The jar lacks libraries that the tests' class path has. */
class PackagedJarIT {
    @Test
    void itServesPagesChecksItsDescriptionAndMetrics() throws Exception {
        List<String> jar = List.of("-jar", "target/tripcount.jar");
        try (ForkedServer server = new ForkedServer(jar, Fixtures.folder(), List.of("-XX:TieredStopAtLevel=1"))) {
            Api api = server.api();
            api.form("/samples").expect(302);

            assertThat(api.page("/projects/sample-source/commits/b93d4f6")
                            .expect(200)
                            .text())
                    .contains("strlen(markup)");
            assertThat(api.page("/api/openapi").expect(200).text()).contains("/api/v1/projects");
            assertThat(api.page("/actuator/prometheus").expect(200).text()).contains("http_server_requests");
            assertThat(server.log()).doesNotContain("WARN", "ERROR");
        }
    }
}
