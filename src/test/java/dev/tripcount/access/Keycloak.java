package dev.tripcount.access;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.awaitility.Awaitility;

/** The real Keycloak that KEYCLOAK_HOME names, on a free port, with a realm and a client for Tripcount. */
final class Keycloak implements AutoCloseable {

    static final String PASSWORD = "correct horse";

    private static final String REALM = "/admin/realms/acme";

    private final int port = Programs.freePort();
    private final Api api = new Api("http://127.0.0.1:" + port);
    private final Process process;

    Keycloak() throws IOException {
        String home = System.getenv("KEYCLOAK_HOME");
        if (home == null) {
            throw Programs.missing("KEYCLOAK_HOME does not name an unpacked Keycloak");
        }
        Path folder = Fixtures.folder();
        ProcessBuilder command = new ProcessBuilder(
                home + "/bin/kc.sh",
                "start-dev",
                "--http-host=127.0.0.1",
                "--http-port=" + port,
                "--db-url=jdbc:h2:file:" + folder + "/keycloak;NON_KEYWORDS=VALUE",
                "--bootstrap-admin-username=admin",
                "--bootstrap-admin-password=admin");
        command.environment().put("JAVA_OPTS_APPEND", "-XX:TieredStopAtLevel=1");
        process = command.redirectErrorStream(true)
                .redirectOutput(folder.resolve("keycloak.log").toFile())
                .start();
        Awaitility.await()
                .atMost(Duration.ofMinutes(4))
                .pollInterval(Duration.ofMillis(500))
                .ignoreExceptions()
                .until(() -> admin() != null);
        Map<String, Object> groups = Map.of(
                "name",
                "groups",
                "protocol",
                "openid-connect",
                "protocolMapper",
                "oidc-group-membership-mapper",
                "config",
                Map.of("claim.name", "groups", "full.path", "true", "id.token.claim", "true"));
        send(
                        "POST",
                        "/admin/realms",
                        Map.of(
                                "realm",
                                "acme",
                                "revokeRefreshToken",
                                true,
                                "enabled",
                                true,
                                "clients",
                                List.of(Map.of(
                                        "clientId",
                                        "tripcount",
                                        "secret",
                                        "client secret",
                                        "redirectUris",
                                        List.of("*"),
                                        "protocolMappers",
                                        List.of(groups)))))
                .expect(201);
    }

    private Api admin() {
        return api.bearer(api.form(
                        "/realms/master/protocol/openid-connect/token",
                        "grant_type",
                        "password",
                        "client_id",
                        "admin-cli",
                        "username",
                        "admin",
                        "password",
                        "admin")
                .expect(200)
                .json()
                .get("access_token")
                .asString());
    }

    private Api.Answer send(String method, String path, Object body) {
        return admin().send(method, path, "application/json", Api.JSON.writeValueAsBytes(body));
    }

    String issuer() {
        return api.url() + "/realms/acme";
    }

    /** Gives its id. */
    private String add(String kind, Map<String, Object> fields) {
        return send("POST", REALM + "/" + kind, fields)
                .expect(201)
                .header("Location")
                .replaceFirst(".*/", "");
    }

    String addGroup(String name) {
        return add("groups", Map.of("name", name));
    }

    String addUser(String name, String... groups) {
        return add(
                "users",
                Map.of(
                        "username",
                        name,
                        "enabled",
                        true,
                        "email",
                        name + "@example.com",
                        "emailVerified",
                        true,
                        "firstName",
                        "A",
                        "lastName",
                        "B",
                        "groups",
                        groups,
                        "credentials",
                        List.of(Map.of("type", "password", "value", PASSWORD))));
    }

    void leave(String user, String group) {
        send("DELETE", REALM + "/users/" + user + "/groups/" + group, Map.of()).expect(204);
    }

    void disable(String user) {
        send("PUT", REALM + "/users/" + user, Map.of("enabled", false)).expect(204);
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
    }
}
