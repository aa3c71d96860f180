package dev.tripcount.ci;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each pipeline has the variables that GitLab's "Predefined CI/CD variables reference" gives it, and a detached head. */
class GitlabPipelinesTest extends JobFixture {
    private Job pipeline(String ref, String commit) {
        return checkingOut(commit)
                .with("CI_COMMIT_REF_NAME", ref, "CI_COMMIT_SHA", commit)
                .with("CI_DEFAULT_BRANCH", "main", "CI_COMMIT_BEFORE_SHA", "0".repeat(40));
    }

    private Job mergeRequest(int number, String type, String owner, String source, String commit) {
        return pipeline(source, commit)
                .with(
                        "CI_MERGE_REQUEST_IID",
                        String.valueOf(number),
                        "CI_MERGE_REQUEST_EVENT_TYPE",
                        type,
                        "CI_MERGE_REQUEST_PROJECT_PATH",
                        "acme/shop",
                        "CI_MERGE_REQUEST_SOURCE_PROJECT_PATH",
                        owner + "/shop",
                        "CI_MERGE_REQUEST_SOURCE_BRANCH_NAME",
                        source,
                        "CI_MERGE_REQUEST_SOURCE_BRANCH_SHA",
                        type.equals("detached") ? "" : head,
                        "CI_MERGE_REQUEST_DIFF_BASE_SHA",
                        root);
    }

    @Test
    void aBranchIsDeepenedAndATagIsNeverTakenForMain() {
        String next = origin.commit("heads/release", main);
        Job branch = pipeline("release", next);
        assertThat(branch.stored()).isEqualTo(labels("release", next));
        assertThat(branch.ancestors()).containsExactly(main, root);
        assertThat(pipeline("main", head).with("CI_COMMIT_TAG", "main").stored())
                .isEqualTo(labels("tags/main", head));
    }

    @ParameterizedTest
    @CsvSource({"acme, topic, topic", "acme, main, pull/7/main", "ann, main, ann:main"})
    void aMergeRequestIsBuiltAloneOrMerged(String owner, String source, String branch) {
        assertThat(mergeRequest(7, "detached", owner, source, head).stored()).isEqualTo(labels(branch, head, 7));
        assertThat(mergeRequest(7, "merged_result", owner, source, merge).stored())
                .isEqualTo(labels(branch, merge, 7, head));
    }

    @Test
    void anAcceptanceHoldsInATrainAlsoForARequestBehindThatIsBuiltFirst() {
        acceptSeventh();
        String seventh = origin.commit("merge-requests/7/train", main);
        String eighth = origin.commit("merge-requests/8/train", seventh);
        String ninth = origin.commit("merge-requests/9/train", main);
        assertThat(inTrain(8, eighth).stored()).isEqualTo(labels("topic8", eighth, 8));
        assertThat(inTrain(7, seventh).stored()).isEqualTo(labels("topic7", seventh, 7));
        assertThat(inTrain(9, ninth).upload().exit()).isEqualTo(1);
    }

    private Job inTrain(int number, String commit) {
        return mergeRequest(number, "merge_train", "acme", "topic" + number, commit)
                .profiling(SLOWED);
    }

    @Test
    void anExternalPullRequestHasItsNumberOnGithub() {
        Job job = pipeline("topic", head)
                .with(
                        "CI_EXTERNAL_PULL_REQUEST_IID", "7",
                        "CI_EXTERNAL_PULL_REQUEST_SOURCE_REPOSITORY", "acme/shop",
                        "CI_EXTERNAL_PULL_REQUEST_TARGET_REPOSITORY", "acme/shop",
                        "CI_EXTERNAL_PULL_REQUEST_SOURCE_BRANCH_NAME", "topic",
                        "CI_EXTERNAL_PULL_REQUEST_SOURCE_BRANCH_SHA", head);
        assertThat(job.stored()).isEqualTo(labels("topic", head, 7));
    }
}
