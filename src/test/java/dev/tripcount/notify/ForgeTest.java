package dev.tripcount.notify;

import static dev.tripcount.support.Listener.soon;
import static dev.tripcount.support.Team.program;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Listener.Reply;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** What stand-ins for GitHub and GitLab are told. */
@Tag("slow")
class ForgeTest {
    private static final String SLOWED = program("f1", 20_000);

    private final Api api = TestServer.shared().api();
    private final Team team = new Team(api).history(program());
    private final String project = "/projects/" + team.project;
    private FakeForge forge;

    private void connect(String kind) {
        forge = new FakeForge(kind);
        api.json("PUT", project + "/forge", forge.settings()).expect(200);
    }

    @AfterEach
    void disconnect() {
        api.delete(project + "/forge").expect(204);
        forge.close();
    }

    private String push(String head, String profile, Object... more) {
        Object[] query = Stream.concat(Stream.of("pull_request", 7, "head_commit", head), Stream.of(more))
                .toArray();
        return team.send("topic", "merge-" + head, profile, query);
    }

    private void becomes(String commit, String state) {
        soon(() -> assertThat(forge.state(commit)).isEqualTo(state));
    }

    private void onlyComment(String... parts) {
        soon(() -> assertThat(forge.comments()).singleElement().asString().contains(parts));
    }

    private void drained() {
        soon(() -> assertThat(Api.column(api.get(project + "/forge/deliveries"), "state"))
                .doesNotContain("pending"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"github", "gitlab"})
    void acceptingTurnsTheStatusGreenAndUndoingTurnsItRedInOneComment(String kind) {
        connect(kind);
        String run = push("one", SLOWED);
        becomes("one", forge.red());
        assertThat(forge.statuses("one").get(0).get("target_url").asString())
                .isEqualTo(api.url() + project + "/commits/one");
        onlyComment("regressed", "f1 does 2 times the work");

        String acceptance = team.accept(run);
        becomes("one", "success");
        onlyComment("Accepted");
        api.delete(acceptance).expect(204);
        becomes("one", forge.red());

        push("two", program());
        onlyComment("Tripcount: pass", "Details for two");
        assertThat(forge.comments().get(0)).hasLineCount(1);
        team.accept(run);
        becomes("one", "success");
        drained();
        onlyComment("Details for two");
    }

    @ParameterizedTest
    @ValueSource(strings = {"github", "gitlab"})
    void aMissingWorkloadKeepsItPendingUntilThatIsRetired(String kind) {
        List<String> others = Stream.of("a", "b", "c")
                .map(letter -> "🐢" + letter.repeat(200))
                .toList();
        others.forEach(workload -> team.send("main", "c1", program(), "workload", workload));
        connect(kind);
        push("one", program());
        becomes("one", "pending");
        push("one", program(), "workload", others.get(0));
        soon(() -> assertThat(api.get(project + "/forge/deliveries", "q", "Status")
                        .get("total")
                        .asInt())
                .isEqualTo(2));
        drained();
        assertThat(api.get(project + "/forge").get("last_error").isNull()).isTrue();

        Api.column(api.get(project + "/commits/one").get("missing"), "series")
                .forEach(series -> api.json("PUT", project + "/retirements/" + series, Map.of())
                        .expect(204));
        becomes("one", "success");
    }

    @Test
    @Tag("storage")
    void whatHappensToOtherCommitsIsToldToo() {
        connect("github");
        String base = team.land();
        push("one", SLOWED);
        becomes("one", "failure");
        String late = team.send("main", base, SLOWED);
        becomes("one", "success");
        String other = team.send("main", base, program(), "workload", "new");
        becomes("one", "pending");
        api.delete("/runs/" + other).expect(204);
        api.delete("/runs/" + late).expect(204);
        becomes("one", "failure");
    }

    @Test
    @Tag("storage")
    void aRequestFromMainIsHeldBackByItsOwnVerdictWhichLeavesMainsAlone() {
        connect("github");
        String head = team.land();
        team.send("main", head, program());
        push(head, SLOWED);
        onlyComment("regressed");
        becomes(head, "failure");
        assertThat(api.get(project + "/commits/" + head).get("verdict").asString())
                .isEqualTo("pass");
    }

    @Test
    void theCommentFallsBackWhenTheLatestPushIsDeleted() {
        connect("github");
        push("one", SLOWED);
        String latest = push("two", program());
        onlyComment("Details for two");
        api.delete("/runs/" + latest).expect(204);
        onlyComment("regressed", "Details for one");
    }

    @Test
    void aMuteThatExpiresTurnsItRedAgain() {
        connect("github");
        push("one", SLOWED);
        becomes("one", "failure");
        team.mute("pattern", "f1", "expires_at", Instant.now().plusSeconds(8).toString());
        soon(() -> assertThat(forge.statuses("one"))
                .extracting(status -> status.get("state").asString())
                .containsExactly("failure", "success", "failure"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"github", "gitlab"})
    void aCommentWhoseAnswerWasLostIsFoundOnALaterPageAndADeletedOneIsMadeAgain(String kind) {
        connect(kind);
        IntStream.range(0, 230).forEach(i -> forge.addComment("**Tripcount: pass.** <!-- tripcount:" + i + " -->"));
        AtomicBoolean lost = new AtomicBoolean();
        forge.listener.answer = request -> {
            Reply reply = forge.answer(request);
            return reply.status() == 201 && request.path().contains("/7/") && !lost.getAndSet(true)
                    ? Reply.of(502)
                    : reply;
        };
        String run = push("one", SLOWED);
        soon(() -> assertThat(lost).isTrue());
        drained();
        assertThat(forge.comments())
                .hasSize(231)
                .filteredOn(text -> text.contains("f1"))
                .hasSize(1);

        forge.deleteComments();
        team.accept(run);
        onlyComment("Accepted");
    }

    @Test
    @Tag("storage")
    void nothingIsSentBeforeARateLimitEnds() {
        connect("github");
        AtomicReference<Instant> reset = new AtomicReference<>();
        forge.listener.answer = request ->
                reset.compareAndSet(null, Instant.now().plusSeconds(6))
                        ? new Reply(
                                403,
                                Map.of("message", "API rate limit exceeded"),
                                Map.of(
                                        "x-ratelimit-remaining",
                                        "0",
                                        "x-ratelimit-reset",
                                        "" + reset.get().getEpochSecond()))
                        : forge.answer(request);
        String run = push("one", SLOWED);
        soon(() -> assertThat(api.page(project + "/settings").text()).contains("Last error", "rate limit"));
        team.accept(run);
        becomes("one", "success");
        drained();
        assertThat(forge.listener.requests.stream().skip(1))
                .allMatch(request -> request.at().isAfter(reset.get()));
        assertThat(api.get(project + "/forge").get("last_error").isNull()).isTrue();
    }

    @Test
    void onGitlabEachPipelineGetsTheStatusEvenOneThatOnlySendsTheSameFileAgain() {
        connect("gitlab");
        int branch = forge.addPipeline("one", "topic", "push");
        int request = forge.addPipeline("one", "refs/merge-requests/7/head", "merge_request_event");
        forge.addPipeline("one", "topic", "webide");
        String run = push("one", SLOWED);
        soon(() -> assertThat(Stream.of(branch, request).map(forge::state)).containsOnly("failed"));

        int second = forge.addPipeline("one", "refs/merge-requests/7/head", "merge_request_event");
        api.post(
                        team.project,
                        SLOWED,
                        "branch",
                        "topic",
                        "commit",
                        "merge-one",
                        "pull_request",
                        7,
                        "head_commit",
                        "one")
                .expect(200);
        soon(() -> assertThat(forge.state(second)).isEqualTo("failed"));

        team.accept(run);
        soon(() ->
                assertThat(Stream.of(branch, request, second).map(forge::state)).containsOnly("success"));
        drained();
        assertThat(api.get(project + "/forge").get("last_error").isNull()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"github", "gitlab"})
    void aRequestThatWasProfiledBeforeTheHostWasConnectedIsToldWhenItsJobRunsAgain(String kind) {
        Object[] labels = {"branch", "topic", "commit", "one", "pull_request", 7, "ancestors", "c1"};
        api.post(team.project, SLOWED, labels).expect(201);
        connect(kind);
        assertThat(api.fetch(project + "/commits/one/status").problem(404)).contains("run the job again");

        api.post(team.project, SLOWED, labels).expect(200);

        becomes("one", forge.red());
        onlyComment("regressed");
    }

    @Test
    void aNoteOfAnotherUsersTokenIsPostedAnewOnce() {
        connect("gitlab");
        String run = push("one", SLOWED);
        onlyComment("regressed");
        forge.othersComments.add(1L);

        String acceptance = team.accept(run);
        soon(() -> assertThat(forge.comments()).hasSize(2).last().asString().contains("Accepted"));
        api.delete(acceptance).expect(204);

        soon(() -> assertThat(forge.comments()).hasSize(2).last().asString().doesNotContain("Accepted"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"github", "gitlab"})
    void aTokenThatCannotSetAStatusFailsTheTest(String kind) {
        connect(kind);
        assertThat(api.json("POST", project + "/forge/test", Map.of())
                        .json()
                        .get("ok")
                        .asBoolean())
                .isTrue();
        forge.maySetStatuses = false;

        JsonNode test = api.json("POST", project + "/forge/test", Map.of()).json();

        assertThat(test.get("ok").asBoolean()).isFalse();
        assertThat(test.get("detail").asString()).containsAnyOf("cannot set a status", "lacks a permission");
        push("one", SLOWED);
        soon(() -> assertThat(api.fetch(project + "/commits/one/status").problem(409))
                .contains("refused the status"));
    }

    @Test
    void sendingAnOldStatusAgainSendsTheLatestAndLeavesTheOldOnesLog() {
        connect("github");
        String run = push("one", SLOWED);
        becomes("one", "failure");
        team.accept(run);
        becomes("one", "success");
        drained();
        JsonNode old = api.get(project + "/forge/deliveries", "q", "Status of one: regressed")
                .at("/items/0");

        api.json("POST", project + "/deliveries/" + old.get("id").asString() + "/resend", Map.of())
                .expect(202);

        soon(() -> assertThat(forge.statuses("one"))
                .extracting(status -> status.get("state").asString())
                .containsExactly("failure", "success", "success"));
        assertThat(api.get(project + "/forge/deliveries", "q", "Status of one: regressed")
                        .at("/items/0"))
                .isEqualTo(old);
    }

    @Test
    void onGitlabAForksCommitGetsARefAndAMergedResultsPipelineGetsTheStatus() {
        connect("gitlab");
        forge.forked.add("one");
        forge.addPipeline("merge-two", "refs/merge-requests/7/merge", "merge_request_event");
        push("one", SLOWED);
        becomes("one", "failed");
        push("two", program());
        becomes("merge-two", "success");
        assertThat(forge.statuses("two")).isEmpty();
    }
}
