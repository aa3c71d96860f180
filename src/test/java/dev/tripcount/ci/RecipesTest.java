package dev.tripcount.ci;

import static dev.tripcount.ci.Payloads.workflowRun;
import static dev.tripcount.ci.Repository.git;
import static dev.tripcount.support.Listener.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.notify.FakeForge;
import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Programs;
import dev.tripcount.support.Team;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.web.util.HtmlUtils;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;

/** Runs what docs/reference/ci.md and the project page tell people to paste. */
@Tag("slow")
class RecipesTest extends JobFixture {
    private static List<String> blocks(String language) {
        return Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(Uncheck.get(() -> Files.readString(Path.of("docs/reference/ci.md"))))
                .results()
                .map(block -> block.group(1))
                .toList();
    }

    private static JsonNode yaml(int index) {
        return Api.JSON.valueToTree(new Yaml().load(blocks("yaml").get(index)));
    }

    private static String lastStep(int workflow, String job) {
        JsonNode steps = yaml(workflow).at("/jobs/" + job + "/steps");
        return steps.get(steps.size() - 1).get("run").asString();
    }

    /** Runners stop at the first command that fails; a line that is pasted elsewhere has to see to that itself. */
    private String recipe(String name) {
        String recipe = switch (name) {
            case "line" -> blocks("sh").get(0);
            case "curl" -> blocks("sh").get(1);
            case "page" ->
                HtmlUtils.htmlUnescape(api.page("/projects/" + team.project)
                                .expect(200)
                                .text()
                                .replaceFirst("(?s).*<code>(curl [^<]*tripcount.sh[^<]*)</code>.*", "$1"))
                        .replace(api.url(), "$TRIPCOUNT_URL");
            case "github" -> "set -e\n" + lastStep(0, "profile") + lastStep(0, "verdict");
            case "github upload" -> "set -e\n" + lastStep(0, "profile");
            case "github verdict" -> "set -e\n" + lastStep(0, "verdict");
            case "fork" -> "set -e\n" + lastStep(2, "upload");
            case "gitlab" ->
                yaml(3).at("/profile/script")
                        .valueStream()
                        .map(JsonNode::asString)
                        .collect(Collectors.joining("\n", "set -e\n", ""));
            default -> throw new IllegalArgumentException(name);
        };
        return recipe.replace("shop", team.project);
    }

    private Programs.Result run(String recipe, Job job, String profile) throws IOException {
        Files.writeString(job.folder.resolve("profile.json"), profile);
        Path temporary = Fixtures.folder();
        Files.writeString(Files.createDirectory(temporary.resolve("fork")).resolve("profile.json"), profile);
        String open = """
                [{"number": 6, "head": {"sha": "%s"}}, {"number": 7, "head": {"sha": "%s"}}]
                """.formatted(root, head);
        return job.with("WORKLOAD", "default", "PROFILED", "success", "RUNNER_TEMP", temporary.toString())
                .with("OWNER", "ann", "BRANCH", "main")
                .replacing("make", "")
                .replacing(
                        "gh",
                        "test \"$*\" = 'api --method GET repos/acme/shop/pulls -f head=ann:main' && echo '%s'"
                                .formatted(open))
                .run("sh", "-c", recipe(recipe));
    }

    private Job afterFork(String commit) {
        return checkingOut("heads/main")
                .on("workflow_run", "heads/main", main, workflowRun("pull_request", "ann", "main", commit))
                .with("COMMIT", commit);
    }

    @Test
    void actionlintFindsNothingInTheWorkflows() throws IOException {
        Programs.need("shellcheck");
        List<String> workflows = blocks("yaml").stream()
                .filter(block -> block.contains("runs-on"))
                .toList();
        assertThat(workflows).hasSize(3);
        Path folder = Fixtures.folder();
        for (String workflow : workflows) {
            Files.writeString(folder.resolve("workflow.yml"), workflow);
            Programs.run(folder, Programs.need("actionlint"), "workflow.yml").succeeded();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"line", "page", "curl", "github", "gitlab"})
    void eachPassesACleanCommitAndFailsARegression(String recipe) throws IOException {
        baseline("default");
        Job clean = checkingOut(origin.commit("heads/clean", main));
        assertThat(run(recipe, clean, Team.program()).succeeded()).contains("Tripcount: pass");
        Programs.Result regressed = run(recipe, checkingOut(merge), SLOWED);
        assertThat(regressed.exit()).isEqualTo(1);
        assertThat(regressed.output()).contains("f1 does 2 times the work");
    }

    @ParameterizedTest
    @ValueSource(strings = {"line", "page", "curl", "github upload", "github verdict", "fork", "gitlab"})
    void eachFailsUnlessItSawAVerdict(String recipe) throws IOException {
        baseline("default");
        String half = api.page("/tripcount.sh").text().replaceFirst("(?s)\nidentify\n.*", "\n");
        Job job = afterFork(head);
        try (StandIn redirect = new StandIn(302, "", "Location", "/login");
                StandIn moved = new StandIn(301, "", "Location", api.url() + "/tripcount.sh");
                StandIn page = new StandIn(200, StandIn.SIGN_IN_PAGE);
                StandIn empty = new StandIn(200, "");
                StandIn partial = new StandIn(200, half)) {
            for (StandIn server : List.of(redirect, moved, page, empty, partial)) {
                Programs.Result result = run(recipe, job.with("TRIPCOUNT_URL", server.url()), Team.program());
                assertThat(result.exit()).as(result.output()).isNotZero();
                assertThat(server.authorizations).as(result.output()).isNotEmpty();
            }
        }
    }

    @Test
    void onGitlabTheJobLeavesARegressionToTheStatusSoThatAcceptingUnblocks() throws IOException {
        baseline("default");
        try (FakeForge gitlab = new FakeForge("gitlab")) {
            api.json("PUT", "/projects/" + team.project + "/forge", gitlab.settings())
                    .expect(200);
            Job job = checkingOut(merge).with("CI_COMMIT_SHA", merge, "CI_COMMIT_REF_NAME", "topic");
            List<Integer> pipelines = new ArrayList<>();
            for (int i = 0; i < 2; i++) {
                pipelines.add(gitlab.addPipeline(merge, "topic", "push"));
                assertThat(run("gitlab", job, SLOWED).succeeded()).contains("regressed");
                assertThat(pipelines.stream().map(gitlab::state)).containsOnly("failed");
            }

            team.accept(job.lastRun().get("id").asString());

            soon(() -> assertThat(pipelines.stream().map(gitlab::state)).containsOnly("success"));
            api.delete("/projects/" + team.project + "/forge").expect(204);
        }
    }

    @Test
    void dependabotsRequestsGoTheWayOfAForks() {
        assertThat(yaml(0).at("/jobs/profile/if").asString()).contains("github.actor != 'dependabot[bot]'");
        assertThat(yaml(1).at("/jobs/profile/if").asString()).contains("|| github.actor == 'dependabot[bot]'");
        assertThat(yaml(2).at("/jobs/upload/if").asString()).contains("workflow_run.actor.login == 'dependabot[bot]'");
    }

    @Test
    void aForksProfileGetsItsNumberAndCommitFromGithub() throws IOException {
        api.upload(team.project, Team.program(), "commit", root);
        Job job = afterFork(head);
        assertThat(run("fork", job, SLOWED).exit()).isEqualTo(1);
        assertThat(job.labels()).isEqualTo(labels("ann:main", head, 7));
        assertThat(git(job.folder, "rev-parse", "HEAD")).isEqualTo(main);

        assertThat(run("fork", afterFork(merge), Team.program()).exit()).isNotZero();
        assertThat(job.runs()).isEqualTo(2);
    }

    @Test
    void theWorkflowThatRunsAForksCodeHasNoSecretAndTheOneWithSecretsChecksNoneOut() {
        assertThat(blocks("yaml").get(1)).contains("on: pull_request\n").doesNotContain("secrets");
        assertThat(yaml(2).at("/jobs/upload/steps")
                        .valueStream()
                        .filter(step -> step.path("uses").asString("").startsWith("actions/checkout")))
                .singleElement()
                .matches(checkout -> !checkout.has("with"));
    }

    @Test
    void plainCurlSendsAShallowClonesAncestorsAndNeverMakesADetachedHeadABaseline() throws IOException {
        Job job = checkingOut("pull/7/merge");
        run("curl", job, Team.program()).succeeded();
        assertThat(job.labels()).isEqualTo(labels("detached", merge));
        assertThat(job.ancestors()).containsExactly(main, head, root);

        run("curl", job.with("PULL_REQUEST", "7", "HEAD_COMMIT", head), Team.program())
                .succeeded();
        assertThat(job.labels()).isEqualTo(labels("detached", merge, 7, head));
    }
}
