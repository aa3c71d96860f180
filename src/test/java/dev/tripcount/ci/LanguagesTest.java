package dev.tripcount.ci;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Programs;
import dev.tripcount.support.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.util.FileSystemUtils;

/** The one command with each language's own test runner, on one small library that is written in each. */
@Tag("slow")
class LanguagesTest {

    enum Runner {
        PYTEST(
                "python",
                "pytest -p no:cacheprovider",
                "tally.py",
                9,
                "tests/test_tally.py",
                "def test_more():\n    tally.count(range(90_000))\n",
                "total += classify(number)\n        for other in numbers: total += other - other",
                "tests/test_tally.py::test_many",
                "tests/test_tally.py::test_few[1]",
                "tests/test_tally.py::test_few[7]"),
        GO(
                "go",
                "go test ./...",
                "tally/tally.go",
                14,
                "tally/tally_test.go",
                "func TestMore(t *testing.T) { Count(upTo(90000)) }\n",
                "total += classify(number)\n\t\tfor _, other := range numbers { total += other - other }",
                "tally/TestMany",
                "tally/TestFew"),
        VITEST(
                "vitest",
                "npx vitest run",
                "src/tally.ts",
                15,
                "src/tally.test.ts",
                "test('more', () => { const size = 90_000; count(upTo(size)); });\n",
                "total += classify(number)\n    for (const other of numbers) total += other - other",
                "src/tally.test.ts › many",
                "src/tally.test.ts › few › up to 1",
                "src/tally.test.ts › few › up to 7"),
        NODE(
                "node",
                "node --test",
                "tally.mjs",
                10,
                "test/tally.test.mjs",
                "test('more', () => { const size = 90_000; count(upTo(size)); });\n",
                "total += classify(number)\n    for (const other of numbers) total += other - other",
                "test/tally.test.mjs › many",
                "test/tally.test.mjs › few",
                "test/tally.test.mjs › few › here",
                "test/tally.test.mjs › few › in a child");

        final String folder;
        final String command;
        final String library;
        /** The line of the library's loop. */
        final int loop;

        final String testFile;
        final String newTest;
        /** The call in that loop, with a loop that calls nothing on the line after it. */
        final String slowed;

        final String tests;

        Runner(
                String folder,
                String command,
                String library,
                int loop,
                String testFile,
                String newTest,
                String slowed,
                String... tests) {
            this.folder = folder;
            this.command = command;
            this.library = library;
            this.loop = loop;
            this.testFile = testFile;
            this.newTest = newTest;
            this.slowed = slowed;
            this.tests = String.join("\n", tests);
        }
    }

    private final Api api = TestServer.shared().api();
    private final String project = Api.fresh();
    private final Path folder = Fixtures.folder();
    private final Job job = new Job(api, project, folder).with("PYTHONDONTWRITEBYTECODE", "1");

    private void checkOut(Runner runner) throws IOException {
        Programs.need(runner.command.split(" ", -1)[0]);
        FileSystemUtils.copyRecursively(Path.of("src/test/resources/counted", runner.folder), folder);
        Repository.git(folder, "init", "--initial-branch=main");
        Repository.git(folder, "add", ".");
        Repository.git(folder, "commit", "-m", "first");
        if (runner == Runner.VITEST) {
            job.run("npm", "install", "--no-package-lock", "--no-audit", "--prefer-offline")
                    .succeeded();
        }
    }

    private void commit(String file, UnaryOperator<String> edit) throws IOException {
        Files.writeString(folder.resolve(file), edit.apply(Files.readString(folder.resolve(file))));
        Repository.git(folder, "commit", "-am", "next");
    }

    private Programs.Result run(String command) {
        return job.script(("-- " + command).split(" ", -1));
    }

    private String lastRun() {
        return "/runs/" + job.lastRun().get("id").asString();
    }

    @ParameterizedTest
    @EnumSource
    void moreTestingPassesAndAQuadraticLoopFailsOnItsLine(Runner runner) throws IOException {
        checkOut(runner);
        run(runner.command).succeeded();

        assertThat(Api.column(api.get(lastRun() + "/tests"), "name"))
                .containsExactlyInAnyOrderElementsOf(runner.tests.lines().toList());
        assertThat(Api.column(api.get(lastRun() + "/functions", "q", "classify"), "call_count"))
                .as("300, 1 and 7, and none while the package loads")
                .containsExactly("308");

        commit(runner.testFile, text -> text + runner.newTest);
        assertThat(run(runner.command).succeeded())
                .contains("Tripcount: pass", "1 test is new")
                .doesNotContain("edited");

        commit(runner.testFile, text -> text.replace(runner.newTest, "").replace("= 300", "= 900"));
        assertThat(run(runner.command).succeeded()).contains("Tripcount: pass", "1 test is edited");

        commit(runner.library, text -> text.replace("total += classify(number)", runner.slowed));
        Programs.Result slowed = run(runner.command);
        assertThat(slowed.exit()).as(slowed.output()).isEqualTo(1);
        assertThat(slowed.output()).contains("Look first at `" + runner.library + ":" + (runner.loop + 2) + "`");
    }

    @ParameterizedTest
    @EnumSource(names = {"PYTEST", "GO", "NODE"})
    void aFailingTestKeepsItsStatusAndSendsNothing(Runner runner) throws IOException {
        checkOut(runner);
        commit(runner.library, text -> text.replace("return 1", "return 2"));

        Programs.Result failed = run(runner.command);

        assertThat(failed.exit()).isEqualTo(1);
        assertThat(failed.output()).contains("failed, so nothing was sent");
        assertThat(job.runs()).isZero();
    }

    @Test
    void goRunsOnlyTheTestsThatWereAskedFor() throws IOException {
        checkOut(Runner.GO);

        run("go test -run Few ./...").succeeded();

        assertThat(Api.column(api.get(lastRun() + "/tests"), "name")).containsExactly("tally/TestFew");
    }

    @Test
    void aPythonScriptIsCountedWithItsLoops() throws IOException {
        checkOut(Runner.PYTEST);
        commit("tally.py", text -> text + "count(range(14))\n");

        run("python3 tally.py").succeeded();

        assertThat(Api.column(api.get(lastRun() + "/loops"), "total_iterations"))
                .containsExactly("14");
        assertThat(Api.column(api.get(lastRun() + "/branches"), "true_count")).containsExactly("2");
    }

    @Test
    void nodeTestsThatOverlapAreOneAndSoIsAFileWithNone() throws IOException {
        checkOut(Runner.NODE);
        String imports = "import { count } from '../tally.mjs';\n";
        Files.writeString(folder.resolve("test/plain.mjs"), imports + "count([1]);");
        commit(Runner.NODE.testFile, text -> imports + """
                import { describe, it } from 'node:test';
                describe('both', { concurrency: 2 }, () => {
                  for (const name of 'ab') it(name, async () => count([await new Promise(done => setTimeout(done, 50, 1))]));
                });
                """);

        run("node --test").succeeded();

        assertThat(Api.column(api.get(lastRun() + "/tests"), "name"))
                .containsExactlyInAnyOrder("test/plain.mjs", "test/tally.test.mjs (concurrent tests)");
    }

    @Test
    void anotherReaderOfNodesCountsIsLeftThem() throws IOException {
        checkOut(Runner.NODE);

        Programs.Result both = job.with(
                        "NODE_V8_COVERAGE", folder.resolve("coverage").toString())
                .script("--", "node", "tally.mjs");

        assertThat(both.exit()).isEqualTo(2);
        assertThat(both.output()).contains("one reader only", "nothing was sent");
        assertThat(folder.resolve("coverage")).isNotEmptyDirectory();
    }
}
