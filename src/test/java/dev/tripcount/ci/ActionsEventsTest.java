package dev.tripcount.ci;

import static dev.tripcount.ci.Payloads.PLAIN;
import static dev.tripcount.ci.Payloads.comment;
import static dev.tripcount.ci.Payloads.pullRequest;
import static dev.tripcount.ci.Payloads.workflowRun;
import static dev.tripcount.ci.Repository.git;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each event has the ref and commit that GitHub's "Events that trigger workflows" gives it. */
@Tag("slow")
class ActionsEventsTest extends JobFixture {
    private final String fromFork = pullRequest("ann", "main", head);

    @ParameterizedTest
    @CsvSource({
        "push, heads/main, main",
        "schedule, heads/main, main",
        "workflow_dispatch, heads/a/b, a/b",
        "push, tags/main, tags/main",
        "release, tags/v1, tags/v1"
    })
    void aBranchOrTagNeedsNoPayload(String event, String ref, String branch) {
        origin.point(ref, main);
        assertThat(checkingOut(ref).on(event, ref, main, PLAIN).without("jq").stored())
                .isEqualTo(labels(branch, main));
    }

    @Test
    void aTagOfWhatMainAcceptedPasses() {
        baseline("default");
        String landed = origin.commit("heads/main", main);
        origin.point("tags/v1", landed);
        Job push = checkingOut("heads/main").on("push", "heads/main", landed, PLAIN);
        assertThat(push.profiling(SLOWED).upload().exit()).isEqualTo(1);
        team.accept(push.lastRun().get("id").asString());
        checkingOut("tags/v1")
                .on("push", "tags/v1", landed, PLAIN)
                .profiling(SLOWED)
                .stored();
    }

    @Test
    void aJobOnMainThatChecksOutSomethingElseIsNotMains() {
        origin.point("heads/topic", head);
        origin.point("tags/v1", root);
        assertThat(dispatched("heads/topic").stored()).isEqualTo(labels("topic", head));
        assertThat(Stream.of("tags/v1", "pull/7/merge", head))
                .allSatisfy(
                        checkout -> assertThat(dispatched(checkout).refused()).contains("--branch or --pull-request"));
        assertThat(dispatched("tags/v1").stored("--branch=tags/v1")).isEqualTo(labels("tags/v1", root));
    }

    private Job dispatched(String checkout) {
        return checkingOut(checkout).on("workflow_dispatch", "heads/main", main, PLAIN);
    }

    @ParameterizedTest
    @CsvSource({
        "pull_request, acme, a&b, a&b",
        "pull_request, ann, patch-1, ann:patch-1",
        "pull_request, ann, main, ann:main",
        "pull_request_review, acme, topic, topic"
    })
    void aPullRequestsMergeIsJudgedAgainstItsBase(String event, String owner, String source, String branch) {
        baseline("default");
        Job job = checkingOut("pull/7/merge").on(event, "pull/7/merge", merge, pullRequest(owner, source, head));
        Path summary = job.write("summary.md", "");
        git(job.folder, "remote", "remove", "origin");
        assertThat(job.with("GITHUB_STEP_SUMMARY", summary.toString()).stored())
                .isEqualTo(labels(branch, merge, 7, head));
        assertThat(job.ancestors()).startsWith(main);
        assertThat(summary).content(UTF_8).contains("Tripcount: pass").doesNotContain("ancestors");
    }

    @Test
    void aPullRequestsJobMayCheckOutItsHeadALaterOneOrCommitOnTop() {
        assertThat(onPullRequest(head).stored()).isEqualTo(labels("ann:main", head, 7));

        Job formatted = onPullRequest("pull/7/merge");
        git(formatted.folder, "commit", "--allow-empty", "--message=Format");
        assertThat(formatted.refused()).contains("--head-commit");
        assertThat(formatted.stored("--head-commit", head))
                .isEqualTo(labels("ann:main", git(formatted.folder, "rev-parse", "HEAD"), 7, head));

        String later = origin.commit("pull/7/head", head);
        assertThat(onPullRequest(later).stored()).isEqualTo(labels("ann:main", later, 7));
    }

    @Test
    void aPullRequestsJobUploadsItsBaseOnlyIfItSaysSo() {
        assertThat(onPullRequest("heads/main").refused()).contains("neither its head nor a merge");
        assertThat(onPullRequest("heads/main").stored("--branch=main")).isEqualTo(labels("main", main));
        assertThat(onPullRequest(head).stored("--branch=main", "--commit", head))
                .isEqualTo(labels("main", head, 7));
    }

    private Job onPullRequest(String checkout) {
        return checkingOut(checkout).on("pull_request", "pull/7/merge", merge, fromFork);
    }

    @Test
    void withoutJqAPullRequestIsReadFromItsRefAndOtherEventsAreRefused() {
        assertThat(onPullRequest("pull/7/merge")
                        .with("GITHUB_HEAD_REF", "main")
                        .without("jq")
                        .stored())
                .isEqualTo(labels("pull/7/main", merge, 7, head));
        Job job = checkingOut(head).on("issue_comment", "heads/main", main, comment(true));
        assertThat(job.without("jq").refused()).contains("Install jq");
        assertThat(job.stored("--pull-request=7", "--commit=HEAD")).isEqualTo(labels("pull/7", head, 7));
    }

    @Test
    void giteaBuildsTheHeadAndNotAMerge() {
        Job job = checkingOut("pull/7/head").on("pull_request", "pull/7/head", head, fromFork);
        assertThat(job.stored()).isEqualTo(labels("ann:main", head, 7));
        assertThat(job.with("GITHUB_HEAD_REF", "main").without("jq").stored())
                .isEqualTo(labels("pull/7/main", head, 7));
    }

    @ParameterizedTest
    @CsvSource({"pull_request_target, ann:main", "issue_comment, pull/7"})
    void anEventThatRunsOnMainMustHaveCheckedOutTheRequest(String event, String branch) {
        String payload = event.equals("issue_comment") ? comment(true) : fromFork;
        Job onMain = checkingOut("heads/main").on(event, "heads/main", main, payload);
        assertThat(onMain.refused()).contains("pull request 7", "Check out the request");
        onMain.refused("--branch=main");
        onMain.refused("--commit", main);
        assertThat(onMain.stored("--commit", head, "--workload=built elsewhere"))
                .isEqualTo(labels(branch, head, 7));
        assertThat(onMain.ancestors()).containsExactly(root);

        assertThat(checkingOut(head).on(event, "heads/main", main, payload).stored())
                .isEqualTo(labels(branch, head, 7));
        assertThat(checkingOut("pull/7/merge")
                        .on(event, "heads/main", main, payload)
                        .stored())
                .isEqualTo(labels(branch, merge, 7, head));
    }

    @Test
    void aCommentOnAnIssueIsMains() {
        assertThat(checkingOut("heads/main")
                        .on("issue_comment", "heads/main", main, comment(false))
                        .stored())
                .isEqualTo(labels("main", main));
    }

    @ParameterizedTest
    @ValueSource(strings = {"pull_request", "pull_request_target"})
    void aRequestThatWasMergedIsItsBases(String event) {
        String landed = origin.commit("heads/main", main, head);
        assertThat(checkingOut("heads/main")
                        .on(event, "heads/main", landed, Payloads.merged(head, landed))
                        .stored())
                .isEqualTo(labels("main", landed));
    }

    @ParameterizedTest
    @ValueSource(strings = {"merge_group", "push"})
    void anAcceptanceHoldsInTheQueueAlsoForARequestBehindThatIsBuiltFirst(String event) {
        acceptSeventh();
        String queue = "heads/gh-readonly-queue/main/pr-";
        String seventh = origin.commit(queue + "7-" + main, main);
        String eighth = origin.commit(queue + "8-" + seventh, seventh);
        String ninth = origin.commit(queue + "9-" + main, main);
        assertThat(queued(event, queue + "8-" + seventh, eighth).stored())
                .isEqualTo(labels("gh-readonly-queue/main/pr-8-" + seventh, eighth, 8));
        assertThat(queued(event, queue + "7-" + main, seventh).stored()).endsWith(labels(seventh, 7));
        assertThat(queued(event, queue + "9-" + main, ninth).upload().exit()).isEqualTo(1);
    }

    private Job queued(String event, String ref, String commit) {
        return checkingOut(ref).on(event, ref, commit, PLAIN).profiling(SLOWED);
    }

    @Test
    void aWorkflowRunIsOfTheRunThatEnded() {
        Job request = after("pull_request", "acme", "topic", head);
        assertThat(request.stored()).isEqualTo(labels("topic", head, 7));
        assertThat(request.ancestors()).containsExactly(root);
        assertThat(after("push", "acme", "main", root).stored("--branch=main")).isEqualTo(labels("main", root));
        assertThat(after("merge_group", "acme", "gh-readonly-queue/main/pr-7-" + main, merge)
                        .stored())
                .endsWith(labels(merge, 7));
    }

    @Test
    void aWorkflowRunIsRefusedWhereItsPayloadDoesNotSay() {
        Job fork = after("pull_request", "ann", "main", head);
        assertThat(fork.refused()).contains("give --pull-request");
        fork.refused("--branch=main", "--commit", head);
        assertThat(fork.stored("--pull-request=7")).isEqualTo(labels("ann:main", head, 7));
        assertThat(after("issue_comment", "acme", "main", main).refused()).contains("a run on issue_comment");
        assertThat(after("push", "acme", "main", main).refused()).contains("a branch from a tag", "--branch");
    }

    @Test
    void theLinkToTheJobHasItsNumberOnForgejoUnlessOneIsGiven() {
        Job job = checkingOut("heads/main")
                .on("push", "heads/main", main, PLAIN)
                .with("GITHUB_SERVER_URL", "https://git.example", "FORGEJO_RUN_NUMBER", "36");

        job.stored();
        assertThat(job.lastRun().get("link").asString()).isEqualTo("https://git.example/acme/shop/actions/runs/36");
        job.stored("--workload=other", "--link=https://ci.example/9");
        assertThat(job.lastRun().get("link").asString()).isEqualTo("https://ci.example/9");
    }

    private Job after(String event, String owner, String branch, String commit) {
        return checkingOut("heads/main")
                .on("workflow_run", "heads/main", main, workflowRun(event, owner, branch, commit));
    }
}
