package dev.tripcount.collector.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tripcount.support.Api;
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
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** An application's tests, on Spring's JDBC, a pool, H2 and Mockito, with no option to say what is the project. */
class ApplicationIT {
    private static final String CLASS_PATH = Stream.of(
                    "org.springframework.jdbc.core.JdbcTemplate",
                    "org.springframework.dao.DataAccessException",
                    "org.springframework.beans.BeanUtils",
                    "org.springframework.util.ConcurrentLruCache",
                    "org.springframework.expression.Expression",
                    "org.apache.commons.logging.Log",
                    "org.slf4j.Logger",
                    "com.zaxxer.hikari.HikariDataSource",
                    "org.h2.Driver")
            .map(Jvm::jarOf)
            .collect(Collectors.joining(
                    File.pathSeparator,
                    String.join(File.pathSeparator, "target/classes", "target/test-classes", JunitRuns.JARS, ""),
                    ""));

    private static String unchanged;

    private final Api api = TestServer.shared().api();
    private final Team team = new Team(api);

    @BeforeAll
    static void record() throws IOException {
        unchanged = profile(JunitRuns.launcher("PetsTest"));
    }

    private static String source(String name, String... edits) throws IOException {
        return JunitRuns.source("store/" + name, edits);
    }

    private static String profile(String main, String... edits) throws IOException {
        Path folder = Fixtures.folder();
        for (String name : List.of("Pets.java", "Fixtures.java", "PetsTest.java")) {
            Files.writeString(folder.resolve(name), source(name, edits));
        }
        Files.writeString(folder.resolve("Main.java"), main);
        JunitRuns.compile(folder, CLASS_PATH, "target/classes", "Pets.java");
        JunitRuns.compile(folder, CLASS_PATH, "target/test-classes", "Fixtures.java", "PetsTest.java", "Main.java");
        Programs.run(Jvm.OWN.java(folder, Jvm.QUICK_JIT, Jvm.agent("out=p.json"), "-cp", CLASS_PATH, "app.Main"))
                .succeeded();
        return Files.readString(folder.resolve("p.json"));
    }

    private Map<String, JsonNode> tests(String run, String metric) {
        return api.get("/runs/" + run + "/tests", "metric", metric)
                .get("items")
                .valueStream()
                .collect(Collectors.toMap(row -> row.get("name").asString().replace("app.PetsTest.", ""), row -> row));
    }

    private static long weight(Map<String, JsonNode> tests, String name) {
        return tests.get(name).get("weight").asLong();
    }

    @Test
    void librariesCountButMocksHelpersAndLastingCachesDoNot() {
        String run = team.commit("main", unchanged);
        Map<String, JsonNode> work = tests(run, "work");
        assertThat(weight(work, "mocked()"))
                .isCloseTo(weight(work, "faked()"), within(10L))
                .isBetween(2_000L, 3_000L);
        assertThat(weight(work, "helped()")).isBetween(5_000L, 200_000L);
        assertThat(work.get("helped()").get("heaviest_function").asString()).isEqualTo("app.PetsTest.helped()");
        assertThat(Api.column(api.get("/runs/" + run + "/functions"), "name"))
                .noneMatch(name -> name.contains("Fixtures"));
        assertThat(weight(work, "cachedFirst()")).isCloseTo(weight(work, "cachedSecond()"), within(2_000L));
        assertThat(weight(work, "cachedAnew()")).isGreaterThan(300_000);

        assertThat(weight(tests(run, "allocated_objects"), "makes()"))
                .as("in a hidden class")
                .isEqualTo(500);

        Map<String, JsonNode> statements = tests(run, "sql_statements");
        assertThat(Stream.of("lists()", "helped()", "threaded()", "mocked()").map(test -> weight(statements, test)))
                .as("once each, although the pool wraps the driver")
                .containsExactly(1L, 1L, 1L, 0L);
    }

    @Test
    void aQueryForEachRowIsNamedWithItsLoopAndItsLibraries() throws IOException {
        String[] edits = {
            "names.addAll(database.query(\"select name, id from pets where owner_id < ?\", (row, i) -> row.getString(1), owners));",
            "for (int owner = 0; owner < owners; owner++)\n names.addAll(database.query(\"select name, id from pets where name <> 'secret' and owner_id = \" + owner, (row, i) -> row.getString(1)));"
        };
        Sources.send(api, team.project, "c1", Sources.tar("app/Pets.java", source("Pets.java")))
                .expect(201);
        Sources.send(api, team.project, "c2", Sources.tar("app/Pets.java", source("Pets.java", edits)))
                .expect(201);
        String slowed = profile(JunitRuns.launcher("PetsTest"), edits);
        String check = "/runs/" + team.history(unchanged).commit("topic", slowed) + "/check";

        assertThat(slowed).doesNotContain("secret");
        assertThat(api.fetch(check, "format", "markdown").text())
                .contains(
                        "It runs `select … from pets where name <> ? and owner_id = ?` 42 times, was 0, in the loop at `Pets.java:17`.",
                        "Look first at `app/Pets.java:18`",
                        "an estimated fifth of the work or more was done by libraries on other threads",
                        "PetsTest.threaded()");
        assertThat(api.get(check).toString()).contains("More is spent in JdbcTemplate.query", "The rise went to h2 (");
        assertThat(api.page(check).expect(200).text()).contains("where name &lt;&gt; ? and");
    }

    @Test
    void removingTheTestsThatComeFirstFailsNothing() throws IOException {
        String fewer = profile(
                JunitRuns.launcher("PetsTest"),
                "@Test void cachedAnew",
                "void cachedAnew",
                "@Test void cachedFirst",
                "void cachedFirst",
                "@Test void helped",
                "void helped");
        assertThat(Team.outcome(team.history(unchanged).propose(fewer))).isEqualTo("pass");
    }

    @Test
    void aMethodBetweenTheProjectAndALibraryIsNeitherAFindingNorAnImprovement() throws IOException {
        JsonNode check = team.history(unchanged)
                .propose(
                        profile(
                                JunitRuns.launcher("PetsTest"),
                                "public List<String> names(int owners) {",
                                "public List<String> names(int owners) { return load(owners); } List<String> load(int owners) {"));
        assertThat(Team.outcome(check)).isEqualTo("pass");
        assertThat(check.get("improvements")).isEmpty();
    }

    @Test
    void testsThatNoRunnerBeganAreAWarning() throws IOException {
        String byHand = profile(
                "package app; public class Main { public static void main(String[] a) { new PetsTest().lists(); } }");
        assertThat(team.history(byHand).propose(byHand).get("notes").toString())
                .contains("test classes ran, but no test was seen");
    }

    @Test
    void runsThatWereCountedTheOldWayAreNoBaselineAndAreNotWaitedFor() {
        String old = unchanged.replace("\"agent_counting\"", "\"other\"");
        assertThat(team.outcome(team.history(old).commit("main", unchanged))).isEqualTo("no_baseline");
        team.commit("main", unchanged);
        assertThat(api.get("/projects/" + team.project + "/commits/c3")
                        .get("verdict")
                        .asString())
                .isEqualTo("pass");
    }
}
