package dev.tripcount.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.TestServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BrowserGuardTest {
    private final Api api = TestServer.shared().api();

    @ParameterizedTest
    @CsvSource({"Origin,https://other.example", "Origin,null", "Origin,http://127.0.0.1:1", "Sec-Fetch-Site,cross-site"
    })
    void aPageOnAnotherSiteCanNeitherUploadDeleteNorRead(String header, String value) {
        String project = Api.fresh();
        String run = api.upload(project, "{}");
        Api stranger = api.with(header, value);
        stranger.post(project, Fixtures.calls("f", 1)).problem(403);
        stranger.delete("/runs/" + run).problem(403);
        stranger.form("/runs/" + run + "/delete").problem(403);
        stranger.fetch("/runs/" + run).problem(403);
        assertThat(Api.column(api.with("Origin", api.url()).get("/projects/" + project + "/runs"), "id"))
                .containsExactly(run);
    }

    @Test
    void aNameThatAnotherSiteControlsIsNotAnswered() throws IOException {
        try (Socket socket = new Socket(
                InetAddress.getLoopbackAddress(), URI.create(api.url()).getPort())) {
            socket.getOutputStream()
                    .write("GET /api/v1/projects HTTP/1.1\r\nHost: rebound.example\r\nConnection: close\r\n\r\n"
                            .getBytes(UTF_8));
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 403")
                    .contains("allowed-hosts");
        }
    }

    @Test
    void pagesAllowOnlyTheirOwnScriptsAndStyles() {
        assertThat(api.page("/").header("Content-Security-Policy"))
                .contains("default-src 'none'", "script-src 'self';")
                .doesNotContain("unsafe");
        assertThat(api.page("/runs/none").expect(404).text()).contains("<h1>", "There is no run");
    }
}
