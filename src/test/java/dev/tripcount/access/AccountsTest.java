package dev.tripcount.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import dev.tripcount.support.Api;
import dev.tripcount.support.Browser;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Postgres;
import dev.tripcount.support.Sources;
import dev.tripcount.support.TestServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

@Tag("storage")
class AccountsTest {
    private static final String ADMIN_PASSWORD = "a${user.home}b ${missing}";
    private static final String PASSWORD = "correct horse";

    private static TestServer server;
    private static Api admin;

    private final String project = Api.fresh();
    private final String user = Api.fresh();

    @BeforeAll
    static void start() {
        List<String> settings = new ArrayList<>(
                List.of("tripcount.admin-password=" + ADMIN_PASSWORD, "server.servlet.session.timeout=77m"));
        if (Boolean.getBoolean("tripcount.test.postgresql")) {
            settings.add(Postgres.freshSchema());
        }
        server = new TestServer(Fixtures.folder(), settings.toArray(String[]::new));
        admin = server.api().basic("admin", ADMIN_PASSWORD);
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    private Api maintainer() {
        admin.json("PUT", "/projects/" + project, Map.of());
        admin.json("PUT", "/users/" + user, Map.of("password", PASSWORD)).expect(204);
        admin.json("PUT", "/projects/" + project + "/members/" + user, Map.of("role", "maintainer"))
                .expect(204);
        return server.api().signedIn(user, PASSWORD);
    }

    private Api token(Api maker, String scope) {
        return server.api()
                .with(
                        "Authorization",
                        "Bearer "
                                + maker.json(
                                                "POST",
                                                "/projects/" + project + "/tokens",
                                                Map.of("name", "t", "scope", scope))
                                        .expect(201)
                                        .json()
                                        .get("token")
                                        .asString());
    }

    @ParameterizedTest
    @CsvSource({
        "DELETE, /users/U, 401",
        "DELETE, /projects/P/members/U, 401",
        "PUT, /projects/P/members/U, 401",
        "DELETE, /users/U?tokens=hand_on, 200",
        "PUT, /projects/P/members/U?tokens=hand_on, 200"
    })
    void tokensGoWithTheirMakersRoleUnlessTheyAreHandedOn(String method, String route, int status) {
        Api theirs = token(maintainer(), "read");
        Api admins = token(admin, "read");

        admin.json(method, route.replace("U", user).replace("P", project), Map.of("role", "viewer"))
                .expect(204);

        theirs.fetch("/projects/" + project).expect(status);
        admins.fetch("/projects/" + project).expect(200);
        assertThat(Api.column(admin.get("/projects/" + project + "/tokens"), "maker_gone"))
                .containsOnly("false");
    }

    @Test
    void aTokenWhoseMakerLeftUnderAnEarlierReleaseWorksAndIsMarked() {
        Api theirs = token(maintainer(), "read");
        server.bean(JdbcClient.class)
                .sql("delete from account where name = ?")
                .param(user)
                .update();

        theirs.get("/projects/" + project);
        assertThat(admin.page("/projects/" + project + "/tokens").text()).contains("its maker has left");
    }

    @Test
    void aCiTokenUploadsAndReadsVerdictsButNoOriginalOrSource() {
        Api ci = token(maintainer(), "ci");
        String run = "/runs/" + ci.upload(project, Fixtures.calls("f", 1), "commit", "c");
        Sources.send(ci, project, "c", Sources.tar("a.c", "secret")).expect(201);

        assertThat(ci.get(run + "/check").get("verdict").asString()).isEqualTo("no_baseline");
        ci.get("/projects/" + project + "/commits/c");
        Stream.of("/original", "/files", "/export")
                .forEach(route -> assertThat(ci.fetch(run + route).problem(403)).contains("permission to read"));
        ci.page(run + "/check").expect(403);
    }

    @Test
    void aUserChangesTheirOwnPassword() {
        Api session = maintainer();

        assertThat(session.form("/password", "current", "wrong", "password", "another password")
                        .expect(400)
                        .text())
                .contains("present password is wrong");
        session.form("/password", "current", PASSWORD, "password", "another password")
                .expect(302);

        session.fetch("/projects").problem(401);
        server.api().basic(user, "another password").get("/projects");
    }

    @Test
    void addingANameThatExistsInAnyCaseChangesNothing() {
        maintainer();
        Api session = server.api().signedIn("admin", ADMIN_PASSWORD);

        assertThat(session.form("/users", "user", user, "password", "another password")
                        .expect(409)
                        .text())
                .contains("already");
        assertThat(admin.json("PUT", "/users/" + user.toUpperCase(Locale.ROOT), Map.of("password", PASSWORD))
                        .problem(409))
                .contains("only in case");
        server.api().basic(user, PASSWORD).get("/projects");
    }

    @Test
    void aFormThatHasExpiredLeadsToSignIn() {
        for (String path : List.of("/login", "/logout", "/projects/p/settings")) {
            String next = server.api().form(path, "_csrf", "stale").expect(302).header("Location");
            assertThat(next).endsWith("/login?after=expiry");
        }
        assertThat(server.api().page("/login", "after", "expiry").text()).contains("nothing was changed");
    }

    @Test
    void storedSessionsLastAsLongAsTheSettingSays() {
        maintainer();

        List<Integer> seconds = server.bean(JdbcClient.class)
                .sql("select distinct max_inactive_interval from spring_session")
                .query(Integer.class)
                .list();
        assertThat(seconds).isEqualTo(Boolean.getBoolean("tripcount.test.postgresql") ? List.of(77 * 60) : List.of());
    }

    @Test
    void aNewProjectHidesTheDeletionsOfAnOldOneOfItsName() {
        admin.delete("/runs/" + admin.upload(project, "{}", "branch", "secret-plan"))
                .expect(204);
        admin.delete("/projects/" + project).expect(204);
        Api member = maintainer();

        assertThat(member.get("/projects/" + project + "/deletions").get("items"))
                .isEmpty();
        assertThat(member.page("/projects/" + project + "/settings").text()).doesNotContain("secret-plan");
        assertThat(admin.get("/projects/" + project + "/deletions").get("items"))
                .hasSize(2);
        admin.fetch("/projects/" + project + "/trend", "series", "\0").problem(404);
    }

    @Test
    void aProjectThatIsDeletedDuringAnUploadStaysDeleted() throws IOException {
        admin.upload(project, "{}");
        Path uploads = Path.of(server.context().getEnvironment().getProperty("tripcount.data-dir"), "uploads");

        try (Socket upload = new Socket(
                InetAddress.getLoopbackAddress(), URI.create(admin.url()).getPort())) {
            upload.getOutputStream()
                    .write(("POST /api/v1/projects/" + project + "/runs HTTP/1.1\r\nHost: localhost\r\nAuthorization: "
                                    + admin.headers().get("Authorization") + "\r\nContent-Length: 2\r\n\r\n{")
                            .getBytes(UTF_8));
            Awaitility.await()
                    .atMost(Duration.ofMinutes(1))
                    .until(() -> uploads.toFile().list().length == 1);
            admin.delete("/projects/" + project).expect(204);
            upload.getOutputStream().write('}');
            assertThat(new String(upload.getInputStream().readNBytes(12), UTF_8))
                    .isEqualTo("HTTP/1.1 409");
        }
        admin.fetch("/projects/" + project).problem(404);
        admin.upload(project, "{}");
    }

    @Test
    @Tag("slow")
    void theAdminsPagesSayWhatTheyDidAndSavingKeepsOtherPeoplesChanges() {
        try (Browser browser = new Browser(server.api())) {
            Page page = browser.open("/login");
            page.fill("[name=username]", "admin");
            page.fill("[name=password]", ADMIN_PASSWORD);
            page.press("[name=password]", "Enter");
            page.fill("form[action='/projects'] [name=name]", project);
            browser.click("Create");
            token(maintainer(), "ci");

            browser.open("/projects/" + project + "/settings");
            admin.json("PUT", "/projects/" + project, Map.of("retention_days", 400))
                    .expect(200);
            page.fill("[name=main_branch]", "trunk");
            browser.click("Save");
            JsonNode settings = admin.get("/projects/" + project);
            assertThat(List.of(
                            settings.get("main_branch").asString(),
                            settings.get("retention_days").asString()))
                    .containsExactly("trunk", "400");

            browser.open("/users");
            Locator card = page.locator("section", new Page.LocatorOptions().setHasText(user));
            assertThat(card.locator("[name=project]").inputValue()).isEmpty();
            card.locator("[name=project]").selectOption(project);
            card.getByText("Set the role").click();
            assertThat(page.locator("[role=status]").innerText())
                    .isEqualTo(user + " is now a viewer in " + project + ". Revoked 1 token of theirs.");
            browser.assertUsable();
        }
    }
}
