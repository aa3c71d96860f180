package dev.tripcount.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Sources;
import dev.tripcount.support.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** perf script, speedscope and cProfile, beyond what every reader owes. */
class DirectInputsTest {
    private static final String PERF = """
        # captured on: Tue
        my app 2 10/11 [001] 5.1: 7 page-faults:u:
        \t4010 touch+0x4 (/bin/app)

        my app 2 10/11 [001] 5.2: 1000 cpu-clock:u:
        \t4020 std::vector<int>::at(unsigned long) const+0x10 (inlined)
        \t4020 work(int)+0x10 (/opt/my (old) app/bin (deleted))
        \t7f00 [unknown] (/usr/lib/libc.so.6)

        other 12/12 [000] 5.3: 3000 cpu-clock:u:
        \t9000 Stub 12 of: thing+0x1 (/tmp/perf-12.map)

        """;

    private static final String SPEEDSCOPE = """
        {"profiles": [
          {"name": "one", "type": "evented", "events": [{"type": "O", "frame": 0, "at": 1}, {"type": "O", "frame": 1, "at": 2},
            {"type": "C", "frame": 1, "at": 4.5}, {"type": "C", "frame": 0, "at": 5}], "unit": "milliseconds"},
          {"name": "two", "type": "sampled", "unit": "seconds", "samples": [[0, 1]], "weights": [0.01]},
          {"name": "heap", "type": "sampled", "unit": "bytes", "samples": [[0]], "weights": [64]}],
         "shared": {"frames": [{"name": "a"}, {"name": "b"}]}}""";

    private final Api api = TestServer.shared().api();
    private final String project = Api.fresh();

    private List<String> costs(String run, Object... query) {
        return api.get("/runs/" + run + "/functions", query)
                .get("items")
                .valueStream()
                .map(row -> row.get("key").asString() + " " + row.get("self_cost") + "/" + row.get("total_cost"))
                .toList();
    }

    @Test
    void eachEventOfPerfIsAMetricAndEachThreadALabel() {
        String run = api.upload(project, PERF);

        assertThat(Api.column(api.get("/runs/" + run).get("metrics"), "name"))
                .containsExactly("cpu-clock:u", "page-faults:u");
        assertThat(costs(run))
                .containsExactlyInAnyOrder(
                        "Stub 12 of: thing 3000/3000",
                        "std::vector<int>::at(unsigned long) const@/opt/my (old) app/bin! 1000/1000",
                        "work(int)@/opt/my (old) app/bin! 0/1000",
                        "[libc.so.6]@/usr/lib/libc.so.6! 0/1000");
        assertThat(costs(run, "metric", "page-faults:u")).containsExactly("touch@/bin/app! 7/7");
        assertThat(Api.column(api.get("/runs/" + run + "/labels"), "label"))
                .containsExactly("command=other", "thread=other 12", "command=my app 2", "thread=my app 2 11");
        assertThat(costs(run, "only", "thread=other 12")).containsExactly("Stub 12 of: thing 3000/3000");
        assertThat(api.fetch("/runs/" + run + "/functions", "only", "thread=x").problem(404))
                .contains("no thread or label");
    }

    @Test
    void aCutOutputOfPerfIsCalledTruncated() {
        assertThat(api.post(project, PERF.substring(0, PERF.indexOf("/usr/lib")))
                        .problem(422))
                .contains("truncated");
        assertThat(api.post(project, PERF.substring(0, PERF.indexOf("\t7f00")))
                        .expect(201)
                        .json()
                        .get("warnings")
                        .toString())
                .contains("truncated");
        assertThat(api.post(project, PERF).expect(201).json().get("warnings")).isEmpty();
    }

    @Test
    void speedscopesProfilesAddUpWithinOneKindOfUnit() {
        String run = api.upload(project, SPEEDSCOPE);

        assertThat(costs(run)).containsExactly("b 12500000/12500000", "a 1500000/14000000");
        assertThat(costs(run, "only", "profile=one")).containsExactly("b 2500000/2500000", "a 1500000/4000000");
        assertThat(costs(run, "metric", "bytes")).containsExactly("a 64/64");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "[[0, 1]] | [[0, 2]] | only 2 frames",
                "[0.01] | [] | 1 sample but 0 weights",
                "4.5 | 0.5 | earlier than",
                "\"C\", \"frame\": 1 | \"C\", \"frame\": 0 | not the innermost",
                "\"seconds\" | \"years\" | unit of time",
                "0.01 | 1e300 | too large"
            })
    void aBrokenSpeedscopeFileNamesItsFault(String old, String replacement, String fault) {
        assertThat(api.post(project, SPEEDSCOPE.replace(old, replacement)).problem(422))
                .contains(fault);
    }

    @Test
    void cProfileGivesCallersAndItsCallsAreAnExactMetric() {
        String run = api.upload(project, Fixtures.bytes("pstats/diff.prof"));

        JsonNode callers = api.get("/runs/" + run + "/callers", "function", "_calculate_ratio");
        assertThat(Api.column(callers, "name")).containsExactlyInAnyOrder("real_quick_ratio", "quick_ratio", "ratio");
        assertThat(Api.column(callers, "call_count").stream()
                        .mapToLong(Long::parseLong)
                        .sum())
                .isEqualTo(7647);
        assertThat(api.get("/runs/" + run).get("accuracy").asString()).isEqualTo("measured");
        assertThat(api.get("/runs/" + run, "metric", "calls").get("accuracy").asString())
                .isEqualTo("exact");
    }

    /** The file is what Python 3.15 sampled of mill.py beside it, and the figures are those of its pstats module. */
    @Test
    void pythonsSamplerGivesLinesAndSamplesButNoCalls() throws IOException {
        String run = api.upload(project, Files.readAllBytes(Path.of("src/test/resources/python/mill.pstats")));
        JsonNode stored = api.get("/runs/" + run);
        Map<String, JsonNode> functions = api.get("/runs/" + run + "/functions")
                .get("items")
                .valueStream()
                .collect(Collectors.toMap(row -> row.get("name").asString(), row -> row, (first, other) -> first));

        assertThat(stored.get("accuracy").asString()).isEqualTo("sampled");
        assertThat(stored.get("total_self").asLong()).isEqualTo(302_000_000);
        assertThat(functions.get("grind").get("self_cost").asLong()).isEqualTo(263_000_000);
        assertThat(functions.get("main").get("total_cost").asLong()).isEqualTo(302_000_000);
        assertThat(functions.get("grind").get("call_count").isNull()).isTrue();
        assertThat(functions.get("fib").get("total_cost").isNull()).isTrue();
        assertThat(Api.column(api.get("/runs/" + run + "/callers", "function", "grind"), "name"))
                .containsExactly("main");
    }

    @Test
    void twoMethodsOfOneNameStayApartInSpeedscope() {
        String run = api.upload(
                project,
                SPEEDSCOPE
                        .replace("{\"name\": \"a\"}", "{\"name\": \"total\", \"file\": \"bill.py\", \"line\": 19}")
                        .replace("{\"name\": \"b\"}", "{\"name\": \"total\", \"file\": \"bill.py\", \"line\": 5}"));

        assertThat(costs(run)).containsExactly("total@bill.py#1 12500000/12500000", "total@bill.py#2 1500000/14000000");
    }

    @Test
    void aHeapProfileOfV8IsRefusedAloneAndPassedOverInAnArchive() {
        String heap = """
                {"head": {"callFrame": {"functionName": "(root)"}, "selfSize": 0, "id": 1, "children": []},
                 "samples": [{"size": 64, "nodeId": 1, "ordinal": 1}]}""";

        assertThat(api.post(project, heap).problem(415)).contains("V8 heap profile");
        assertThat(api.post(project, Sources.zip("a.heapprofile", heap, "b.folded", "a;b 1\n"))
                        .expect(201)
                        .json()
                        .get("skipped")
                        .toString())
                .contains("a.heapprofile");
    }

    @Test
    void marshalledCodeIsRefusedUnread() {
        assertThat(api.post(project, HexFormat.of().parseHex("fb2903e300000000"))
                        .problem(422))
                .contains("code, which is never read");
    }

    @Test
    void aRecordingIsNarrowedToOneThread() throws IOException {
        String run = api.upload(project, Sources.sample("javac.jfr.gz"));
        JsonNode label = api.get("/runs/" + run + "/labels").at("/items/0");

        assertThat(label.get("label").asString()).isEqualTo("thread=main");
        assertThat(api.get("/runs/" + run, "only", "thread=main").get("total_self"))
                .isEqualTo(label.get("weight"));
    }

    @ParameterizedTest
    @CsvSource({
        "pstats/diff.prof, profile.prof",
        "perf-script/works.perf.txt.gz, profile.txt.gz",
        "llvm-binary/shapes.profraw, profile.profraw",
        "speedscope/evented.json, profile.json"
    })
    void anOriginalThatCameWithoutANameGetsItsExtension(String sample, String name) {
        assertThat(api.fetch("/runs/" + api.upload(project, Fixtures.bytes(sample)) + "/original")
                        .header("Content-Disposition"))
                .endsWith("''" + name);
    }

    @Test
    void aRepeatIsWarnedOfAndARefusalSuitsItsReader() {
        assertThat(api.postParts(project, "a;b 1\n", "a;b 1\n")
                        .expect(201)
                        .json()
                        .get("warnings")
                        .toString())
                .contains("same content, and both were counted");
        assertThat(api.postParts(project, "").problem(422)).contains("empty").doesNotContain("curl");
        assertThat(api.post(project, "").problem(422)).contains("--data-binary @FILE");
        assertThat(api.post(project, HexFormat.of().parseHex("7f454c4602010100ff"))
                        .problem(415))
                .contains("It is binary, and its first bytes are 7f 45 4c 46");
    }
}
