package dev.tripcount.notify;

import static dev.tripcount.support.Listener.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A real Gitea on a free port, with the users acme and reviewer. */
final class Gitea implements AutoCloseable {
    static final String PASSWORD = "correct horse battery";

    private final String program = Programs.need("gitea");
    private final Path folder = Fixtures.folder().toAbsolutePath();
    private final String url;
    private final Process process;

    Gitea() throws IOException {
        int port = Programs.freePort();
        url = "http://127.0.0.1:" + port;
        Files.writeString(folder.resolve("app.ini"), """
                I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
                [server]
                HTTP_ADDR = 127.0.0.1
                HTTP_PORT = %d
                ROOT_URL = %s/
                DISABLE_SSH = true
                OFFLINE_MODE = true
                [database]
                DB_TYPE = sqlite3
                [security]
                INSTALL_LOCK = true
                [cron.update_checker]
                ENABLED = false
                [log]
                LEVEL = warn
                """.formatted(port, url));
        Programs.run(command("migrate")).succeeded();
        for (String user : List.of("acme", "reviewer")) {
            Programs.run(command(
                            "admin",
                            "user",
                            "create",
                            "--username",
                            user,
                            "--password",
                            PASSWORD,
                            "--email",
                            user + "@example.com",
                            "--must-change-password=false"))
                    .succeeded();
        }
        process = command("web")
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("gitea.log").toFile())
                .start();
        soon(() -> assertThat(Programs.run(folder, "curl", "-fs", url + "/api/healthz")
                        .exit())
                .isZero());
    }

    private ProcessBuilder command(String... arguments) {
        return new ProcessBuilder(Stream.concat(
                                Stream.of(
                                        program,
                                        "--work-path",
                                        folder.toString(),
                                        "--config",
                                        folder.resolve("app.ini").toString()),
                                Stream.of(arguments))
                        .toList())
                .directory(folder.toFile());
    }

    String url() {
        return url;
    }

    Api as(String user) {
        return new Api(url).basic(user, PASSWORD);
    }

    String token(String... scopes) {
        return as("acme")
                .json("POST", "/users/acme/tokens", Map.of("name", Api.fresh(), "scopes", scopes))
                .expect(201)
                .json()
                .get("sha1")
                .asString();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
