package dev.tripcount.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Sources;
import dev.tripcount.support.TestServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** One library's counts as Go's and JavaScript's own tools recorded them, through the API. */
class CountsOfLanguagesTest {

    private static final Path COUNTED = Path.of("src/test/resources/counted");
    private static final String GO = "tally/tally.go";
    private static final String TS = "src/tally.ts";

    private final Api api = TestServer.shared().api();
    private final String project = Api.fresh();

    private static String text(String path) {
        return Uncheck.get(() -> Files.readString(COUNTED.resolve(path)));
    }

    private static String recorded(String name) {
        return text("recorded/" + name);
    }

    private void sendSources(Object... pathsAndContents) {
        Sources.send(api, project, "c1", Sources.tar(pathsAndContents)).expect(201);
    }

    private String upload(String content) {
        return api.upload(project, content, "commit", "c1");
    }

    private List<String> rows(String run, String list, String... fields) {
        return api.get("/runs/" + run + "/" + list)
                .get("items")
                .valueStream()
                .map(row -> Stream.of(fields)
                        .map(field -> row.get(field).asString("null"))
                        .collect(Collectors.joining(" ")))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void goBlocksGetTheirFunctionsBranchesAndLoopsWheneverTheSourcesCome(boolean first) {
        if (first) {
            sendSources(GO, text("go/" + GO));
        }
        String run = upload(recorded("tally.cover"));
        if (!first) {
            assertThat(rows(run, "functions", "name", "weight"))
                    .containsExactly("example.com/shop/tally/tally.go 1086");
            sendSources(GO, text("go/" + GO));
        }

        assertThat(rows(run, "functions", "name", "call_count", "weight"))
                .containsExactly("example.com/shop/tally.classify 358 716", "example.com/shop/tally.Count 4 370");
        assertThat(rows(run, "branches", "line", "true_count", "false_count")).containsExactly("6 95 263");
        assertThat(rows(run, "loops", "line", "entry_count", "total_iterations", "histogram"))
                .containsExactly("14 4 358 null");
        assertThat(api.get("/runs/" + run).get("warnings")).isEmpty();
    }

    @Test
    void goSourcesOfAnotherVersionAreNotUsed() {
        sendSources(GO, "package tally\n\nfunc Other() {}\n");

        assertThat(rows(upload(recorded("tally.cover")), "functions", "name"))
                .containsExactly("example.com/shop/tally/tally.go");
    }

    @Test
    void aGoBlockThatSeveralPackagesCoverIsSummed() {
        String once = recorded("tally.cover");

        assertThat(rows(upload(once + once.replace("mode: count\n", "")), "functions", "weight"))
                .containsExactly("2172");
    }

    @ParameterizedTest
    @CsvSource({"vitest-v8.json, 308, 45 263", "vitest-istanbul.json, 308, 45 263", "c8.json, 700, "})
    void istanbulsJsonIsReadAsEachToolWritesIt(String file, long calls, String branch) {
        String run = upload(recorded(file));

        assertThat(rows(run, "functions", "name", "call_count", "line")).contains("classify " + calls + " 6");
        assertThat(rows(run, "branches", "true_count", "false_count"))
                .isEqualTo(Stream.ofNullable(branch).toList());
        assertThat(rows(run, "loops", "line")).isEmpty();
    }

    @Test
    void nodesCoverageFollowsItsOwnSourceMaps() {
        assertThat(rows(upload(recorded("bench.v8.json")), "functions", "name", "call_count", "file", "line"))
                .contains("classify 700 file:///src/shop/src/tally.ts 6", "count 10 file:///src/shop/src/tally.ts 13");
    }

    @Test
    void eachTokenThatTheCollectorListsWeighsAsOftenAsTheInnermostRangeAroundItRan() {
        String run = upload(Fixtures.json("""
                {'source-map-cache': {'a.js': {'lineLengths': [9, 9, 9, 9], 'tokens': [0, 5, 5, 2, 2, 6, 10]}}, 'result': [{'url': 'a.js', 'functions': [
                  {'functionName': 'outer', 'isBlockCoverage': true, 'ranges': [
                    {'startOffset': 0, 'endOffset': 39, 'count': 2}, {'startOffset': 10, 'endOffset': 29, 'count': 100}]},
                  {'functionName': 'unused', 'ranges': [{'startOffset': 20, 'endOffset': 25, 'count': 0}]}]}]}
                """));

        assertThat(rows(run, "functions", "name", "weight")).containsExactly("outer " + (2 * 2 + 3 * 100 + 2));
    }

    @ParameterizedTest
    @ValueSource(strings = {"archive", "sources", "inline"})
    void aCpuProfileFollowsASourceMap(String where) {
        String map = recorded("bench.mjs.map");
        String script = recorded("bench.mjs");
        String run;
        if (where.equals("archive")) {
            run = api.upload(
                    project,
                    Sources.zip("bench.cpuprofile", recorded("bench.cpuprofile"), "dist/bench.mjs.map", map),
                    "commit",
                    "c1");
            sendSources(TS, text("vitest/" + TS));
        } else {
            run = upload(recorded("bench.cpuprofile"));
            assertThat(rows(run, "functions", "name", "line")).contains("count 8");
            String inline =
                    "data:application/json;base64," + Base64.getEncoder().encodeToString(map.getBytes(UTF_8));
            sendSources(
                    TS,
                    text("vitest/" + TS),
                    "dist/bench.mjs",
                    where.equals("inline") ? script.replace("bench.mjs.map", inline) : script,
                    where.equals("inline") ? "other" : "dist/bench.mjs.map",
                    map);
        }

        assertThat(rows(run, "functions", "name", "file", "line")).contains("count file:///src/shop/src/tally.ts 13");
        assertThat(Sources.figures(api, run, TS, "self_cost")).containsKey(16);
    }

    @Test
    void aBrokenSourceMapCostsOnlyItsLines() {
        JsonNode run = api.post(
                        project, Sources.zip("a.cpuprofile", recorded("bench.cpuprofile"), "bench.mjs.map", "{"))
                .expect(201)
                .json();

        assertThat(run.get("warnings").toString()).contains("bench.mjs.map", "was not followed");
    }

    @Test
    void flagsAreRefusedWithTheCommandThatGivesCounts() {
        String flags = "{'result': [{'url': 'a.js', 'functions': [{'functionName': 'f', 'isBlockCoverage': false,"
                + " 'ranges': [{'startOffset': 0, 'endOffset': 9, 'count': 1}]}]}]}";

        assertThat(api.post(project, recorded("flags.cover")).problem(422)).contains("-covermode=count");
        assertThat(api.post(project, recorded("coverage-py.info")).problem(422)).contains("tripcount.sh -- pytest");
        assertThat(api.post(project, Fixtures.json(flags)).problem(422)).contains("NODE_V8_COVERAGE");
    }

    @Test
    void countsOfOneAreNotTakenForFlags() {
        api.upload(project, "mode: count\na/b.go:1.1,2.2 1 1\n");
        api.upload(project, "SF:a.c\nFN:1,f\nFNDA:1,f\nDA:1,1\nend_of_record\n");
    }

    @Test
    void droppedRecordsAreOnTheReceipt() {
        assertThat(api.post(project, recorded("c8.info"))
                        .expect(201)
                        .json()
                        .get("skipped")
                        .toString())
                .contains("6 BRDA records");
        assertThat(api.post(project, recorded("c8.json"))
                        .expect(201)
                        .json()
                        .get("skipped")
                        .toString())
                .contains("all of c8's");
    }
}
