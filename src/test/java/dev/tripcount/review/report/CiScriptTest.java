package dev.tripcount.review.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.storage.Ids;
import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Programs;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The served script, run by sh against the real server in real repositories. */
class CiScriptTest {
    private static final String TOKEN = "s3cret-token";

    private final Api api = TestServer.shared().api();
    private final String project = Api.fresh();
    private final Path folder = Fixtures.folder();
    private final Path origin = folder.resolve("origin");

    @BeforeEach
    void makeRepository() throws IOException {
        Stream.of("sh", "git", "curl").forEach(Programs::need);
        Files.write(
                folder.resolve("tripcount.sh"),
                api.page("/tripcount.sh").expect(200).body());
        git(folder, "init", "--initial-branch=main", "origin");
    }

    private static String git(Path in, String... arguments) {
        return Programs.run(
                        in,
                        Stream.concat(
                                        Stream.of(
                                                "git",
                                                "-c",
                                                "user.name=t",
                                                "-c",
                                                "user.email=t@example.com",
                                                "-c",
                                                "commit.gpgsign=false"),
                                        Stream.of(arguments))
                                .toArray(String[]::new))
                .succeeded()
                .strip();
    }

    private String commit() {
        git(origin, "commit", "--allow-empty", "--message", Ids.next());
        return git(origin, "rev-parse", "HEAD");
    }

    private Programs.Result ci(Path checkout, String profile, Map<String, String> variables, String... options)
            throws IOException {
        Path file = Files.writeString(folder.resolve("a \"b\";c,d.json"), profile);
        ProcessBuilder script = new ProcessBuilder(
                        "sh", "-x", folder.resolve("tripcount.sh").toString(), file.toString())
                .directory(checkout.toFile());
        script.command().addAll(List.of(options));
        script.environment().keySet().removeIf(name -> name.startsWith("GITHUB_") || name.startsWith("CI_"));
        script.environment()
                .putAll(Map.of("TRIPCOUNT_URL", api.url(), "TRIPCOUNT_PROJECT", project, "TRIPCOUNT_TOKEN", TOKEN));
        script.environment().putAll(variables);
        Programs.Result result = Programs.run(script);
        assertThat(result.output()).doesNotContain(TOKEN);
        return result;
    }

    private JsonNode newestRun() {
        return api.get("/projects/" + project + "/runs").at("/items/0");
    }

    @Test
    void itExitsZeroOnAPassOneOnARegressionAndTwoOnAFailure() throws IOException {
        commit();
        assertThat(ci(origin, Team.program(), Map.of()).succeeded()).contains("no baseline");
        git(origin, "switch", "--create", "fix/a&b=c");
        commit();
        Programs.Result regressed = ci(origin, Team.program("f1", 20_000), Map.of(), "--junit", "report.xml");
        assertThat(regressed.exit()).isEqualTo(1);
        assertThat(regressed.output()).contains("f1 does more work");
        assertThat(origin.resolve("report.xml")).content(UTF_8).contains("<failure");
        assertThat(newestRun().get("branch").asString()).isEqualTo("fix/a&b=c");

        ci(origin, Team.program("f1", 20_000), Map.of(), "--warn-only").succeeded();
        assertThat(api.get("/projects/" + project + "/runs").get("total").asInt())
                .isEqualTo(2);
        assertThat(ci(origin, "not a profile!", Map.of()))
                .matches(result -> result.exit() == 2 && result.output().contains("recognised"));
        assertThat(ci(origin, "{}", Map.of(), "--colour", "red").exit()).isEqualTo(2);
    }

    @Test
    void theManualsCurlRecipeNeverMakesADetachedHeadABaseline() throws IOException {
        String recipe = Files.readString(Path.of("docs/ci.md"))
                .replaceFirst("(?s).*## Plain curl.*?```sh\n(.*?)```.*", "$1")
                .replace("/shop/", "/" + project + "/");
        Function<String, Integer> exit = profile -> {
            commit();
            Uncheck.run(() -> Files.writeString(origin.resolve("profile.json"), profile));
            ProcessBuilder shell = new ProcessBuilder("sh", "-c", recipe).directory(origin.toFile());
            shell.environment().put("TRIPCOUNT_URL", api.url());
            return Programs.run(shell).exit();
        };
        assertThat(exit.apply(Team.program())).isZero();
        git(origin, "switch", "--detach");

        assertThat(Stream.of(20_000, 20_001).map(calls -> exit.apply(Team.program("f1", calls))))
                .containsExactly(1, 1);
        assertThat(newestRun().get("branch").asString()).isEqualTo("detached");
    }

    @Test
    void itRetriesAServerThatIsBusyAndThenGivesUp() throws IOException {
        AtomicInteger attempts = new AtomicInteger();
        com.sun.net.httpserver.HttpServer busy =
                com.sun.net.httpserver.HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        busy.createContext("/", exchange -> {
            attempts.addAndGet(
                    exchange.getRequestHeaders().getFirst("Authorization").equals("Bearer " + TOKEN) ? 1 : 0);
            exchange.getRequestBody().readAllBytes();
            exchange.sendResponseHeaders(503, -1);
        });
        busy.start();
        try {
            assertThat(ci(
                                    origin,
                                    "{}",
                                    Map.of(),
                                    "--retries=1",
                                    "--url",
                                    "http://127.0.0.1:" + busy.getAddress().getPort())
                            .exit())
                    .isEqualTo(2);
            assertThat(attempts).hasValue(2);
        } finally {
            busy.stop(0);
        }
    }

    @Test
    void aGithubPullRequestIsJudgedAgainstItsBaseFromAShallowMergeCommit() throws IOException {
        commit();
        git(origin, "switch", "--create", "topic");
        commit();
        git(origin, "switch", "main");
        String base = commit();
        ci(origin, Team.program(), Map.of()).succeeded();
        git(origin, "switch", "--create", "merge");
        git(origin, "merge", "--no-ff", "--no-edit", "topic");
        Path clone = folder.resolve("clone");
        git(folder, "clone", "--depth=1", "--branch=merge", origin.toUri().toString(), "clone");
        git(clone, "switch", "--detach");
        git(clone, "remote", "remove", "origin");

        Path summary = folder.resolve("summary.md");
        ci(
                        clone,
                        Team.program(),
                        Map.of(
                                "GITHUB_HEAD_REF",
                                "main",
                                "GITHUB_BASE_REF",
                                "main",
                                "GITHUB_REF_NAME",
                                "7/merge",
                                "GITHUB_STEP_SUMMARY",
                                summary.toString(),
                                "GITHUB_RUN_ID",
                                "1",
                                "GITHUB_REPOSITORY",
                                "a/b"))
                .succeeded();
        assertThat(newestRun().get("branch").asString()).isEqualTo("pull/7/main");
        assertThat(newestRun().at("/ancestors/0").asString()).isEqualTo(base);
        assertThat(summary).content(UTF_8).contains("Tripcount: pass").doesNotContain("ancestors");
    }

    @Test
    void aShallowGitlabCloneIsDeepenedAndADetachedHeadIsNeverTakenForMain() throws IOException {
        String root = commit();
        commit();
        commit();
        git(folder, "clone", "--depth=1", origin.toUri().toString(), "clone");
        ci(
                        folder.resolve("clone"),
                        "{}",
                        Map.of("CI_COMMIT_REF_NAME", "release", "CI_COMMIT_BEFORE_SHA", "0".repeat(40)))
                .succeeded();
        assertThat(newestRun().get("branch").asString()).isEqualTo("release");
        assertThat(newestRun().get("ancestors").valueStream().map(JsonNode::asString))
                .hasSize(2)
                .endsWith(root);

        git(origin, "switch", "--detach", root);
        ci(origin, "{}", Map.of()).succeeded();
        assertThat(newestRun().get("branch").asString()).isEqualTo("detached");
    }
}
