package dev.tripcount.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.FilePayload;
import dev.tripcount.notify.FakeForge;
import dev.tripcount.project.Permission;
import dev.tripcount.support.Api;
import dev.tripcount.support.Browser;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.ForkedServer;
import dev.tripcount.support.Listener;
import dev.tripcount.support.Sources;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import dev.tripcount.web.Links;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;
import tools.jackson.databind.JsonNode;

/** Walks every route with every kind of caller. A route that is not listed here fails it. */
class ProjectBoundaryTest {
    private static final String PASSWORD = "correct horse";

    /** The routes by the least that they need. In a path, P is a project, R a run of it, and @ the API's prefix. */
    private static final Map<Permission, String> ROUTES = Map.of(
            Permission.ENTER,
            "GET / /login /password /upload @/projects POST /password /mcp",
            Permission.READ_VERDICTS,
            "GET @R @R/check @P/commits/{commit}",
            Permission.READ_RUNS,
            """
                    GET /compare P P/compare P/sign-offs R R/blocks R/branches R/call-sites R/check R/details
                    R/function R/functions R/hints R/trend R/indirect-calls R/loops R/paths R/receipt R/site-trend
                    R/tree R/sandwich R/graph @R/labels R/source R/advice @R/advice @P/dismissals R/tests @R/tests @R/files
                    @R/lines @/compare @P @P/acceptances @P/mutes @P/pins @P/runs @P/trend
                    @R/blocks @R/branches @R/call-sites @R/callees @R/callers @R/export @R/functions @R/hints
                    @R/indirect-calls @R/loops @R/paths @R/site-trend @R/summary
                    P/commits/{commit} @P/retirements @P/badge.svg""",
            Permission.READ,
            "GET P/settings @P/deletions @P/pgo @R/original",
            Permission.UPLOAD,
            "GET @P/commits/{commit}/status POST @P/runs @P/sources @R/sources",
            Permission.MAINTAIN,
            """
                GET P/tokens @P/tokens @P/forge @P/forge/deliveries @P/webhooks @P/webhooks/{webhook}/deliveries
                POST R/dismiss R/undismiss @R/dismissals P/delete-runs P/merge P/mute P/revoke P/settings P/tokens P/unaccept P/unmute R/accept R/check R/delete R/pin R/unaccept
                R/unpin @P/merges @P/mutes @P/tokens @R/acceptances @R/check
                P/commits/{commit}/accept P/commits/{commit}/unaccept P/commits/{commit}/retire P/unretire R/mute
                 P/commits/{commit}/mute P/commits/{commit}/check P/commits/{commit}/pin P/commits/{commit}/unpin @P/commits/{commit}/acceptances
                P/forge P/remove-forge P/webhooks P/remove-webhook P/resend P/badge @P/forge/test @P/webhooks @P/deliveries/{delivery}/resend
                PUT @P @P/forge @R/pin @P/retirements/{series}
                DELETE @P/dismissals/{advice} @P/forge @P/webhooks/{webhook} @P/retirements/{series} @P/acceptances/{acceptance} @P/mutes/{mute} @P/tokens/{token} @R @R/pin""",
            Permission.ADMINISTER,
            """
                GET /users @/backup @/users @/groups
                POST /projects /samples /users/password /users /users/delete /users/role /users/group P/visibility P/delete
                PUT @/users/{user} @P/members/{user} @P/groups
                DELETE @/users/{user} @P @P/members/{user} @P/groups""");

    /** What the walk gets, where that is not 200. It sends no fields (400) and made-up ids (404); another test does those routes properly. */
    private static final Map<Integer, String> STATUSES = Map.of(
            201, """
            POST @P/runs""",
            204, """
            DELETE @P @R @R/pin
            PUT @R/pin""",
            302, """
            GET R/source
            POST P/delete P/delete-runs P/settings R/check R/delete R/pin R/unpin /samples
                 P/commits/{commit}/check P/commits/{commit}/pin P/commits/{commit}/unpin""",
            400, """
            GET @R/lines P/compare
            POST @P/commits/{commit}/acceptances @P/merges @P/mutes @P/sources @P/tokens @P/webhooks
            @R/acceptances @R/dismissals /password /mcp /projects P/badge P/commits/{commit}/accept
            P/commits/{commit}/retire P/commits/{commit}/unaccept P/forge P/merge P/mute R/mute P/commits/{commit}/mute P/remove-webhook
            P/resend P/revoke P/tokens P/unaccept P/unmute P/unretire P/webhooks R/accept R/dismiss R/unaccept
            R/undismiss /users /users/delete /users/password /users/role
            /users/group P/visibility
                    PUT @P/forge @P/members/{user} @/users/{user} @P/groups DELETE @P/groups""",
            404, """
            DELETE @P/acceptances/{acceptance} @P/dismissals/{advice} @P/forge @P/members/{user}
            @P/mutes/{mute} @P/retirements/{series} @P/tokens/{token} @P/webhooks/{webhook} @/users/{user}
            GET @P/forge @P/forge/deliveries @P/webhooks/{webhook}/deliveries @P/commits/{commit}/status
            POST @P/deliveries/{delivery}/resend @P/forge/test P/remove-forge
            PUT @P/retirements/{series}""",
            415, """
            POST @R/sources""");

    private static final String PROFILE =
            "{\"functions\": {\"secret\": {\"call_count\": 9}, \"f\": {}}, \"branches\": {\"f:0\": {\"taken_count\": 1}}}";

    private static TestServer server;
    private static Api admin;

    @BeforeAll
    static void start() {
        server = new TestServer(
                Fixtures.folder(), "tripcount.admin-password=" + PASSWORD, "server.servlet.context-path=/tc");
        admin = server.api().basic("admin", PASSWORD);
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    private static <T> Map<String, T> byRoute(Map<T, String> table) {
        Map<String, T> routes = new TreeMap<>();
        table.forEach((value, words) -> {
            String method = "";
            for (String word : words.split("\\s+")) {
                if (word.matches("[A-Z]{3,}")) {
                    method = word;
                } else {
                    routes.put(
                            method + " "
                                    + word.replace("P", "/projects/{project}")
                                            .replace("R", "/runs/{id}")
                                            .replace("@", "/api/v1"),
                            value);
                }
            }
        });
        return routes;
    }

    private static Api member(String project, String role) {
        String name = Api.fresh();
        admin.json("PUT", "/users/" + name, Map.of("password", PASSWORD)).expect(204);
        admin.json("PUT", "/projects/" + project + "/members/" + name, Map.of("role", role))
                .expect(204);
        return server.api().signedIn(name, PASSWORD);
    }

    private static Api bearer(String project, String scope) {
        JsonNode issued = admin.json("POST", "/projects/" + project + "/tokens", Map.of("name", "ci", "scope", scope))
                .expect(201)
                .json();
        return server.api()
                .with("Authorization", "Bearer " + issued.get("token").asString());
    }

    @Test
    void everyRouteIsListed() {
        assertThat(server
                        .context()
                        .getBean("requestMappingHandlerMapping", RequestMappingHandlerMapping.class)
                        .getHandlerMethods()
                        .entrySet()
                        .stream()
                        .filter(route ->
                                route.getValue().getBeanType().getName().startsWith("dev.tripcount"))
                        .flatMap(route -> route.getKey().getPatternValues().stream()
                                .map(path -> route.getKey()
                                                .getMethodsCondition()
                                                .getMethods()
                                                .iterator()
                                                .next() + " " + path))
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(byRoute(ROUTES).keySet());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyRouteAdmitsExactlyThoseWhoMayUseIt(boolean isPublic) {
        String ours = Api.fresh();
        String theirs = Api.fresh();
        admin.json("PUT", "/projects/" + ours, Map.of("visibility", isPublic ? "public" : "private"))
                .expect(201);
        // So that a visitor gets as far as the check of the project.
        admin.json("PUT", "/projects/" + theirs, Map.of("visibility", "public")).expect(201);
        Permission outsider = isPublic ? Permission.READ_RUNS : Permission.ENTER;
        Map<Api, Permission> callers = new LinkedHashMap<>(Map.of(
                member(theirs, "maintainer"), outsider, bearer(theirs, "upload"), outsider, server.api(), outsider));
        callers.put(server.api().bearer("tc_wrong"), null);
        if (!isPublic) {
            callers.putAll(Map.of(
                    member(ours, "viewer"),
                    Permission.READ,
                    bearer(ours, "read"),
                    Permission.READ,
                    bearer(ours, "upload"),
                    Permission.UPLOAD,
                    member(ours, "maintainer"),
                    Permission.MAINTAIN,
                    server.api().signedIn("admin", PASSWORD),
                    Permission.ADMINISTER));
        }
        Map<String, Integer> statuses = byRoute(STATUSES);
        Map<String, String> runs = new HashMap<>();

        byRoute(ROUTES)
                .forEach((route, needed) -> callers.forEach((caller, held) -> {
                    // The admin's walk must leave the project there for the rest.
                    String project = held == Permission.ADMINISTER ? Api.fresh() : ours;
                    String run = runs.computeIfAbsent(
                            project,
                            empty -> admin.post(project, PROFILE, "commit", "x")
                                    .json()
                                    .get("id")
                                    .asString());
                    String path = route.split(" ")[1]
                            .replace("{project}", project)
                            .replace("{id}", run)
                            .replaceAll("\\{\\w+}", "x");
                    Api.Answer answer = caller.send(
                            route.split(" ")[0],
                            path + "?base=" + run + "&head=" + run + "&function=f&location=f:0"
                                    + (route.endsWith("site-trend") ? "&kind=branch" : "")
                                    + (route.endsWith("/runs") ? "&commit=" + Api.fresh() : ""),
                            "application/json",
                            "{}".getBytes(UTF_8));
                    boolean refused = answer.status() == 401
                            || answer.status() == 403
                            || answer.text().contains("that you may see")
                            || String.valueOf(answer.header("Location")).contains("/login");
                    boolean needsSignIn = caller.headers().isEmpty() && route.matches(".* /(?:upload|password|mcp)");
                    boolean allowed = route.equals("GET /login")
                            || (isPublic && route.endsWith("badge.svg"))
                            || (held != null && held.includes(needed) && !needsSignIn);

                    assertThat(refused)
                            .as("%s refused to %s: %s", route, held, answer.status())
                            .isEqualTo(!allowed);
                    if (allowed && route.matches("DELETE .*|.*/delete.*")) {
                        runs.remove(project);
                    }
                    if (allowed) {
                        assertThat(answer.status()).as(route).isEqualTo(statuses.getOrDefault(route, 200));
                        assertThat(answer.text()).as(route).doesNotContain("Nothing is at this address");
                    }
                    if (held == Permission.ENTER) {
                        assertThat(answer.text()).as(route).doesNotContain("projects/" + ours);
                        assertThat(needed == Permission.ENTER ? "" : answer.text())
                                .as(route)
                                .doesNotContain("secret");
                    }
                }));
        admin.delete("/projects/" + theirs).expect(204);
        admin.delete("/projects/" + ours).expect(204);
    }

    @Test
    void everyRouteThatTheWalkGaveNoFieldsWorksWithThem() {
        try (FakeForge forge = new FakeForge("github");
                Listener receiver = new Listener()) {
            RouteTour tour = new RouteTour(server.api(), PASSWORD, forge.settings(), receiver.url());

            assertThat(byRoute(Map.of(0, tour.go())).keySet())
                    .containsExactlyInAnyOrderElementsOf(byRoute(STATUSES).entrySet().stream()
                            .filter(route -> route.getValue() >= 400)
                            .map(Map.Entry::getKey)
                            .toList());
        }
    }

    @Test
    void aPublicProjectShowsNoSourceAndNoSettingAndOnlyTheAdminMakesOne() {
        Team team = new Team(admin);
        String route = "/projects/" + team.project;
        team.history(Sources.profileOf("a.c").replace("2 10", "2 100000"));
        String run = team.commit("main", Sources.profileOf("a.c").replace("2 10", "2 200000"));
        Stream.of("c1", "c2")
                .forEach(commit -> Sources.send(
                                admin, team.project, commit, Sources.tar("a.c", "one\ntrade secret " + commit + "\n"))
                        .expect(201));
        List<String> pages = List.of(
                route + "/commits/c2",
                "/runs/" + run + "/check",
                "/runs/" + run + "/source",
                "/runs/" + run + "/source?path=a.c",
                "/api/v1/runs/" + run + "/lines?path=a.c");
        Api maintainer = member(team.project, "maintainer");
        assertThat(maintainer.json("PUT", route, Map.of("visibility", "public")).problem(403))
                .contains("admin");
        maintainer.json("PUT", route, maintainer.get(route)).expect(200);
        server.api().fetch("/projects").problem(401);

        admin.json("PUT", route, Map.of("visibility", "public")).expect(200);

        assertThat(pages).allSatisfy(page -> {
            assertThat(maintainer.page(page).expect(200).text()).contains("trade secret");
            assertThat(server.api().page(page).expect(200).text()).doesNotContain("trade secret");
        });
        assertThat(server.api()
                        .get("/runs/" + run + "/lines", "path", "a.c", "q", "trade")
                        .get("items"))
                .isEmpty();
        assertThat(server.api()
                        .fetch(route + "/commits/c2", "format", "markdown")
                        .text())
                .contains("a.c")
                .doesNotContain("trade secret");
        assertThat(server.api().get("/projects").get("items"))
                .singleElement()
                .satisfies(listed -> assertThat(listed.propertyNames())
                        .containsExactlyInAnyOrder("name", "url", "created_at", "visibility"));
        assertThat(server.api().page(route + "/settings").expect(302).header("Location"))
                .endsWith("/login");
        admin.json("PUT", route, Map.of("visibility", "private")).expect(200);
        server.api().fetch("/runs/" + run).problem(401);
    }

    @Test
    void anotherProjectsRunCannotBeComparedMergedOrDeletedFromOnesOwn() {
        String project = Api.fresh();
        String own = admin.upload(project, "{}");
        String other = admin.upload(Api.fresh(), "{}");
        Api maintainer = member(project, "maintainer");
        maintainer.fetch("/compare", "base", other, "head", own).problem(404);
        maintainer
                .json("POST", "/projects/" + project + "/merges", Map.of("runs", List.of(own, other)))
                .problem(404);
        maintainer.form("/projects/" + project + "/delete-runs", "run", other).expect(404);
        assertThat(Api.column(maintainer.get("/projects"), "name")).containsExactly(project);

        maintainer.with("X-CSRF-TOKEN", "forged").delete("/runs/" + own).problem(403);
        maintainer.delete("/runs/" + own).expect(204);
        String who = admin.get("/projects/" + project + "/deletions")
                .at("/items/0/who")
                .asString();
        admin.json("PUT", "/users/" + who, Map.of("password", "a new password")).expect(204);
        maintainer.fetch("/projects").problem(401);
    }

    @Test
    void onlyAPublicBadgeNeedsNoSignInAndOnlyMaintainersSeeWebhooks() {
        String project = Api.fresh();
        String route = "/projects/" + project;
        admin.upload(project, "{}", "commit", "c");
        assertThat(server.api().fetch(route + "/badge.svg").problem(401))
                .isEqualTo(server.api().fetch("/projects/unknown/badge.svg").problem(401));
        admin.json("PUT", route, Map.of("public_badge", true)).expect(200);
        assertThat(server.api().fetch(route + "/badge.svg").expect(200).text()).contains("no baseline");
        server.api().fetch(route + "/commits/c").problem(401);

        assertThat(member(project, "maintainer").page(route + "/settings").text())
                .contains("Webhooks");
        assertThat(member(project, "viewer").page(route + "/settings").text())
                .contains("Badge")
                .doesNotContain("Webhooks");
    }

    @Test
    @Tag("slow")
    void signingInFromALinkThatHoldsAWholeKeyLeadsToItsFunction() {
        String key = "f" + "<T>".repeat(4_000);
        String link =
                Links.path("/runs/" + admin.upload(Api.fresh(), Fixtures.calls(key, 1)) + "/function", "function", key);
        try (Browser browser = new Browser(server.api())) {
            browser.open(link).fill("[name=username]", "admin");
            browser.page().fill("[name=password]", PASSWORD);
            browser.page().press("[name=password]", "Enter");
            browser.page().waitForURL(url -> url.contains("/function"));
            assertThat(browser.text()).contains("f<T><T>");
        }
    }

    @Test
    void aTokenIsStoredHashedAndItsUseIsWrittenOnlyNowAndThen() {
        String project = Api.fresh();
        admin.upload(project, "{}");
        Api reader = bearer(project, "read");
        Supplier<JsonNode> listed = () -> {
            reader.get("/projects/" + project);
            return admin.get("/projects/" + project + "/tokens").at("/items/0");
        };
        JsonNode token = listed.get();
        assertThat(token.get("last_used_at").isString()).isTrue();
        assertThat(listed.get()).isEqualTo(token);
        assertThat(server.bean(JdbcClient.class)
                        .sql("select * from token")
                        .query()
                        .listOfRows()
                        .toString())
                .doesNotContain("tc_");
        assertThat(reader.page("/actuator/prometheus").expect(200).text()).contains("http_server_requests");
        admin.delete("/projects/" + project + "/tokens/" + token.get("id").asString())
                .expect(204);
        reader.page("/actuator/prometheus").problem(401);
        Stream.of("", "/liveness", "/readiness")
                .forEach(probe -> server.api().page("/actuator/health" + probe).expect(200));
    }

    @Test
    void failedSignInsAreSlowed() {
        Api guesser = server.api().basic("nobody", "guess");
        assertThat(IntStream.range(0, 6).map(i -> guesser.fetch("/projects").status()))
                .containsExactly(401, 401, 401, 401, 401, 429);
    }

    @Test
    void behindAProxyReportsLinkToThePublicAddressAndAcceptancesNameTheCaller() {
        Api proxied = admin.with("X-Forwarded-Host", "tools.example")
                .with("X-Forwarded-Proto", "https")
                .with("X-Forwarded-Prefix", "/profiles");
        String run = new Team(proxied).history(Team.program()).commit("topic", Team.program("f1", 20_000));
        assertThat(proxied.fetch("/runs/" + run + "/check", "format", "markdown")
                        .text())
                .contains("(https://tools.example/profiles/runs/" + run + "/check)");
        assertThat(proxied.page("/runs/" + run).text())
                .contains("\"/profiles/css/theme.css\"")
                .doesNotContain("\"/tc/", "\"/runs");
        assertThat(proxied.json("POST", "/runs/" + run + "/acceptances", Map.of("reason", "r", "who", "someone else"))
                        .json()
                        .get("who")
                        .asString())
                .isEqualTo("admin");
    }

    @Test
    @Tag("slow")
    void anAdminSignsInUploadsAndMakesAUserAndATokenInTheBrowser() {
        try (Browser browser = new Browser(server.api())) {
            Page page = browser.open("/upload?project=browsed");
            browser.assertUsable();
            page.fill("[name=username]", "admin");
            page.fill("[name=password]", PASSWORD);
            browser.click("Sign in");
            page.setInputFiles(
                    "[type=file]",
                    new FilePayload(
                            "p.json", "application/json", Fixtures.calls("f", 1).getBytes(UTF_8)));
            page.waitForSelector("[data-uploads] dl");
            browser.open("/users").locator("[name=user]").first().fill("ada");
            page.fill("[name=password]", PASSWORD);
            browser.click("Add the user");
            browser.assertUsable();
            browser.open("/projects/browsed/tokens").fill("[name=name]", "nightly");
            browser.click("Make a token");
            browser.assertUsable();
            server.api()
                    .with("Authorization", "Bearer " + page.locator("pre").innerText())
                    .upload("browsed", "{}");
            page.reload();
            assertThat(admin.get("/projects/browsed/tokens").get("items")).hasSize(1);

            // As the API explorer calls, with the session alone.
            assertThat(page.evaluate(
                            "fetch('/tc/api/v1/projects/explored', {method: 'PUT'}).then(answer => answer.status)"))
                    .isEqualTo(201);
            browser.click("Sign out admin");
            assertThat(browser.open("/users").url()).endsWith("/tc/login");
        }
    }

    @Test
    @Tag("slow")
    void listeningBeyondLoopbackWithoutSignInIsRefusedWithTheRemedy() {
        assertThatThrownBy(() -> new ForkedServer(Fixtures.folder(), List.of(), "server.address=0.0.0.0"))
                .hasMessageContainingAll("without sign-in", "tripcount.admin-password", "tripcount.allow-anonymous");
    }
}
