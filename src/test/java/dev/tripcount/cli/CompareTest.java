package dev.tripcount.cli;

import static dev.tripcount.cli.Checkout.PROFILED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Programs;
import dev.tripcount.support.Sources;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

@Tag("slow")
class CompareTest {

    private final Checkout checkout = new Checkout();

    @ParameterizedTest
    @CsvSource({
        "highlight-before.callgrind.gz, highlight-after.callgrind.gz, 1",
        "go-before.pb.gz, go-after.pb.gz, 0",
        "tomllib-unchanged-1.json.gz, tomllib-slowed-loop.json.gz, 1",
        "spelling.json.gz, spelling.json.gz, 0"
    })
    void twoFilesGetTheServersCheck(String base, String head, int exit) {
        Path samples = Path.of("src/main/resources/samples").toAbsolutePath();
        Api api = TestServer.shared().api();
        String project = Api.fresh();
        api.upload(project, Sources.sample(base), "branch", "main", "commit", "a");
        JsonNode served = api.get(
                "/runs/" + api.upload(project, Sources.sample(head), "branch", "topic", "commit", "b", "ancestors", "a")
                        + "/check");

        Checkout.Output output =
                checkout.runIn(checkout.home, "compare", "--json", samples.resolve(base), samples.resolve(head));

        JsonNode local = Api.JSON.readTree(output.out());
        assertThat(output.exit()).isEqualTo(exit);
        assertThat(List.of("verdict", "headline", "total", "tests", "advisories"))
                .allSatisfy(field -> assertThat(local.get(field)).isEqualTo(served.get(field)));
        assertThat(List.of("findings", "rises", "improvements"))
                .allSatisfy(list -> assertThat(Api.column(local.get(list), "message"))
                        .isEqualTo(Api.column(served.get(list), "message")));
    }

    @Test
    void nothingIsWrittenBesideTheFiles() throws IOException {
        Path folder = Fixtures.folder();
        String profile = "events: Ir\nfn=_Z4workv\n1 100000\n";
        Files.write(folder.resolve("run"), Sources.zip("callgrind.out", profile));
        Files.writeString(folder.resolve("run.entry"), "the user's own");

        assertThat(checkout.runIn(folder, "compare", "run", "run").exit()).isZero();
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("run", "run.entry");
    }

    @Test
    void twoFilesInARepositoryNameTheLine() throws IOException {
        checkout.commit("first", "a 100\nb 100\n");
        checkout.write("work.c", "a 100\nb 300\n");
        Files.writeString(checkout.home.resolve("base"), "events: Ir\nfl=work.c\nfn=work\n1 100000\n2 100000\n");
        Files.writeString(checkout.home.resolve("head"), "events: Ir\nfl=work.c\nfn=work\n1 100000\n2 300000\n");

        assertThat(checkout.run("compare", "../base", "../head").out())
                .contains("regressed", "work.c:2", "+ b 300", "Changed lines are those since")
                .doesNotContain("\033");
    }

    @Test
    void theWorkingTreeIsHeldAgainstTheMergeBaseAndNothingOfItIsTouched() {
        checkout.commit("first", "a 100\nb 100\n");
        checkout.git("branch", "topic");
        checkout.commit("main has moved on", "a 900\nb 900\n");
        checkout.git("checkout", "-q", "topic");
        checkout.write("work.c", "stashed");
        checkout.git("stash", "-q");
        checkout.write("work.c", "a 100\nb 100 staged\n");
        checkout.git("add", "work.c");
        checkout.write("work.c", "a 100\nb 300\n");
        checkout.write("out.prof", "the user's own");
        Map<Path, String> before = checkout.state();

        Checkout.Output slower = checkout.run("compare", "--against", "main", PROFILED);

        assertThat(slower.exit()).as(slower.err()).isEqualTo(1);
        assertThat(slower.out()).contains("work.c:2", "+ b 300", "202,000 instructions → 402,000");
        assertThat(checkout.state()).isEqualTo(before);

        checkout.write("work.c", "a 100\nb 100\n");
        assertThat(checkout.run("compare", "--against", "main", PROFILED).exit())
                .isZero();
        checkout.write("more.c", "untracked 500\n");
        assertThat(checkout.run("compare", "--against", "main", PROFILED).exit())
                .isEqualTo(1);
        assertThat(checkout.runs()).as("the base is profiled once").isEqualTo(4);
    }

    @Test
    void anInterruptionLeavesNothingBehindThatIsUsed() {
        checkout.commit("first", "hang 100\n");
        checkout.write("work.c", "a 300\n");
        Map<Path, String> before = checkout.state();

        checkout.interrupt("compare", "--against", "main", PROFILED);

        assertThat(checkout.state()).isEqualTo(before);
        assertThat(checkout.run("compare", "--against", "main", PROFILED).out())
                .contains("101,000 instructions → 301,000");
    }

    @Test
    void aBuildHasSubmodulesAndCopiesOfItsPackages() throws IOException {
        Checkout library = new Checkout();
        library.commit("library", "a 1\n");
        checkout.git("-c", "protocol.file.allow=always", "submodule", "-q", "add", library.root.toString(), "lib");
        checkout.commit("first", "a 100\n");
        checkout.write("lib/work.c", "a 500\n");
        checkout.write("node_modules/tool/index.js", "");
        Files.createSymbolicLink(checkout.root.resolve("node_modules/own"), Path.of("../lib"));
        Map<Path, String> before = checkout.state();

        Checkout.Output output = checkout.run(
                "compare",
                "--against",
                "main",
                "--file",
                "out.prof",
                "--",
                "sh",
                "-c",
                "echo changed >node_modules/tool/index.js && cp node_modules/own/work.c more.c && sh profile.sh");

        assertThat(output.out()).as(output.err()).contains("103,000 instructions → 602,000");
        assertThat(checkout.state()).isEqualTo(before);
    }

    @Test
    void pytestImportsEachCommitsOwnCodeThoughThePackageIsInstalledAsEditable() throws IOException {
        String sum = "def total(items):\n    return sum(item for item in items)\n";
        checkout.write("python/lib/sums.py", sum);
        checkout.write(
                "tests/test_sums.py", "import sums\ndef test_total():\n    assert sums.total(range(200)) == 19900\n");
        checkout.commit("first", "");
        Programs.run(
                        checkout.root,
                        Path.of(Programs.need("pytest"))
                                .resolveSibling("python")
                                .toString(),
                        "-m",
                        "venv",
                        "--without-pip",
                        "--system-site-packages",
                        ".venv")
                .succeeded();
        Programs.run(
                        checkout.root,
                        "sh",
                        "-c",
                        "echo \"$PWD/python/lib\" >\"$(echo .venv/lib/python3.??/site-packages)/sums.pth\"")
                .succeeded();
        checkout.write("python/lib/sums.py", sum.replace("in items)", "in items if any(it == item for it in items))"));

        Checkout.Output output = checkout.run("compare", "--against", "main", "--", ".venv/bin/python", "-m", "pytest");

        assertThat(output.out()).as(output.err()).contains("regressed", "python/lib/sums.py:2");
    }

    @Test
    void badInputGetsOneSentence() throws IOException {
        checkout.commit("first", "a 100\n");
        checkout.write("work.c", "broken\n");
        Files.writeString(checkout.home.resolve("stacks"), "a;b 1\n");
        Files.writeString(checkout.home.resolve("counts"), Team.program());

        Map.of(
                        List.of("../stacks", "../counts"), "These profiles are of different kinds",
                        List.of("../stacks", "absent"), "Cannot read the file \"absent\".",
                        List.of("../stacks", ".gitignore"),
                                "In \".gitignore\": The file is not in a recognised profile format.",
                        List.of("--against", "trunk", "--", "pytest"),
                                "This repository has no branch or commit \"trunk\".",
                        List.of("--against", "main", "--", "make"), "cannot profile make.",
                        List.of("--against", "main", "--file", "x", "--", "true"), "the command did not write \"x\".",
                        List.of("--against", "main", "--file", "out.prof", "--", "sh", "profile.sh"),
                                "On the working tree, the command ended with status 3",
                        List.of("--", "pytest"), "Give two profiles, or --against",
                        List.of("--quick"), "Unknown option")
                .forEach((arguments, sentence) -> assertRefused(checkout.run("compare", arguments), sentence));
        assertRefused(
                checkout.runIn(checkout.home, "compare", "--against", "main", "--", "pytest"),
                "not in a git repository");
    }

    static void assertRefused(Checkout.Output output, String sentence) {
        assertThat(output.err().lines().filter(line -> !line.matches("Profiling .*|.* was profiled before.")))
                .singleElement()
                .asString()
                .startsWith("tripcount: ")
                .contains(sentence);
        assertThat(output.out()).isEmpty();
        assertThat(output.exit()).isEqualTo(2);
    }
}
