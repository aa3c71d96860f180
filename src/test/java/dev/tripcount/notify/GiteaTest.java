package dev.tripcount.notify;

import static dev.tripcount.support.Listener.soon;
import static dev.tripcount.support.Team.program;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.tripcount.support.Api;
import dev.tripcount.support.Browser;
import dev.tripcount.support.TestServer;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The whole way, from a pull request on a real Gitea to its merge. */
@Tag("slow")
class GiteaTest {
    private static final String REPOSITORY = "/repos/acme/shop";
    private static final String NAME = "@reviewer #1 [click](http://example.com/) <b>bold</b> :tada: *a*|b";

    private final Api api = TestServer.shared().api();
    private final String project = Api.fresh();
    private Api forge;

    private JsonNode status(String commit) {
        return forge.get(REPOSITORY + "/commits/" + commit + "/status");
    }

    private void becomes(String commit, String state) {
        soon(() ->
                assertThat(status(commit).at("/statuses/0/status").asString("")).isEqualTo(state));
    }

    private JsonNode onlyComment(String... parts) {
        soon(() -> assertThat(Api.column(forge.get(REPOSITORY + "/issues/1/comments"), "body"))
                .singleElement()
                .asString()
                .contains(parts));
        return forge.get(REPOSITORY + "/issues/1/comments").get(0);
    }

    private int merge() {
        return forge.json("POST", REPOSITORY + "/pulls/1/merge", Map.of("Do", "squash"))
                .status();
    }

    private void connect(Browser browser, Gitea gitea, String token) {
        Page page = browser.open("/projects/" + project + "/settings");
        page.selectOption("[name=kind]", "GITEA");
        page.fill("[name=apiUrl]", gitea.url() + "/api/v1");
        page.fill("[name=repository]", "acme/shop");
        page.fill("[name=token]", token);
        browser.click("Save and test");
    }

    @Test
    void aRegressionBlocksAMergeUntilItIsAcceptedInTheBrowser() throws IOException {
        try (Gitea gitea = new Gitea();
                Browser browser = new Browser(api)) {
            forge = gitea.as("acme");
            forge.json("POST", "/user/repos", Map.of("name", "shop", "auto_init", true, "default_branch", "main"))
                    .expect(201);
            forge.json(
                            "POST",
                            REPOSITORY + "/branch_protections",
                            Map.of(
                                    "rule_name",
                                    "main",
                                    "enable_status_check",
                                    true,
                                    "status_check_contexts",
                                    List.of("tripcount")))
                    .expect(201);
            String base =
                    forge.get(REPOSITORY + "/branches/main").at("/commit/id").asString();
            for (String workload : List.of("parse", NAME)) {
                api.upload(project, program(NAME, 10_000), "commit", base, "workload", workload);
            }
            connect(browser, gitea, gitea.token("read:repository"));
            assertThat(browser.text()).contains("lacks a permission");
            connect(browser, gitea, gitea.token("write:repository", "write:issue"));
            assertThat(browser.text()).contains("The token can read acme/shop");

            String head = forge.json(
                            "POST",
                            REPOSITORY + "/contents/slow.c",
                            Map.of("content", "c2xvdw==", "new_branch", "topic"))
                    .expect(201)
                    .json()
                    .at("/commit/sha")
                    .asString();
            forge.json("POST", REPOSITORY + "/pulls", Map.of("base", "main", "head", "topic", "title", "Slow"))
                    .expect(201);
            Object[] labels = {
                "branch", "topic", "commit", head, "ancestors", base, "pull_request", 1, "workload", "parse"
            };
            api.upload(project, program(NAME, 10_000), labels);
            becomes(head, "pending");
            labels[labels.length - 1] = NAME;
            api.upload(project, program(NAME, 20_000), labels);
            becomes(head, "failure");
            JsonNode first = onlyComment("regressed", "does 2 times the work");
            assertThat(merge()).isEqualTo(405);

            String shown = forge.json(
                            "POST",
                            "/markup",
                            Map.of(
                                    "Mode",
                                    "comment",
                                    "Context",
                                    "/acme/shop",
                                    "Text",
                                    first.get("body").asString()))
                    .expect(200)
                    .text();
            assertThat(shown.replaceAll("href=\"" + api.url() + "/", ""))
                    .contains("<table>", "@reviewer")
                    .doesNotContain("href=", "<b>", "<em>", "emoji");

            browser.open(status(head)
                    .at("/statuses/0/target_url")
                    .asString()
                    .substring(api.url().length()));
            browser.assertUsable();
            browser.page().fill(".inset [name=reason]", "Worth it");
            browser.click("Accept");
            becomes(head, "success");
            assertThat(onlyComment("Tripcount: pass", "Accepted").get("id")).isEqualTo(first.get("id"));
            browser.click("Undo");
            becomes(head, "failure");
            browser.page().fill(".inset [name=reason]", "Worth it after all");
            browser.click("Accept");
            becomes(head, "success");
            soon(() -> assertThat(merge()).isEqualTo(200));

            String squash =
                    forge.get(REPOSITORY + "/branches/main").at("/commit/id").asString();
            api.upload(project, program(NAME, 20_000), "commit", squash, "ancestors", base, "workload", NAME);
            api.upload(project, program(NAME, 10_000), "commit", squash, "ancestors", base, "workload", "parse");
            becomes(squash, "success");
            assertThat(gitea.as("reviewer").get("/notifications")).isEmpty();
            browser.open("/projects/" + project + "/settings");
            browser.assertUsable();
            api.delete("/projects/" + project + "/forge").expect(204);
        }
    }
}
