package dev.tripcount.ci;

import static dev.tripcount.ci.Payloads.pullRequest;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Programs;
import dev.tripcount.support.Team;
import org.junit.jupiter.api.Test;

class WaitTest extends JobFixture {
    private Job onPullRequest(Job job) {
        return job.on("pull_request", "pull/7/merge", merge, pullRequest("acme", "topic", head));
    }

    @Test
    void aCommitWithNoRunOrAMissingWorkloadFailsAtTheDeadline() {
        baseline("search", "checkout");
        Job job = onPullRequest(checkingOut("pull/7/merge"));
        Programs.Result none = job.script("--wait=0");
        assertThat(none.exit()).isEqualTo(2);
        assertThat(none.output()).contains("no run of the commit");

        Programs.Result one = job.upload("--workload=search", "--wait=1", "--warn-only");
        assertThat(one.exit()).isEqualTo(2);
        assertThat(one.output()).contains("Waiting for", "checkout", "still incomplete");
        assertThat(job.upload("--workload=checkout", "--wait=60").succeeded()).contains("2 workloads");
    }

    @Test
    void aLastJobWithoutACheckoutWaitsForEachWorkloadAndGivesTheWorstVerdict() {
        baseline("search", "checkout");
        Job gate = onPullRequest(withoutCheckout());
        gate.write("search", Team.program());
        gate.write("checkout", SLOWED);
        // Each pause lets one more job finish.
        gate.replacing("sleep", """
                cd "$(dirname "$0")"
                next=$(ls search checkout 2>/dev/null | tail -n 1)
                sh tripcount.sh --workload "$next" "$next" >/dev/null; rm "$next"
                """);
        Programs.Result result = gate.script("--wait=60", "--junit=report.xml");
        assertThat(result.exit()).as(result.output()).isEqualTo(1);
        assertThat(gate.folder.resolve("report.xml")).content(UTF_8).contains("search", "checkout", "<failure");
        gate.script("--wait=0", "--warn-only").succeeded();

        Job onTarget = checkingOut("heads/main")
                .on("pull_request_target", "heads/main", main, pullRequest("ann", "topic", head));
        assertThat(onTarget.script("--wait=0").exit()).isEqualTo(1);
        assertThat(withoutCheckout().script("--wait=0", "--commit", head).exit())
                .isEqualTo(1);
    }

    @Test
    void aRequestFromMainDoesNotGetMainsVerdict() {
        baseline("default");
        String release = origin.commit("pull/7/merge", origin.commit("heads/release", root), main);
        Job job = checkingOut("pull/7/merge")
                .on("pull_request", "pull/7/merge", release, pullRequest("acme", "main", main));
        assertThat(job.profiling(SLOWED).upload("--wait=0").exit()).isEqualTo(1);
        assertThat(job.labels()).isEqualTo(labels("pull/7/main", release, 7, main));
    }

    @Test
    void itNeedsACommit() {
        Programs.Result result = withoutCheckout().script("--wait=60");
        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.output()).contains("needs a commit");
    }
}
