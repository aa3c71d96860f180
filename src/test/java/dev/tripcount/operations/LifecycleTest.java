package dev.tripcount.operations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.ForkedServer;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Map;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class LifecycleTest {
    @Test
    void aFirstStartMakesAPasswordNoSecretIsLoggedAndSigtermLetsAnUploadFinish() throws Exception {
        Path data = Fixtures.folder();
        Path passwordFile = data.resolve("admin-password");
        try (ForkedServer server =
                new ForkedServer(data, ForkedServer.QUICK_START, "tripcount.admin-password-file=" + passwordFile)) {
            String password = Files.readString(passwordFile).strip();
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(passwordFile)))
                    .isEqualTo("rw-------");
            Api admin = server.api().basic("admin", password);
            admin.json("PUT", "/projects/p", Map.of()).expect(201);
            admin.page("/h2-console").expect(404);
            String token = admin.json("POST", "/projects/p/tokens", Map.of("name", "ci", "scope", "upload"))
                    .json()
                    .get("token")
                    .asString();

            try (Socket upload = new Socket(
                    InetAddress.getLoopbackAddress(), URI.create(admin.url()).getPort())) {
                upload.getOutputStream()
                        .write(("POST /api/v1/projects/p/runs HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer "
                                        + token + "\r\nContent-Length: 2\r\n\r\n{")
                                .getBytes(UTF_8));
                Awaitility.await()
                        .atMost(Duration.ofMinutes(1))
                        .until(() -> data.resolve("uploads").toFile().list().length == 1);
                ProcessHandle.of(server.pid()).orElseThrow().destroy();
                Awaitility.await()
                        .untilAsserted(() -> assertThatThrownBy(
                                () -> new Socket(upload.getInetAddress(), upload.getPort()).close()));
                upload.getOutputStream().write('}');
                assertThat(new String(upload.getInputStream().readNBytes(12), UTF_8))
                        .isEqualTo("HTTP/1.1 201");
            }
            assertThat(server.log()).contains(passwordFile.toString()).doesNotContain(password, token);
        }
    }
}
