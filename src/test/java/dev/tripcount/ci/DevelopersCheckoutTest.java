package dev.tripcount.ci;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Programs;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The script on a laptop, where the main branch may have any name, and the files may not be committed. */
class DevelopersCheckoutTest {
    private static final String GOOD = "events: Ir\nfl=/home/me/a b.c\nfn=work\n2 10000\n";
    private static final String BAD = GOOD.replace("10000", "30000");

    private final Api api = TestServer.shared().api();
    private final Team team = new Team(api);
    private final Path folder = Fixtures.folder();
    private final Job job = new Job(api, team.project, folder);

    private void edit(int rounds) throws IOException {
        Files.writeString(folder.resolve("a b.c"), "void work() {\n  spin(" + rounds + ");\n}\n");
    }

    private String commit() {
        Repository.git(folder, "add", "a b.c");
        Repository.git(folder, "commit", "-m", "change");
        return Repository.git(folder, "rev-parse", "HEAD");
    }

    private String begin(String branch) throws IOException {
        Repository.git(folder, "init", "--initial-branch=" + branch);
        edit(1);
        String commit = commit();
        Files.writeString(folder.resolve("untracked.txt"), "is no edit");
        job.profiling(GOOD).upload("--sources").succeeded();
        return commit;
    }

    private String mainBranch() {
        return api.get("/projects/" + team.project).get("main_branch").asString();
    }

    @ParameterizedTest
    @ValueSource(strings = {"master", "develop"})
    void aNewProjectLearnsItsMainBranch(String branch) throws IOException {
        team.rules(Map.of("history_runs", 10));
        begin(branch);
        Repository.git(folder, "checkout", "-b", "topic");
        edit(3);
        commit();
        assertThat(job.profiling(BAD).upload().exit()).isEqualTo(1);
        assertThat(mainBranch()).isEqualTo(branch);
    }

    @Test
    void aMainBranchThatWasNamedStaysAndTheCheckSaysThatItHasNoRun() throws IOException {
        api.json("PUT", "/projects/" + team.project, Map.of("main_branch", "main"))
                .expect(201);
        begin("master");
        assertThat(job.upload().succeeded()).contains("no baseline", "has no run of any commit", "main_branch");
        assertThat(mainBranch()).isEqualTo("main");
    }

    @Test
    void uncommittedEditsAreJudgedOnTheirLineAndAreNeitherMainsNorABaseline() throws IOException {
        String clean = begin("main");
        edit(3);
        String status = Repository.git(folder, "status", "--porcelain");
        Programs.Result edited = job.profiling(BAD).upload("--sources");
        assertThat(edited.exit()).isEqualTo(1);
        assertThat(edited.output()).contains("Look first at `a b.c:2`", "uncommitted edits");
        assertThat(job.lastRun().get("edited_files")).hasToString("[\"a b.c\"]");
        assertThat(Repository.git(folder, "status", "--porcelain")).isEqualTo(status);
        assertThat(api.get("/projects/" + team.project + "/commits/" + clean)
                        .get("verdict")
                        .asString())
                .isEqualTo("no_baseline");

        job.profiling(BAD + "\n").upload("--wait", "1");
        assertThat(team.check(job.lastRun().get("id").asString()).get("runs"))
                .as("repeats of the same edits")
                .hasSize(2);

        Repository.git(folder, "checkout", "-b", "topic");
        commit();
        assertThat(job.upload().exit()).isEqualTo(1);
        assertThat(job.lastRun().get("edited_files")).isEmpty();
    }

    @Test
    void editsWithoutAListOfFilesAreRefused() {
        assertThat(api.post(team.project, GOOD, "edits_id", "abc").problem(400)).contains("edited_files");
    }
}
