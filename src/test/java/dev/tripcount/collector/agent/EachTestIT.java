package dev.tripcount.collector.agent;

import static dev.tripcount.collector.agent.JunitRuns.source;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tripcount.support.Api;
import dev.tripcount.support.Browser;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Jvm;
import dev.tripcount.support.Programs;
import dev.tripcount.support.Sources;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A small library's own tests, through the JUnit Platform, the agent and the gate. */
class EachTestIT {
    private static final String CLASS_PATH = JunitRuns.JARS + File.pathSeparator + "classes";

    private static final String SLOW_COUNT = "seen.add(word.replaceAll(\"#\", \"\"));";
    private static String unchanged;

    private final Api api = TestServer.shared().api();
    private final Team team = new Team(api);

    @BeforeAll
    static void record() throws IOException {
        unchanged = profile(List.of());
    }

    private static String profile(List<String> flags, String... edits) throws IOException {
        Path folder = Fixtures.folder();
        Files.writeString(folder.resolve("Words.java"), source("Words.java", edits));
        Files.writeString(folder.resolve("WordsTest.java"), source("WordsTest.java", edits));
        Files.writeString(folder.resolve("Main.java"), JunitRuns.launcher("WordsTest"));
        JunitRuns.compile(folder, CLASS_PATH, "classes", "Words.java", "WordsTest.java", "Main.java");
        Programs.run(Jvm.OWN.java(
                        folder,
                        Stream.concat(
                                        flags.stream(),
                                        Stream.of(
                                                Jvm.QUICK_JIT,
                                                Jvm.agent("include=app.Words*"),
                                                "-cp",
                                                CLASS_PATH,
                                                "app.Main"))
                                .toArray(String[]::new)))
                .succeeded();
        return Files.readString(folder.resolve("profile.json"));
    }

    private JsonNode propose(String... edits) throws IOException {
        Sources.send(api, team.project, "c1", Sources.tar("app/Words.java", source("Words.java")))
                .expect(201);
        Sources.send(api, team.project, "c2", Sources.tar("app/Words.java", source("Words.java", edits)))
                .expect(201);
        return team.history(unchanged).propose(profile(List.of(), edits));
    }

    /** The first test to hash a constant string pays for that. */
    private static void assertAlike(Map<String, Long> weights, Map<String, Long> usual) {
        assertThat(weights)
                .containsOnlyKeys(usual.keySet())
                .allSatisfy((test, weight) -> assertThat(weight).as(test).isCloseTo(usual.get(test), within(100L)));
    }

    private Map<String, Long> weights(String profile) {
        JsonNode tests = api.get("/runs/" + api.upload(Api.fresh(), profile) + "/tests");
        return tests.get("items")
                .valueStream()
                .collect(Collectors.toMap(
                        row -> row.get("name").asString(),
                        row -> row.get("weight").asLong()));
    }

    @Test
    void eachTestCostsTheSameInAnyOrderAndInParallelButForAPoolsWork() throws IOException {
        Map<String, Long> usual = weights(unchanged);
        assertThat(usual)
                .containsOnlyKeys(
                        "app.WordsTest.many()",
                        "app.WordsTest.few(int) ×2",
                        "app.WordsTest.titles()",
                        "app.WordsTest.headings()",
                        "app.WordsTest.pooled()")
                .doesNotContainValue(0L);
        assertAlike(
                weights(profile(List.of(
                        "-Djunit.jupiter.testmethod.order.default=org.junit.jupiter.api.MethodOrderer$MethodName"))),
                usual);

        String parallel = profile(
                List.of(
                        "-Djunit.jupiter.execution.parallel.enabled=true",
                        "-Djunit.jupiter.execution.parallel.mode.default=concurrent",
                        "-Djunit.jupiter.execution.parallel.config.strategy=fixed",
                        "-Djunit.jupiter.execution.parallel.config.fixed.parallelism=4"),
                "class WordsTest {",
                "class WordsTest { static final CountDownLatch BOTH = new CountDownLatch(2); static void meet() throws Exception { BOTH.countDown(); BOTH.await(); }",
                "void titles() {",
                "void titles() throws Exception { meet();",
                "ExecutorService pool",
                "meet(); ExecutorService pool");
        usual.put("app.WordsTest.pooled()", 0L);
        assertAlike(weights(parallel), usual);
        assertThat(parallel).contains("is unattributed");
    }

    @Test
    void workHandedToTheJdkIsAFindingWithItsCallItsLineAndItsTestsAlthoughATestIsGone() throws IOException {
        JsonNode check = propose("seen.add(word);", SLOW_COUNT, "@Test void pooled", "void pooled");
        assertThat(Api.column(check.get("findings"), "metric"))
                .containsExactly("work", "allocated_bytes", "allocated_objects");
        assertThat(api.fetch("/runs/" + check.get("run").asString() + "/check", "format", "markdown")
                        .text()
                        .replace("`", ""))
                .contains(
                        "More is spent in String.replaceAll, called at Words.java:11",
                        "Look first at app/Words.java:11, which this commit changed",
                        "It shows in 2 tests: WordsTest.many()",
                        "1 test is gone");
    }

    @Test
    void aNewTestIsANoteAndARenamedOneHidesNothing() throws IOException {
        JsonNode added =
                propose("@Test void titles", "@Test void more() { Words.count(text(90_000)); } @Test void titles");
        assertThat(Team.outcome(added)).isEqualTo("pass");
        assertThat(added.get("notes").toString()).contains("1 test is new", "more()");

        JsonNode renamed = team.propose(profile(
                List.of(),
                "void titles",
                "void capitals",
                "toUpperCase(Locale.ROOT)",
                "toUpperCase(Locale.ROOT).concat(\" \".repeat(10_000)).trim()"));
        assertThat(renamed.get("notes").toString()).contains("renamed");
        assertThat(renamed.at("/findings/0/function").asString())
                .as("though it is under 0.1%% of all tests")
                .isEqualTo("app.Words.title(java.lang.String)");
        assertThat(renamed.at("/findings/0/tests").toString())
                .isEqualTo("[\"app.WordsTest.capitals()\",\"app.WordsTest.headings()\"]");
    }

    @Test
    void aTestWhoseLiteralChangedIsNotComparedAndCodeThatChangedOnlyUnderItIsADoubt() throws IOException {
        JsonNode larger = propose("200_000", "600_000");
        assertThat(Team.outcome(larger)).isEqualTo("pass");
        assertThat(larger.get("notes").toString()).contains("1 test is edited", "many()");

        String[] edits = {
            "\"ab\"", "\"aB\"", "\"c\"", "\"C\"", "return text.toUpperCase", "return text.trim().toUpperCase"
        };
        Sources.send(api, team.project, "c3", Sources.tar("app/Words.java", source("Words.java", edits)))
                .expect(201);
        JsonNode unseen = team.propose(profile(List.of(), edits));
        assertThat(Team.outcome(unseen)).isEqualTo("inconclusive");
        assertThat(unseen.get("notes").toString()).contains("ran only in tests that were edited", "Words.title");
    }

    @Test
    void itRunsBesideJacocoAndMockito() throws IOException {
        Path exec = Fixtures.folder().resolve("jacoco.exec");
        String profile = profile(
                List.of(Jvm.jacoco(exec) + ":app.*", "-javaagent:" + Jvm.jarOf("org.mockito.Mockito")),
                "@Test void titles",
                "@Test void mocked() { try (var words = org.mockito.Mockito.mockStatic(Words.class)) { words.when(() -> Words.count(\"\")).thenReturn(7); assertEquals(7, Words.count(\"\")); }"
                        + " assertEquals(0, org.mockito.Mockito.mock(java.util.function.IntSupplier.class).getAsInt()); } @Test void titles");
        assertThat(exec).isNotEmptyFile();
        assertThat(api.post(Api.fresh(), profile).json().get("warnings")).isEmpty();
        assertThat(weights(profile).get("app.WordsTest.many()"))
                .isCloseTo(weights(unchanged).get("app.WordsTest.many()"), Percentage.withPercentage(3));
    }

    @Test
    void aRunsPagesNarrowToOneTestAndTheOldKindIsAnotherSeries() {
        String run = team.commit("main", unchanged);
        assertThat(api.get("/runs/" + run + "/functions", "test", "(static initialisers)")
                        .at("/items/0/name")
                        .asString())
                .isEqualTo("app.Words.<clinit>()");
        assertThat(api.fetch("/runs/" + run, "test", "other").problem(404)).contains("no test");
        assertThat(team.outcome(team.commit(
                        "topic",
                        Api.JSON.readTree(unchanged).asObject().without("work").toString())))
                .isEqualTo("no_baseline");
        assertThat(api.post(team.project, unchanged.replace("\"names\": [", "\"other\": ["))
                        .problem(422))
                .contains("damaged");
        try (Browser browser = new Browser(api)) {
            browser.open("/runs/" + run + "/tests");
            browser.assertUsable();
            browser.click("app.WordsTest.titles()");
            browser.click("Explore");
            assertThat(browser.text())
                    .contains("Only app.WordsTest.titles()", "Words.title")
                    .doesNotContain("Words.count");
            browser.assertUsable();
            browser.click("Show all tests");
            assertThat(browser.text()).contains("app.WordsTest.many()");
        }
    }
}
