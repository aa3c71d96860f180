package dev.tripcount.access;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.tripcount.support.Api;
import dev.tripcount.support.Browser;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Postgres;
import dev.tripcount.support.Programs;
import dev.tripcount.support.TestServer;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** On PostgreSQL, where sessions are stored. Groups are asked for again on every request. */
@Tag("slow")
class OidcTest {

    private static Keycloak keycloak;
    private static TestServer server;
    private static Api admin;

    @BeforeAll
    static void start() throws IOException {
        String database = Postgres.freshSchema();
        keycloak = new Keycloak();
        server = new TestServer(
                Fixtures.folder(),
                database,
                "tripcount.admin-password=" + Keycloak.PASSWORD,
                "tripcount.oidc.issuer=" + keycloak.issuer(),
                "tripcount.oidc.client-secret=client secret",
                "tripcount.oidc.name=Acme",
                "tripcount.oidc.recheck=0s",
                "server.servlet.context-path=/tc");
        admin = server.api().basic("admin", Keycloak.PASSWORD);
    }

    @AfterAll
    static void stop() throws Exception {
        for (AutoCloseable part :
                Stream.of(server, keycloak).filter(Objects::nonNull).toList()) {
            part.close();
        }
    }

    private static Page signIn(Browser browser, String name, String wantedPage) {
        Page page = browser.open(wantedPage);
        browser.click("Sign in with Acme");
        page.fill("#username", name);
        page.fill("#password", Keycloak.PASSWORD);
        page.click("#kc-login");
        page.waitForURL(url -> url.startsWith(server.api().url() + wantedPage));
        return page;
    }

    private static int status(Page page, String path) {
        return page.request().get(server.api().url() + path).status();
    }

    @Test
    void groupsGiveRolesAndWhoeverLeavesOneLosesItsRoleAndTokensWithinTheirSession() {
        String developers = keycloak.addGroup("developers");
        keycloak.addGroup("staff");
        String dana = keycloak.addUser("dana", "/developers", "/staff");
        Stream.of("shop", "secret").forEach(project -> admin.upload(project, "{}"));
        admin.json("PUT", "/projects/shop/groups?group=/staff", Map.of("role", "viewer"))
                .expect(204);
        assertThat(server.api()
                        .signedIn("admin", Keycloak.PASSWORD)
                        .form("/users/group", "group", "/developers", "project", "shop", "role", "maintainer")
                        .status())
                .isEqualTo(302);

        try (Browser browser = new Browser(server.api())) {
            browser.open("/login");
            browser.assertUsable();
            Page page = signIn(browser, "dana", "/projects/shop/tokens");
            assertThat(page.locator(".tools").innerText()).contains("dana").doesNotContain("Password");
            page.fill("[name=name]", "nightly");
            browser.click("Make a token");
            Api job = server.api().bearer(page.locator("pre").innerText());
            job.upload("shop", "{}", "commit", "c");
            assertThat(admin.get("/projects/shop/tokens")
                            .at("/items/0/maker_gone")
                            .asBoolean())
                    .isFalse();
            assertThat(status(page, "/projects/secret")).isEqualTo(403);
            assertThat(admin.page("/users").text()).contains("Single sign-on, last seen in", "/developers");

            keycloak.leave(dana, developers);
            assertThat(status(page, "/projects/shop/tokens")).isEqualTo(403);
            assertThat(status(page, "/projects/shop/settings")).isEqualTo(200);
            job.post("shop", "{}").problem(401);

            admin.delete("/projects/shop/groups?group=/staff").expect(204);
            assertThat(status(page, "/projects/shop")).isEqualTo(403);

            keycloak.disable(dana);
            assertThat(status(page, "/api/v1/projects")).isEqualTo(401);
        }
    }

    @Test
    void requestsAtOnceDoNotUseARefreshTokenTwice() {
        keycloak.addUser("kim");
        try (Browser browser = new Browser(server.api())) {
            Api session = server.api()
                    .with(
                            "Cookie",
                            signIn(browser, "kim", "/")
                                    .context()
                                    .cookies(server.api().url() + "/")
                                    .stream()
                                    .map(cookie -> cookie.name + "=" + cookie.value)
                                    .collect(Collectors.joining("; ")));

            for (int i = 0; i < 5; i++) {
                assertThat(ProviderHabitsTest.atOnce(
                                () -> session.fetch("/projects").status()))
                        .containsOnly(200);
            }
        }
    }

    @Test
    void aNameFromTheProviderTakesOverNeitherTheAdminNorAUser() {
        admin.json("PUT", "/users/Lee", Map.of("password", Keycloak.PASSWORD)).expect(204);
        for (String name : List.of("admin", "lee")) {
            keycloak.addUser(name);
            try (Browser browser = new Browser(server.api())) {
                Page page = signIn(browser, name, "/");
                assertThat(page.locator(".tools").innerText()).contains(name + "-2");
                assertThat(status(page, "/api/v1/users")).isEqualTo(403);
            }
        }
        assertThat(admin.json("PUT", "/users/lee-2", Map.of("password", Keycloak.PASSWORD))
                        .problem(409))
                .contains("single sign-on");
        server.api().basic("lee-2", "").fetch("/projects").problem(401);
    }

    @Test
    void aForgedAnswerSignsNobodyIn() {
        assertThat(server.api()
                        .page("/login/oauth2/code/sso", "code", "x", "state", "y")
                        .expect(302)
                        .header("Location"))
                .endsWith("/tc/login?failed=provider");
    }

    @Test
    void passwordsWorkWhileTheProviderIsDown() {
        try (TestServer alone = new TestServer(
                Fixtures.folder(),
                "tripcount.admin-password=" + Keycloak.PASSWORD,
                "tripcount.oidc.issuer=http://127.0.0.1:" + Programs.freePort())) {
            assertThat(alone.api().page("/oauth2/authorization/sso").expect(302).header("Location"))
                    .endsWith("/login?failed=provider");
            assertThat(alone.api().page("/login", "failed", "provider").text()).contains("Single sign-on did not work");
            alone.api().signedIn("admin", Keycloak.PASSWORD).get("/users");
        }
    }
}
