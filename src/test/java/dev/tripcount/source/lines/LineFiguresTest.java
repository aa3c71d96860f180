package dev.tripcount.source.lines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Programs;
import dev.tripcount.support.Sources;
import dev.tripcount.support.TestServer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Holds the figures for each line against those of each producer's own tool. */
class LineFiguresTest {
    private final Api api = TestServer.shared().api();
    private final Path folder = Fixtures.folder();

    private String shell(String commands) throws IOException {
        for (String file : List.of("count.c", "digits.h")) {
            Files.writeString(folder.resolve(file), Files.readString(Path.of("src/test/resources/lines", file)));
        }
        return Programs.run(folder, "sh", "-ec", commands).succeeded();
    }

    private String upload(String file) throws IOException {
        String run = api.upload(Api.fresh(), Files.readAllBytes(folder.resolve(file)));
        Sources.send(
                        api,
                        run,
                        Sources.tar(
                                "count.c",
                                Files.readString(folder.resolve("count.c")),
                                "digits.h",
                                Files.readString(folder.resolve("digits.h"))))
                .expect(201);
        return run;
    }

    /** From each match of a pattern with the groups line and figure. */
    private static Map<Integer, Long> printed(String output, String pattern) {
        Map<Integer, Long> figures = new TreeMap<>();
        for (Matcher row = Pattern.compile(pattern, Pattern.MULTILINE).matcher(output); row.find(); ) {
            figures.put(
                    Integer.parseInt(row.group("line")),
                    Long.parseLong("0" + row.group("figure").replaceAll("\\D", "")));
        }
        assertThat(figures).as(output).isNotEmpty();
        return figures;
    }

    @Test
    void gcovsCounts() throws IOException {
        Programs.need("gcov");
        shell(
                "gcc --coverage -c count.c; gcc --coverage count.o; ./a.out; gcov -b --json-format --stdout count.gcda >profile; gcov count.gcda");
        String run = upload("profile");
        for (String file : List.of("count.c", "digits.h")) {
            assertThat(Sources.figures(api, run, file, "count"))
                    .isEqualTo(printed(
                            Files.readString(folder.resolve(file + ".gcov")),
                            "^ *(?<figure>[\\d#]+)\\*?: *(?<line>\\d+):"));
        }
    }

    @Test
    void llvmCovsCountsFromItsJsonAndFromItsLcov() throws IOException {
        Programs.need("clang-19");
        shell(
                "clang-19 -fprofile-instr-generate -fcoverage-mapping count.c; ./a.out; llvm-profdata-19 merge default.profraw -o p;"
                        + " llvm-cov-19 export a.out -instr-profile p >json; llvm-cov-19 export -format=lcov a.out -instr-profile p >lcov");
        for (String run : List.of(upload("json"), upload("lcov"))) {
            for (String file : List.of("count.c", "digits.h")) {
                assertThat(Sources.figures(api, run, file, "count"))
                        .isEqualTo(printed(
                                shell("llvm-cov-19 export -format=lcov a.out -instr-profile p " + file),
                                "^DA:(?<line>\\d+),(?<figure>\\d+)"));
            }
        }
    }

    @Test
    void callgrindsCostsWithInlinedCodeWhereItWasWritten() throws IOException {
        Programs.need("callgrind_annotate");
        String annotated = shell(
                "gcc -O1 -g count.c; valgrind -q --tool=callgrind --collect-jumps=yes --dump-instr=yes --callgrind-out-file=profile ./a.out;"
                        + " callgrind_annotate --auto=yes --threshold=100 --context=100 --show-percs=no profile");
        String run = upload("profile");
        for (String file : List.of("count.c", "digits.h")) {
            List<String> rows = annotated
                    .split("-- Auto-annotated source: \\S*" + file)[1]
                    .lines()
                    .skip(4)
                    .filter(row -> !row.contains("=> "))
                    .toList();
            Map<Integer, Long> expected = new TreeMap<>();
            for (int line = 1; line <= Files.readAllLines(folder.resolve(file)).size(); line++) {
                String figure = rows.get(line - 1).strip().split(" ")[0].replace(",", "");
                if (!figure.equals(".")) {
                    expected.put(line, Long.parseLong(figure));
                }
            }
            assertThat(Sources.figures(api, run, file, "self_cost"))
                    .hasSizeGreaterThan(1)
                    .isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @CsvSource({"json-cpu.pb.gz, cpu, ns", "json-heap.pb.gz, alloc_space, B"})
    void pprofsFlatAndCumulativeCosts(String name, String metric, String unit) {
        String top = Programs.run(
                        Fixtures.PROFILES.resolve("pprof"),
                        Programs.need("go"),
                        "tool",
                        "pprof",
                        "-top",
                        "-lines",
                        "-nodefraction=0",
                        "-unit=" + unit,
                        "-sample_index=" + metric,
                        name)
                .succeeded();
        String run = api.upload(Api.fresh(), Fixtures.bytes("pprof/" + name), "metric", metric);
        for (String file : List.of("encoding/json/decode.go", "encoding/json/encode.go")) {
            String named = api.get("/runs/" + run + "/files", "q", file)
                    .at("/items/0/file")
                    .asString();
            String place = ".* \\S*" + file + ":(?<line>\\d+)";
            assertThat(Sources.figures(api, run, named, "self_cost"))
                    .isEqualTo(printed(top, "^ *(?<figure>\\d+)" + place));
            assertThat(Sources.figures(api, run, named, "total_cost"))
                    .isEqualTo(printed(top, "^ *(?:\\S+ +){3}(?<figure>\\d+)" + place));
        }
    }

    @Test
    void jfrsTopFrames() throws IOException {
        byte[] packed = Fixtures.bytes("jfr/javac-25.jfr.gz");
        Files.copy(new GZIPInputStream(new ByteArrayInputStream(packed)), folder.resolve("run.jfr"));
        Map<String, Map<Integer, Long>> expected = new TreeMap<>();
        for (RecordedEvent event : RecordingFile.readAllEvents(folder.resolve("run.jfr"))) {
            if (event.getEventType().getName().equals("jdk.ExecutionSample")) {
                RecordedFrame top = event.getStackTrace().getFrames().get(0);
                String type = top.getMethod().getType().getName();
                if (top.getLineNumber() > 0 && !type.contains("$$Lambda")) {
                    expected.computeIfAbsent(type.split("\\$")[0].replace('.', '/') + ".java", file -> new TreeMap<>())
                            .merge(top.getLineNumber(), 1L, Long::sum);
                }
            }
        }
        String run = api.upload(Api.fresh(), packed);
        assertThat(expected)
                .hasSizeGreaterThan(10)
                .allSatisfy((file, lines) ->
                        assertThat(aboveZero(run, file)).as(file).isEqualTo(lines));
    }

    private Map<Integer, Long> aboveZero(String run, String file) {
        Map<Integer, Long> figures = Sources.figures(api, run, file, "self_cost");
        figures.values().removeIf(cost -> cost == 0);
        return figures;
    }

    @Test
    void v8sTicksForEachPosition() {
        String profile = Fixtures.gunzipped("cpuprofile/tsc.cpuprofile.gz");
        Map<Integer, Long> expected = new TreeMap<>();
        Api.JSON
                .readTree(profile)
                .get("nodes")
                .valueStream()
                .filter(node -> node.at("/callFrame/url").asString().endsWith("tsc.js"))
                .flatMap(node -> node.path("positionTicks").valueStream())
                .forEach(ticks -> expected.merge(
                        ticks.get("line").asInt(), ticks.get("ticks").asLong(), Long::sum));
        String run = api.upload(Api.fresh(), profile);
        assertThat(aboveZero(
                        run,
                        api.get("/runs/" + run + "/files", "q", "tsc.js")
                                .at("/items/0/file")
                                .asString()))
                .hasSizeGreaterThan(50)
                .isEqualTo(expected);
    }

    @Test
    void pySpysLinesCountARecursiveStackOnce() {
        String run = api.upload(
                Api.fresh(),
                "<module> (app.py:9);walk (app.py:3);walk (app.py:3);walk (app.py:2) 7\n<module> (app.py:9);walk (app.py:3) 4\n");
        assertThat(Sources.figures(api, run, "app.py", "self_cost")).isEqualTo(Map.of(2, 7L, 3, 4L, 9, 0L));
        assertThat(Sources.figures(api, run, "app.py", "total_cost")).isEqualTo(Map.of(2, 7L, 3, 11L, 9, 11L));
    }

    @Test
    void theAgentsLinesAddUpToItsRunAndCountEachExecution() {
        JsonNode run =
                api.post(Api.fresh(), Sources.sample("shapes-agent.json.gz")).json();
        String id = run.get("id").asString();
        assertThat(Sources.figures(api, id, "Shapes.java", "self_cost").values().stream()
                        .mapToLong(cost -> cost)
                        .sum())
                .isEqualTo(run.get("total_weight").asLong());
        assertThat(Sources.figures(api, id, "Shapes.java", "count"))
                .containsAllEntriesOf(Map.of(32, 24L, 52, 133_548L, 54, 3_600L, 60, 3_601L));
    }

    @Test
    void shardsAndMergesSumTheirLines() {
        String project = Api.fresh();
        String run = api.upload(project, Sources.profileOf("a.c"), "commit", "c", "shard", "1/2");
        assertThat(Sources.figures(api, run, "a.c", "self_cost")).isEqualTo(Map.of(2, 10L));
        api.upload(project, Sources.profileOf("a.c"), "commit", "c", "shard", "2/2");
        assertThat(Sources.figures(api, run, "a.c", "self_cost")).isEqualTo(Map.of(2, 20L));
        String other = api.upload(project, Sources.profileOf("a.c", "b.c"));
        String merge = api.json("POST", "/projects/" + project + "/merges", Map.of("runs", List.of(run, other)))
                .json()
                .get("id")
                .asString();
        assertThat(Sources.figures(api, merge, "a.c", "self_cost")).isEqualTo(Map.of(2, 30L));
    }
}
