package dev.tripcount.run.upload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

/** An upload stores all that pages and checks need, so they work without its original, and write nothing. */
class ParsedOnceTest {
    /** Two tests in units of their own, in which f, on line 3, calls g. */
    private static String suite(int gInSecond, String more) {
        String test =
                "{'signature': 'a', 'functions': [[0,1,%2$d,7], [1,2,%1$d,4]], 'lines': [[0,3,1,10,3], [1,8,2,%1$d,4]], 'calls': [[0,3,1,2,%1$d,4]], 'frames': [[-1,0,3,0,10,3], [0,1,8,1,%1$d,4]]}";
        return Fixtures.json(
                "{'functions': {'f': {'file': 'a.py'}, 'g': {'file': 'a.py'}}, 'work': {'metrics': {'steps': 'instructions', 'queries': 'statements'}, 'names': ['f', 'g'], 'tests': {"
                        + "'first': " + test.formatted(100_000, 100_010) + ", 'second': "
                        + test.formatted(gInSecond, gInSecond + 10) + more + "}}}");
    }

    @Test
    @Tag("slow")
    void everyMetricLineTestAndLabelIsReadWithoutTheOriginalAndWithoutAWrite() throws IOException {
        Path data = Fixtures.folder();
        Map<String, String> runs = new HashMap<>();
        try (TestServer server = new TestServer(data)) {
            Team team = new Team(server.api()).history(suite(200_000, ""));
            runs.put("suite", team.commit("topic", suite(900_000, ", 'third': {'lines': [[1,8,1,5,0]]}")));
            runs.put("heap", server.api().upload("p", Fixtures.bytes("pprof/json-heap.pb.gz")));
            runs.put("perf", server.api().upload("p", Fixtures.bytes("perf-script/works.perf.txt.gz")));
            runs.put("lcov", server.api().upload("p", Fixtures.bytes("lcov/enough.info")));
            server.bean(JdbcClient.class).sql("delete from original_chunk").update();
        }
        try (TestServer server = new TestServer(data, "tripcount.compact-after=1h")) {
            Api api = server.api();
            JdbcClient jdbc = server.bean(JdbcClient.class);
            jdbc.sql("set query_statistics true").update();
            String suite = "/runs/" + runs.get("suite");

            assertThat(Team.outcome(api.get(suite + "/check"))).isEqualTo("regressed open:g");
            assertThat(Api.column(api.get(suite + "/tests", "metric", "queries"), "weight"))
                    .containsExactly("7", "7", "0");
            assertThat(Api.column(api.get(suite + "/lines", "path", "a.py", "test", "second"), "self_cost"))
                    .containsExactly("10", "900000");
            assertThat(Api.column(api.get(suite + "/lines", "path", "a.py"), "self_cost"))
                    .containsExactly("20", "1000005");
            assertThat(Api.column(
                            api.get(suite + "/callers", "function", "g", "test", "first", "metric", "queries"),
                            "total_cost"))
                    .containsExactly("4");
            assertThat(api.get("/runs/" + runs.get("heap"), "metric", "alloc_objects")
                            .get("total_self")
                            .asLong())
                    .isPositive();
            JsonNode label = api.get("/runs/" + runs.get("perf") + "/labels").at("/items/0");
            assertThat(api.get(
                                    "/runs/" + runs.get("perf"),
                                    "only",
                                    label.get("label").asString())
                            .get("total_self"))
                    .isEqualTo(label.get("weight"));
            assertThat(api.get("/runs/" + runs.get("lcov") + "/files").get("items"))
                    .isNotEmpty();
            runs.values()
                    .forEach(run -> Stream.of("", "/check", "/source")
                            .forEach(page -> api.page("/runs/" + run + page).expect(200)));

            assertThat(jdbc.sql("select lower(sql_statement) from information_schema.query_statistics")
                            .query(String.class)
                            .list())
                    .anyMatch(sql -> sql.contains("run_section"))
                    .noneMatch(sql -> sql.matches("(?s)(insert|update|delete).*"));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'work': {'names': ['f'], 'tests': {'t': {'lines': [[1,1,1,1,1,1]]}}}, 'functions': {}}   | no name at position 1
            {'work': {'names': ['f'], 'tests': {'t': {'lines': [[0,1,1,1,-1,1]]}}}, 'functions': {}}  | negative count
            {'work': {'names': ['f'], 'tests': {'t': {'frames': [[0,0,1,0,1,1,1]]}}}, 'functions': {}} | before its parent
            {'work': {'tests': {'t': {}}, 'metrics': {'a': 'b'}}, 'functions': {}}                     | must come before tests
            {'functions': {'f': {'file': 'a.c', 'lines': 'many'}}}                                     | must be an array
            {'functions': {'f': {'file': 'a.c', 'lines': [[1, 2]]}}}                                   | [line, self_cost, count]
            """)
    void brokenTestsAndLinesAreRefused(String file, String message) {
        assertThat(TestServer.shared()
                        .api()
                        .post(Api.fresh(), Fixtures.json(file))
                        .problem(422))
                .contains(message);
    }
}
