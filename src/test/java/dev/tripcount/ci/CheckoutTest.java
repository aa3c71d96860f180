package dev.tripcount.ci;

import static dev.tripcount.ci.Repository.git;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the script takes from git, and what it leaves alone. */
class CheckoutTest extends JobFixture {
    @ParameterizedTest
    @CsvSource({"1, 101", "20, 101", "130, 130"})
    void aShallowCloneIsDeepenedAndNeverShortened(int before, String after) {
        origin.grow(150);
        Job job = in(origin.cloneMain(before));
        job.stored();
        assertThat(job.ancestors()).hasSize(100);
        assertThat(git(job.folder, "rev-list", "--count", "HEAD")).isEqualTo(after);
    }

    @Test
    void deepeningOneBranchDoesNotShortenAnother() {
        String topic = origin.commit("heads/topic", origin.grow(150));
        Job job = in(origin.cloneMain(130));
        git(job.folder, "fetch", "--depth=1", "origin", "topic:topic");
        job.stored("--commit", topic, "--branch=topic");
        assertThat(job.ancestors()).hasSize(100);
        assertThat(Integer.parseInt(git(job.folder, "rev-list", "--count", "main")))
                .isGreaterThanOrEqualTo(130);
    }

    @Test
    void whenOriginDoesNotAnswerGitsErrorIsShownAndTheParentsAreSent() {
        Job job = checkingOut("pull/7/merge");
        git(
                job.folder,
                "remote",
                "set-url",
                "origin",
                job.folder.resolve("gone").toString());
        assertThat(job.upload().succeeded()).contains("fatal:", "gone", "could not fetch");
        assertThat(job.ancestors()).containsExactly(main, head);
    }

    @Test
    void aCheckoutOfAnotherUserIsRefusedUnlessTheRunIsNamedByHand() {
        Job job = checkingOut(head)
                .with(
                        "GIT_TEST_ASSUME_DIFFERENT_OWNER",
                        "1",
                        "GIT_CONFIG_GLOBAL",
                        "/dev/null",
                        "GIT_CONFIG_NOSYSTEM",
                        "1");
        assertThat(job.refused()).contains("safe.directory", "--branch and --commit");
        assertThat(job.stored("--branch=topic", "--commit", head)).isEqualTo(labels("topic", head));
    }

    @Test
    void aJobInAContainerTrustsItsOwnWorkspaceAndKeepsItsGitSettings() {
        Job job = checkingOut("pull/7/merge")
                .on("pull_request", "pull/7/merge", merge, Payloads.pullRequest("acme", "topic", head));
        String remote = git(job.folder, "remote", "get-url", "origin");
        git(job.folder, "remote", "set-url", "origin", "alias:");
        Path settings = job.write(
                "gitconfig",
                "[url \"%s\"]\ninsteadOf = alias:\n[safe]\ndirectory = %s/.git\n"
                        .formatted(remote, origin.folder.toAbsolutePath()));
        job.with(
                "GIT_TEST_ASSUME_DIFFERENT_OWNER",
                "1",
                "GIT_CONFIG_GLOBAL",
                settings.toString(),
                "GIT_CONFIG_NOSYSTEM",
                "1");

        assertThat(job.with("GITHUB_WORKSPACE", "/elsewhere").refused()).contains("safe.directory");
        assertThat(job.with("GITHUB_WORKSPACE", job.folder.toAbsolutePath().toString())
                        .stored())
                .isEqualTo(labels("topic", merge, 7, head));
        assertThat(job.ancestors()).containsExactly(main, head, root);
    }

    /** Git Bash converts a path that is a whole argument. In a file, Windows's curl needs it as cygpath prints it. */
    @Test
    void underGitBashCurlIsGivenWindowsPaths() throws IOException {
        Job job = checkingOut("heads/main");
        Files.writeString(job.folder.resolve("main.c"), "int main;");
        git(job.folder, "add", "main.c");
        git(job.folder, "commit", "--message=Start");
        Files.createSymbolicLink(job.folder.resolve("C:"), Path.of("/"));
        job.replacing("cygpath", "case $3 in /*) echo \"C:$3\" ;; *) echo \"$3\" ;; esac")
                .replacing("curl", """
                        for argument; do
                          case $argument in @/*) exit 26 ;; */upload) ! grep -q '@."[./]' "$argument" || exit 26 ;; esac
                        done
                        exec %s "$@"
                        """.formatted(Programs.need("curl")));

        assertThat(job.stored("--sources", "--retries=0", "--branch=main"))
                .isEqualTo(labels("main", git(job.folder, "rev-parse", "HEAD")));
    }

    @Test
    void withoutGitACheckoutIsNotTakenForMain() {
        Job job = checkingOut(head).without("git");
        assertThat(job.refused()).contains("install git");
        assertThat(job.with("CI_COMMIT_REF_NAME", "topic", "CI_COMMIT_SHA", head)
                        .stored())
                .isEqualTo(labels("topic", head));
    }

    @Test
    void aDetachedHeadTakesTheNameOfItsOnlyBranch() {
        Job job = in(origin.folder);
        git(origin.folder, "switch", "--detach", root);
        assertThat(job.stored()).isEqualTo(labels("detached", root));
        git(origin.folder, "switch", "--detach", main);
        assertThat(job.stored()).isEqualTo(labels("main", main));
        origin.point("heads/topic", main);
        assertThat(job.stored()).isEqualTo(labels("detached", main));
    }

    @Test
    void outsideARepositoryARunGoesOnMain() {
        assertThat(withoutCheckout().stored()).isEqualTo("main");
    }
}
