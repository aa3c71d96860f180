package dev.tripcount.notify;

import static dev.tripcount.support.Listener.soon;
import static dev.tripcount.support.Team.program;
import static org.assertj.core.api.Assertions.assertThat;

import com.standardwebhooks.Webhook;
import dev.tripcount.storage.Locks;
import dev.tripcount.storage.Writes;
import dev.tripcount.support.Api;
import dev.tripcount.support.Listener;
import dev.tripcount.support.Listener.Reply;
import dev.tripcount.support.Listener.Request;
import dev.tripcount.support.Sources;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;
import tools.jackson.databind.JsonNode;

@Tag("storage")
class WebhookTest {
    private final Api api = TestServer.shared().api();
    private final Team team = new Team(api).history(program());
    private final String project = "/projects/" + team.project;
    private final Listener receiver = new Listener();
    private final JsonNode hook = api.json("POST", project + "/webhooks", Map.of("url", receiver.url()))
            .expect(201)
            .json();
    private final String route = project + "/webhooks/" + hook.get("id").asString();

    @AfterEach
    void remove() {
        api.delete(route).expect(204);
        receiver.close();
    }

    private List<String> deliveries(String field) {
        return Api.column(api.get(route + "/deliveries"), field);
    }

    private static String verdict(Request request) {
        return request.json().at("/data/verdict").asString();
    }

    @Test
    void theReferenceLibraryAcceptsItsSignatureAlsoWhenItIsSentAgain() throws Exception {
        team.send("topic", "one", program("größe", 20_000));
        soon(() -> assertThat(deliveries("state")).containsExactly("delivered"));
        api.json("POST", project + "/deliveries/" + deliveries("id").get(0) + "/resend", Map.of())
                .expect(202);
        soon(() -> assertThat(receiver.requests).hasSize(2));

        String secret = hook.get("secret").asString();
        for (Request request : receiver.requests) {
            Map<String, List<String>> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            headers.putAll(request.headers());
            new Webhook(secret).verify(request.body(), java.net.http.HttpHeaders.of(headers, (name, value) -> true));
            assertThat(headers.get("webhook-id")).isEqualTo(deliveries("id"));
            assertThat(request.json().get("type").asString()).isEqualTo("commit.verdict");
            assertThat(request.json().get("data")).isEqualTo(api.get(project + "/commits/one"));
        }
        assertThat(api.fetch(project + "/webhooks").text()
                        + api.page(project + "/settings").text())
                .contains(receiver.url())
                .doesNotContain(secret);
        assertThat(api.json("POST", project + "/deliveries/other/resend", Map.of())
                        .problem(404))
                .contains("no delivery");
    }

    @Test
    void aCommitsVerdictsArriveInOrderAfterAnOutage() {
        receiver.answer = request -> Reply.of(500);
        String run = team.send("topic", "one", program("f1", 20_000));
        soon(() -> assertThat(receiver.requests).isNotEmpty());
        String acceptance = team.accept(run);
        soon(() -> assertThat(deliveries("state")).hasSize(2));
        api.delete(acceptance).expect(204);
        soon(() -> assertThat(deliveries("state")).containsExactly("pending", "pending", "pending"));
        assertThat(api.get(project + "/webhooks").at("/items/0/last_error").asString())
                .contains("500");
        assertThat(receiver.requests).extracting(WebhookTest::verdict).containsOnly("regressed");

        receiver.answer = request -> Reply.of(200);
        soon(() -> assertThat(deliveries("state")).containsOnly("delivered"));
        assertThat(receiver.requests)
                .extracting(WebhookTest::verdict)
                .containsOnlyOnce("pass")
                .endsWith("regressed", "pass", "regressed");
    }

    @Test
    void signOffsAndSourcesDoNotWaitForAStuckNotificationAndAreToldAfterIt() {
        String run = team.send("topic", "one", program("f1", 20_000));
        soon(() -> assertThat(deliveries("state")).containsExactly("delivered"));
        String retirement = project + "/retirements/"
                + api.get("/runs/" + run).get("series").asString();

        TestServer.shared().bean(Writes.class).run(Locks.within(team.project, Locks.Topic.NOTIFICATIONS), () -> {
            api.delete(team.mute("pattern", "f1")).expect(204);
            api.json("PUT", retirement, Map.of()).expect(204);
            api.delete(retirement).expect(204);
            Sources.send(api, team.project, "one", Sources.tar("main.c", "int main;"))
                    .expect(201);
            team.accept(run);
        });

        soon(() -> assertThat(receiver.requests)
                .extracting(WebhookTest::verdict)
                .startsWith("regressed")
                .endsWith("pass"));
    }

    @Test
    void aFaultInTheServerItselfCountsAsAFailedAttemptAndIsShown() {
        JdbcTemplate jdbc = TestServer.shared().bean(JdbcTemplate.class);
        String update = "update webhook set url = ? where project = ?";
        jdbc.update(update, "no address", team.project);
        team.commit("main", program());
        soon(() -> assertThat(
                        api.get(project + "/webhooks").at("/items/0/last_error").asString(""))
                .contains("server's log"));

        jdbc.update(update, receiver.url(), team.project);
        soon(() -> assertThat(deliveries("state")).containsExactly("delivered"));
    }

    @Test
    void itHeedsRetryAfterFollowsNoRedirectAndStopsAtGone() {
        List<Reply> replies = List.of(
                new Reply(429, "", Map.of("Retry-After", "3")),
                new Reply(302, "", Map.of("Location", receiver.url() + "/elsewhere")),
                Reply.of(410));
        receiver.answer = request -> replies.get(receiver.requests.size() - 1);
        team.commit("main", program());
        soon(() -> assertThat(deliveries("state")).containsExactly("failed"));
        assertThat(receiver.requests).extracting(Request::path).containsExactly("/", "/", "/");
        assertThat(Duration.between(
                        receiver.requests.get(0).at(), receiver.requests.get(1).at()))
                .isGreaterThanOrEqualTo(Duration.ofSeconds(3));
    }

    @Test
    void anAddressThatIsNotAllowedIsRefusedWhenItIsGivenAndAgainWhenItIsUsed() {
        try (Listener internal = new Listener("127.0.0.2")) {
            assertThat(api.json("POST", project + "/webhooks", Map.of("url", internal.url()))
                            .problem(400))
                    .contains("not a public address", "tripcount.outbound.allowed-hosts");
            // As if its name had come to resolve to another address.
            TestServer.shared()
                    .bean(JdbcTemplate.class)
                    .update("update webhook set url = ? where project = ?", internal.url(), team.project);
            team.commit("main", program());
            soon(() -> assertThat(deliveries("state")).containsExactly("failed"));
            assertThat(deliveries("error").get(0)).contains("not a public address");
            assertThat(internal.requests).isEmpty();
        }
    }
}
