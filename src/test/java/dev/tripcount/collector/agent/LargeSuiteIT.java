package dev.tripcount.collector.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Jvm;
import dev.tripcount.support.Programs;
import dev.tripcount.support.Sources;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A suite of 200 tests that each run the same 600 methods, of which each test keeps only the heavy ones. */
class LargeSuiteIT {
    private static final int METHODS = 600;

    private final Api api = TestServer.shared().api();
    private final Team team = new Team(api);

    private static String source(int tests, String rare) {
        return """
                public class Suite { static long sum;
                static void rare() {
                %s
                }
                static void heavy(int test) { for (int i = 0; i < 10_000 + test; i++) sum += i; }
                static void test(int test) { heavy(test); if (test == 7) rare(); %s }
                %s
                public static void main(String[] a) { for (int i = 0; i < %d; i++) { int test = i;
                dev.tripcount.collector.Region.run("t" + i, () -> test(test)); } } }
                """.formatted(rare, each("f%d();"), each("static void f%d() { sum++; }\n"), tests);
    }

    private static String each(String code) {
        return IntStream.range(0, METHODS).mapToObj(code::formatted).collect(Collectors.joining());
    }

    private String upload(String branch, String commit, String source) throws IOException {
        Path folder = Fixtures.folder();
        Files.writeString(folder.resolve("Suite.java"), source);
        JunitRuns.compile(folder, Jvm.AGENT.toString(), ".", "Suite.java");
        Programs.run(Jvm.OWN.java(folder, Jvm.QUICK_JIT, Jvm.agent("out=p.json.gz"), "Suite"))
                .succeeded();
        Sources.send(api, team.project, commit, Sources.tar("Suite.java", source))
                .expect(201);
        byte[] file = Files.readAllBytes(folder.resolve("p.json.gz"));
        assertThat(file).hasSizeLessThan(100_000);
        return api.upload(team.project, file, "branch", branch, "commit", commit, "ancestors", "base0");
    }

    @Test
    void sumsStayExactAndAFindingKeepsItsLineAndItsTest() throws IOException {
        String base = upload("main", "base0", source(200, ""));
        JsonNode light =
                api.get("/runs/" + base + "/functions", "q", "Suite.f599").at("/items/0");
        assertThat(light.get("call_count").asLong()).isEqualTo(200);
        assertThat(light.get("self_cost").asLong()).isEqualTo(200 * 5);
        List<String> weights = Api.column(api.get("/runs/" + base + "/tests", "size", 1_000), "weight");
        assertThat(weights).hasSize(200);
        assertThat(weights.stream().mapToLong(Long::parseLong).sum())
                .isEqualTo(api.get("/runs/" + base).get("total_weight").asLong());
        assertThat(api.get("/runs/" + base, "test", "t199").get("total_weight").asString())
                .isEqualTo(weights.get(0));
        assertThat(Api.column(api.get("/runs/" + base + "/functions", "test", "t199"), "name"))
                .contains("Suite.heavy(int)", "(small calls)")
                .doesNotContain("Suite.f599()");

        String slowed = upload("topic", "slowed", source(230, "for (int i = 0; i < 20_000; i++) sum += i;"));
        JsonNode check = team.check(slowed);
        assertThat(Team.outcome(check)).isEqualTo("regressed open:Suite.rare()");
        assertThat(check.at("/findings/0/tests").toString()).isEqualTo("[\"t7\"]");
        assertThat(check.get("rises"))
                .as("the new tests' small costs are no rise")
                .isEmpty();
        assertThat(api.fetch("/runs/" + slowed + "/check", "format", "markdown").text())
                .contains("Look first at `Suite.java:3`", "too small to be kept")
                .doesNotContain("now calls it");
    }
}
