package dev.tripcount.access;

import static dev.tripcount.support.Listener.soon;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.advice.AdviceTest;
import dev.tripcount.profile.text.Words;
import dev.tripcount.support.Api;
import dev.tripcount.support.Sources;
import dev.tripcount.support.Team;
import dev.tripcount.web.Links;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.awaitility.Awaitility;

/** Uses, with real fields and ids, each route that needs some. Routes are written as in {@link ProjectBoundaryTest}. */
final class RouteTour {

    private final Api server;
    private final String password;
    private final Map<String, String> forge;
    private final String receiver;
    private final Api admin;
    private final Team team;
    private final Map<String, String> ids = new HashMap<>(Map.of("{commit}", "c2", "{user}", Api.fresh()));
    private final Set<String> visited = new LinkedHashSet<>();

    private Api caller;
    private String run;

    RouteTour(Api server, String password, Map<String, String> forge, String receiver) {
        this.server = server;
        this.password = password;
        this.forge = forge;
        this.receiver = receiver;
        this.admin = server.signedIn("admin", password);
        this.team = new Team(admin);
    }

    /** Gives the routes that it used. */
    String go() {
        team.history(Team.program());
        team.send("main", "c1", Team.program(), "workload", "retired");
        run = team.commit("main", Team.program("f1", 20_000));
        caller = admin;
        asAdmin();
        caller = server.signedIn(ids.get("{user}"), password);
        signOffs();
        destinations();
        runs();
        mcp();
        use(302, "POST /password", "current", password, "password", password + "!");
        caller = admin;
        use(204, "DELETE @P/members/{user}");
        use(204, "DELETE @/users/{user}");
        return String.join(" ", visited);
    }

    private void mcp() {
        caller = caller.with("Accept", "application/json, text/event-stream");
        send(
                200,
                "POST /mcp",
                "application/json",
                Api.JSON.writeValueAsBytes(Map.of("jsonrpc", "2.0", "id", 1, "method", "tools/list")));
    }

    private void asAdmin() {
        String other = Api.fresh();
        use(302, "POST /projects", "name", other);
        use(302, "POST /users", "user", other, "password", password);
        use(302, "POST /users/password", "user", other, "password", password);
        use(302, "POST /users/role", "user", other, "project", other, "role", "viewer");
        use(302, "POST /users/group", "group", other, "project", other, "role", "viewer");
        use(302, "POST /users/delete", "user", other);
        use(302, "POST P/visibility", "visibility", "private");
        use(204, "PUT @P/groups?group=g", "role", "viewer");
        use(204, "DELETE @P/groups?group=g");
        use(204, "PUT @/users/{user}", "password", password);
        use(204, "PUT @P/members/{user}", "role", "maintainer");
    }

    private void signOffs() {
        use(201, "POST @R/acceptances", "reason", "r");
        first("acceptance");
        use(204, "DELETE @P/acceptances/{acceptance}");
        use(201, "POST @P/commits/{commit}/acceptances", "reason", "r");
        use(302, "POST P/commits/{commit}/unaccept", "acceptance", first("acceptance"));
        use(302, "POST P/commits/{commit}/accept", "reason", "r");
        use(302, "POST P/unaccept", "acceptance", first("acceptance"));
        use(302, "POST R/accept", "reason", "r");
        use(302, "POST R/unaccept", "acceptance", first("acceptance"));

        use(201, "POST @P/mutes", "pattern", "x*", "reason", "r");
        use(302, "POST P/unmute", "mute", first("mute"));
        use(302, "POST P/mute", "pattern", "x*", "reason", "r");
        use(302, "POST R/mute", "pattern", "y*", "reason", "r");
        use(302, "POST P/commits/{commit}/mute", "pattern", "z*", "reason", "r");
        first("mute");
        use(204, "DELETE @P/mutes/{mute}");

        String series = caller.get("/projects/" + team.project + "/commits/c2")
                .at("/missing/0/series")
                .asString();
        ids.put("{series}", series);
        use(204, "PUT @P/retirements/{series}");
        use(302, "POST P/unretire", "series", series);
        use(302, "POST P/commits/{commit}/retire", "series", series);
        use(204, "DELETE @P/retirements/{series}");
    }

    private void destinations() {
        use(201, "POST @P/tokens", "name", "a", "scope", "ci");
        use(302, "POST P/revoke", "token", first("token"));
        use(302, "POST P/tokens", "name", "a", "scope", "ci");
        first("token");
        use(204, "DELETE @P/tokens/{token}");
        use(302, "POST P/badge", "open", false);

        Object[] settings = {
            "kind",
            forge.get("kind"),
            "api_url",
            forge.get("api_url"),
            "repository",
            forge.get("repository"),
            "token",
            forge.get("token")
        };
        use(200, "PUT @P/forge", settings);
        use(200, "GET @P/forge");
        use(200, "GET @P/forge/deliveries");
        caller.post(team.project, Team.program("f1", 20_000), "branch", "main", "commit", "c2")
                .expect(200);
        soon(() -> use(200, "GET @P/commits/{commit}/status"));
        use(200, "POST @P/forge/test");
        use(302, "POST P/remove-forge");
        settings[2] = "apiUrl";
        use(302, "POST P/forge", settings);
        use(204, "DELETE @P/forge");

        use(302, "POST P/webhooks", "url", receiver);
        use(302, "POST P/remove-webhook", "webhook", first("webhook"));
        use(201, "POST @P/webhooks", "url", receiver);
        first("webhook");
        team.commit("main", Team.program());
        String delivery = Awaitility.await()
                .atMost(Duration.ofSeconds(30))
                .until(
                        () -> use(200, "GET @P/webhooks/{webhook}/deliveries")
                                .json()
                                .at("/items/0/id")
                                .asString(""),
                        id -> !id.isEmpty());
        ids.put("{delivery}", delivery);
        use(202, "POST @P/deliveries/{delivery}/resend");
        use(302, "POST P/resend", "delivery", delivery);
        use(204, "DELETE @P/webhooks/{webhook}");
    }

    private void runs() {
        String other = caller.upload(team.project, Team.program(), "branch", "other");
        use(201, "POST @P/merges", "runs", List.of(run, other));
        use(302, "POST P/merge", "run", run + "," + other);
        use(302, "GET P/compare?run=" + run + "," + other);

        run = caller.upload(team.project, AdviceTest.RUN, "workload", "advised");
        String advice = caller.get("/runs/" + run + "/advice").at("/items/0/id").asString();
        ids.put("{advice}", advice);
        use(201, "POST @R/dismissals", "advice", advice, "reason", "r");
        use(302, "POST R/undismiss", "advice", advice);
        use(302, "POST R/dismiss", "advice", advice, "reason", "r");
        use(204, "DELETE @P/dismissals/{advice}");

        run = caller.upload(team.project, Sources.profileOf("a.c"));
        byte[] sources = Sources.tar("a.c", "one");
        send(201, "POST @R/sources", null, sources);
        send(201, "POST @P/sources?commit=c1", null, sources);
        use(200, "GET @R/lines?path=a.c");
    }

    /** The id of the newest of a kind, which later routes then name. */
    private String first(String kind) {
        String id = caller.get("/projects/" + team.project + "/" + kind + "s")
                .at("/items/0/id")
                .asString();
        ids.put("{" + kind + "}", id);
        return id;
    }

    private Api.Answer use(int status, String route, Object... fields) {
        Map<Object, Object> json = new HashMap<>();
        for (int i = 0; i < fields.length; i += 2) {
            json.put(fields[i], fields[i + 1]);
        }
        return route.contains("@")
                ? send(status, route, "application/json", Api.JSON.writeValueAsBytes(json))
                : send(
                        status,
                        route,
                        "application/x-www-form-urlencoded",
                        Links.path("", fields).replaceFirst("\\?", "").getBytes(UTF_8));
    }

    private Api.Answer send(int status, String route, String type, byte[] body) {
        String path = route.split(" ")[1]
                .replace("P", "/projects/" + team.project)
                .replace("R", "/runs/" + run)
                .replace("@", "/api/v1");
        for (Map.Entry<String, String> id : ids.entrySet()) {
            path = path.replace(id.getKey(), id.getValue());
        }
        Api.Answer answer = caller.send(route.split(" ")[0], path, type, body);
        assertThat(answer.status())
                .as("%s: %s", route, Words.shortened(answer.text(), 300))
                .isEqualTo(status);
        assertThat(String.valueOf(answer.header("Location"))).as(route).doesNotContain("after=expiry");
        visited.add(route.replaceFirst("\\?.*", ""));
        return answer;
    }
}
