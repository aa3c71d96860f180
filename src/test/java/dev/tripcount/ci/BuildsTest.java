package dev.tripcount.ci;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Jvm;
import dev.tripcount.support.Programs;
import dev.tripcount.support.Sources;
import dev.tripcount.support.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.util.FileSystemUtils;

/** The one command, on real builds with each test runner. The builds fetch their own plugins and libraries. */
@Tag("slow")
class BuildsTest {
    private static final String[] MAVEN = {
        "--", Path.of("mvnw").toAbsolutePath().toString(), "--batch-mode", "--quiet", "--file", "pom.xml", "test"
    };

    private final Api api = TestServer.shared().api();
    private final String project = Api.fresh();
    private final Path folder = Fixtures.folder();
    private final Job job = new Job(api, project, folder).with("MAVEN_OPTS", Jvm.QUICK_JIT);

    private void checkOut(String build) throws IOException {
        FileSystemUtils.copyRecursively(Path.of("src/test/resources/agent", build), folder);
        Repository.git(folder, "init", "--initial-branch=main");
        Repository.git(folder, "add", ".");
        Repository.git(folder, "commit", "-m", "first");
    }

    private void commit(String file, String was, String now) throws IOException {
        String text = Files.readString(folder.resolve(file));
        assertThat(text).contains(was);
        Files.writeString(folder.resolve(file), text.replace(was, now));
        Repository.git(folder, "commit", "-am", "next");
    }

    private String newestRun() {
        return "/runs/"
                + api.get("/projects/" + project + "/runs").at("/items/0/id").asString();
    }

    @Test
    void mavenModulesWithJunit4TestNgAndKotlin() throws IOException {
        checkOut("maven");
        job.script(MAVEN).succeeded();
        assertThat(api.get(newestRun()).get("warnings")).isEmpty();
        assertThat(Api.column(api.get(newestRun() + "/tests"), "name"))
                .containsExactlyInAnyOrder(
                        "FourTest.squares()",
                        "FourTest.keepsItsArgLine()",
                        "FourTest.recurses()",
                        "NextTest.squares() ×2",
                        "NextTest.recurses()");
        assertThat(Sources.figures(api, newestRun().substring("/runs/".length()), "core/src/app/Sums.kt", "count"))
                .as("inlined code is on the lines that were written")
                .containsOnlyKeys(6, 7, 8, 12);

        commit(
                "junit4/test/FourTest.java",
                "class FourTest {",
                "class FourTest { @Test public void more() { Sums.squares(90_000); }");
        commit("core/src/app/Sums.kt", "filter { it > 0 }", "filter { one -> numbers.any { it == one } }");
        Programs.Result slowed = job.script(MAVEN);
        assertThat(slowed.exit()).as(slowed.output()).isEqualTo(1);
        assertThat(slowed.output().replace("`", ""))
                .contains("app.Sums.squares(int)", "Look first at core/src/app/Sums.kt:7", "1 test is new");
    }

    @Test
    void gradleWithSpockJunit4AndTestNg() throws IOException {
        String gradle = Programs.need("gradle");
        checkOut("gradle");
        job.script("--", gradle, "--no-daemon", "--quiet", "test", "four", "next")
                .succeeded();
        assertThat(Api.column(api.get(newestRun() + "/tests"), "name"))
                .containsExactlyInAnyOrder(
                        "SumsSpec.sums many()",
                        "SumsSpec.sums each() ×3",
                        "VintageTest.sums()",
                        "AloneTest.sums()",
                        "NextTest.sums()");

        commit(
                "test/Tests.groovy",
                "Specification {",
                "Specification {\n def 'comes first'() {\n expect:\n Sums.upTo(900_000) > 0\n }");
        assertThat(job.script("--", gradle, "--no-daemon", "--quiet", "test").succeeded())
                .contains("Tripcount: pass", "1 test is new")
                .doesNotContain("edited", "Improvements");
    }

    @Test
    void aBuildThatFailsOrRunsNoTestSendsNothing() {
        Programs.Result failed = job.replacing("mvn", "exit 7").script("--", "mvn", "test");
        assertThat(failed.exit()).isEqualTo(7);
        assertThat(failed.output()).contains("mvn failed, so nothing was sent");

        Programs.Result idle = job.replacing("mvn", "true").script("--", "mvn", "compile");
        assertThat(idle.exit()).isEqualTo(2);
        assertThat(idle.output()).contains("mvn wrote no profile");

        Programs.Result unknown = job.script("--", "make", "test");
        assertThat(unknown.exit()).isEqualTo(2);
        assertThat(unknown.output()).contains("cannot profile make");
        assertThat(job.runs()).isZero();
    }
}
