package dev.tripcount.notify;

import static dev.tripcount.support.Listener.soon;
import static dev.tripcount.support.Team.program;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Listener;
import dev.tripcount.support.Listener.Reply;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

class ForgeSettingsTest {
    private final Api api = TestServer.shared().api();
    private final Team team = new Team(api).history(program());
    private final String project = "/projects/" + team.project;
    private final FakeForge forge = new FakeForge("github");

    @AfterEach
    void disconnect() {
        api.delete(project + "/forge");
        forge.close();
    }

    private Api.Answer put(String field, String value) {
        Map<String, String> settings = new HashMap<>(forge.settings());
        settings.put(field, value);
        return api.json("PUT", project + "/forge", settings);
    }

    private String test() {
        return api.json("POST", project + "/forge/test", Map.of()).expect(200).text();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            kind       | svn                     | github, gitlab, gitea
            kind       |                         | github, gitlab, gitea
            api_url    | file:///etc             | http:// or https://
            api_url    | http://u:p@127.0.0.1    | user name or a password
            api_url    | http://127.0.0.1/?a=b   | root of the API
            api_url    | http://127.0.0.1:99999  | http:// or https://
            repository | shop                    | acme/shop
            repository | acme/..                 | acme/shop
            repository | acme/shop?x             | acme/shop
            token      |                         | Give a token
            token      | two words               | holds a space
            """)
    void aBadSettingIsRefusedAndNothingIsSaved(String field, String value, String cause) {
        assertThat(put(field, value).problem(400)).contains(cause);
        assertThat(api.fetch(project + "/forge").problem(404)).contains("has no Git host");
    }

    @Test
    void theTestSaysWhatIsWrong() {
        put("token", "wrong").expect(200);
        assertThat(test()).contains("\"ok\":false", "401", "token is wrong");
        put("repository", "acme/other").expect(200);
        assertThat(test()).contains("\"ok\":false", "404", "repository's name");
        put("repository", "acme/shop").expect(200);
        assertThat(test()).contains("\"ok\":true");
        forge.listener.answer = request -> request.method().equals("GET") ? forge.answer(request) : Reply.of(403);
        assertThat(test()).contains("\"ok\":false", "lacks a permission");
        forge.listener.answer = request -> new Reply(200, "<html>Sign in</html>");
        assertThat(test()).contains("\"ok\":false", "not JSON");
    }

    @Test
    @ExtendWith(OutputCaptureExtension.class)
    void theTokenIsNeverShownLoggedOrSentElsewhere(CapturedOutput log) {
        forge.listener.answer =
                request -> FakeForge.refusal(422, "Echo: " + request.headers().getFirst("Authorization"));
        String saved = put("kind", "github").expect(200).text();
        team.commit("main", program());
        soon(() -> assertThat(api.fetch(project + "/forge").text()).contains("Echo"));
        String malformed = api.send(
                        "PUT",
                        "/api/v1" + project + "/forge",
                        "application/json",
                        "{\"token\": unquoted_secret}".getBytes(StandardCharsets.UTF_8))
                .problem(400);
        assertThat(String.join(
                        "\n",
                        saved,
                        malformed,
                        test(),
                        api.fetch(project + "/forge").text(),
                        api.fetch(project + "/forge/deliveries").text(),
                        api.page(project + "/settings").expect(200).text(),
                        api.form(project + "/forge", "kind", "github", "token", FakeForge.TOKEN)
                                .expect(400)
                                .text(),
                        log.getAll()))
                .contains("Gave up")
                .doesNotContain(FakeForge.TOKEN, "unquoted_secret");

        try (Listener other = new Listener()) {
            assertThat(api.json(
                                    "PUT",
                                    project + "/forge",
                                    Map.of("kind", "github", "api_url", other.url(), "repository", "acme/shop"))
                            .problem(400))
                    .contains("Give a token");
            forge.listener.answer = request -> new Reply(307, Map.of(), Map.of("Location", other.url()));
            assertThat(test()).contains("Redirects are not followed");
            assertThat(other.requests).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({"token, expired, token is wrong", "repository, acme/old, 404"})
    void mendedSettingsSendWhatFailedButNoVerdictThatIsOutOfDate(String field, String wrong, String error) {
        put(field, wrong).expect(200);
        String run = team.send("topic", "one", program("f1", 20_000));
        soon(() -> assertThat(Api.column(api.get(project + "/forge/deliveries"), "state"))
                .containsExactly("failed"));
        team.accept(run);
        soon(() -> assertThat(Api.column(api.get(project + "/forge/deliveries"), "state"))
                .containsExactly("failed", "failed"));
        assertThat(api.page(project + "/settings").text()).contains("Last error", error);

        put("token", FakeForge.TOKEN).expect(200);
        soon(() -> assertThat(Api.column(api.get(project + "/forge/deliveries"), "state"))
                .containsExactly("delivered", "superseded"));
        assertThat(forge.statuses("one"))
                .extracting(it -> it.get("state").asString())
                .containsExactly("success");
        assertThat(api.page(project + "/settings").text()).doesNotContain("Last error");
    }

    @Test
    void aForgeThatHangsHoldsUpNoUploadAndNoOtherDestination() {
        CompletableFuture<Reply> never = new CompletableFuture<>();
        forge.listener.answer = request -> never.join();
        put("kind", "github").expect(200);
        try (Listener hook = new Listener()) {
            api.json("POST", project + "/webhooks", Map.of("url", hook.url())).expect(201);
            team.commit("main", program());
            soon(() -> assertThat(forge.listener.requests).isNotEmpty());
            for (int i = 0; i < 11; i++) {
                team.commit("main", program());
            }
            soon(() -> assertThat(hook.requests).hasSize(12));
            assertThat(forge.listener.requests).hasSize(1);
        } finally {
            never.complete(Reply.of(200));
        }
    }
}
