package dev.tripcount.collector.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Histogram;
import dev.tripcount.profile.Loop;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.analysis.Inconsistencies;
import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Jvm;
import dev.tripcount.support.Programs;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** The packaged agent, in JVMs of their own. */
class AgentIT {
    private static final Pattern EXPECTATION =
            Pattern.compile("(?://|;) (calls|cost|sites|loop|branch|receivers) ([^;]+)");

    private static String source(String name) throws IOException {
        return Files.readString(Path.of("src/test/resources/agent", name + ".java"));
    }

    private static Profile profile(Path file) throws IOException {
        return Fixtures.read(Files.readAllBytes(file));
    }

    private static Path run(String name, String source) throws IOException {
        Path folder = Jvm.OWN.compile(name, source, 17);
        Programs.run(Jvm.OWN.java(folder, Jvm.agent("include=app.*,count=project"), "-cp", "classes", "app." + name))
                .succeeded();
        return folder.resolve("profile.json");
    }

    @ParameterizedTest
    @CsvSource({"Flow, 8", "Flow, 17", "Crowd, 17"})
    void countsAreExactAndTheProgramBehavesAsItDid(String name, int release) throws IOException {
        assertExact(Jvm.OWN, name, release);
    }

    @ParameterizedTest
    @CsvSource({"Flow, 25", "Crowd, 21", "Newest, 25"})
    void theSameHoldsOnJdk25(String name, int release) throws IOException {
        assertExact(Jvm.jdk25(), name, release);
    }

    private static void assertExact(Jvm jvm, String name, int release) throws IOException {
        Path folder = jvm.compile(name, source(name), release);
        Function<String, String> output = agent -> Programs.run(
                        release > 17
                                ? jvm.java(folder, agent, "-p", "classes", "-m", "app/app." + name)
                                : jvm.java(folder, agent, "-cp", "classes", "app." + name))
                .succeeded();
        assertThat(output.apply(Jvm.agent("out=out/p.json,count=project")))
                .isEqualTo(output.apply(""))
                .isEqualTo(output.apply(Jvm.agent("out=out/all.json")));

        Profile profile = profile(folder.resolve("out/p.json"));
        assertThat(Inconsistencies.of(profile)).isEmpty();
        List<String> lines = source(name).lines().toList();
        List<String> expected = new ArrayList<>();
        IntStream.range(0, lines.size())
                .forEach(i -> EXPECTATION
                        .matcher(lines.get(i))
                        .results()
                        .forEach(it -> expected.add(i + 1 + " " + it.group(1) + " " + it.group(2))));
        assertThat(expected)
                .isNotEmpty()
                .isSubsetOf(facts(profile))
                .isSubsetOf(facts(Jvm.ownCounts(folder.resolve("out/all.json"))));
    }

    /** Everything recorded, as a line number and what a comment on that line would say. */
    private static List<String> facts(Profile profile) {
        return Stream.of(
                        profile.functions().stream()
                                .flatMap(it -> Stream.of(
                                                "calls " + it.calls(),
                                                "cost " + it.selfCost(),
                                                "sites " + it.callSites().total())
                                        .map(fact -> it.symbol().line() + " " + fact)),
                        profile.branches().stream()
                                .map(it -> it.line() + " branch " + it.taken() + "/" + it.notTaken()),
                        profile.loops().stream()
                                .map(it -> it.line() + " loop " + it.entries() + " " + it.iterations() + " "
                                        + it.minIterations() + " " + it.maxIterations()),
                        profile.indirectCalls().stream()
                                .map(it -> it.line() + " receivers "
                                        + it.targets().largestFirst().stream()
                                                .map(target -> target.key() + "=" + target.count())
                                                .collect(Collectors.joining(" "))))
                .flatMap(Function.identity())
                .toList();
    }

    @Test
    void twoRunsAreIdenticalAndAnEditElsewhereMovesNoLocation() throws IOException {
        Path first = run("Flow", source("Flow"));
        assertThat(run("Flow", source("Flow"))).hasSameBinaryContentAs(first);
        assertThat(profile(first).loops())
                .filteredOn(loop -> loop.location().equals("app.Flow.counted(int):loop0"))
                .singleElement()
                .extracting(loop -> loop.histogram().buckets())
                .isEqualTo(List.of(
                        new Histogram.Bucket(0, 0, 1),
                        new Histogram.Bucket(5, 5, 1),
                        new Histogram.Bucket(65, 128, 1)));

        Path edited = run(
                "Flow",
                source("Flow")
                        .replace("static int sum;", "static int sum;\n\nRunnable added() {\n return () -> {};\n}"));
        Function<Path, String> withoutLines = file -> Uncheck.get(() -> Files.readString(file))
                .replaceAll("\"line\": \\d+|(?<=\\[ )\\d+(?=, \\d+, \\d+ ])", "");
        assertThat(withoutLines.apply(edited)).isEqualTo(withoutLines.apply(first));
    }

    @Test
    void aMethodThatWouldBeTooLargeRunsUntouchedAndIsNamed() throws IOException {
        Path file = run(
                "Big",
                "package app; public class Big { static int n; static void big() {" + "if (n > 0) n++;".repeat(4_000)
                        + "} public static void main(String[] a) { big(); } }");
        assertThat(profile(file).functions())
                .extracting(FunctionCounts::key)
                .containsExactly("app.Big.main(java.lang.String[])");
        assertThat(TestServer.shared()
                        .api()
                        .post(Api.fresh(), Files.readAllBytes(file))
                        .json()
                        .get("warnings")
                        .toString())
                .contains("app.Big.big()", "too large");
    }

    @ParameterizedTest
    @CsvSource({
        "colour=red, no option \"colour\"",
        "out, not name=value",
        "include=com/acme, not a class name",
        "count=some, all or project",
        "out=., cannot be written"
    })
    void aBadOptionStopsTheJvmWithOneLine(String options, String message) {
        Programs.Result result = Programs.run(Jvm.OWN.java(Fixtures.folder(), Jvm.agent(options), "-version"));
        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.output()).hasLineCount(1).contains(message);
    }

    @Test
    void sigtermWritesTheFileUnderItsProcessId() throws Exception {
        Path folder = Jvm.OWN.compile(
                "Idle",
                "package app; public class Idle { public static void main(String[] a) throws Exception {"
                        + " while (true) { System.out.println(); Thread.sleep(60_000); } } }",
                17);
        Process process = Jvm.OWN
                .java(folder, Jvm.agent("out=p-%p.json,module=idle"), "-cp", "classes", "app.Idle")
                .start();
        assertThat(process.getInputStream().read()).isNotNegative();
        process.destroy();
        process.waitFor();
        Profile profile = profile(folder.resolve("p-" + process.pid() + ".json"));
        assertThat(profile.header().moduleName()).isEqualTo("idle");
        assertThat(profile.loops())
                .extracting(Loop::entries, Loop::maxIterations)
                .containsExactly(tuple(1L, 1L));
    }

    @Test
    void aSlowdownOfFivePercentFailsTheCheckWithItsMethodAndLoopNamed() throws IOException {
        String program = """
                package app;
                public class Shop {
                    static long total;
                    static void price(int item) { for (int i = 0; i < 40; i++) total += item ^ i; }
                    static void tax(int item) { for (int i = 0; i < %d; i++) total += item & i; }
                    public static void main(String[] a) { for (int item = 0; item < 2000; item++) { price(item); tax(item); } }
                }""";
        Team team = new Team(TestServer.shared().api()).history(Files.readString(run("Shop", program.formatted(20))));
        assertThat(team.outcome(team.commit("main", Files.readString(run("Shop", program.formatted(20))))))
                .isEqualTo("pass");
        JsonNode check = team.propose(Files.readString(run("Shop", "\n\n" + program.formatted(23))));
        assertThat(Team.outcome(check)).isEqualTo("regressed open:app.Shop.tax(int)");
        assertThat(check.at("/findings/0/share").asDouble()).isBetween(0.04, 0.06);
        assertThat(Api.column(check.at("/findings/0/explanations"), "location")).contains("app.Shop.tax(int):loop0");
    }
}
