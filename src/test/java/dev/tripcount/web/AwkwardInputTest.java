package dev.tripcount.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.CodedOutputStream;
import dev.tripcount.profile.text.Words;
import dev.tripcount.support.Api;
import dev.tripcount.support.Sources;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Whatever has been stored, every page of it opens. */
class AwkwardInputTest {
    private static final List<String> RUN_PAGES = List.of(
            "",
            "/check",
            "/functions",
            "/functions?group=package",
            "/functions?group=file",
            "/functions?group=library",
            "/paths",
            "/tree",
            "/graph",
            "/branches",
            "/loops",
            "/blocks",
            "/indirect-calls",
            "/hints",
            "/advice",
            "/details",
            "/source",
            "/tests");

    private final Api api = TestServer.shared().api();
    private final Team team = new Team(api);

    /** Each repeats what some pattern looks for, so often that a matcher which recurses would overflow. */
    static Stream<Arguments> names() {
        return Stream.of(
                        "a.|Foo.bar",
                        "a/|Foo.bar",
                        "a::|f",
                        "./|f.c",
                        "../|f.c",
                        "a$|.b(int)",
                        "a b|",
                        "(|",
                        "<|",
                        "f()|",
                        "a@|b",
                        "a#|1",
                        "a:|1",
                        "1|",
                        "/123456|",
                        "[]|",
                        "a'2|",
                        "a\\|b",
                        "a_|",
                        "src/|A.java",
                        "a, |b",
                        "x (y|.py:1)",
                        "lambda$|m$1",
                        "func1.|1",
                        "_ZN1a|E",
                        "{closure#0}::|f",
                        "é.|Foo.bar")
                .map(shape -> Arguments.of(
                        shape,
                        (shape.startsWith("/1") ? "LambdaForm$DMH" : "")
                                + shape.split("\\|", -1)[0].repeat(3_000)
                                + shape.split("\\|", -1)[1]));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("names")
    @Tag("slow")
    void aLongNameBreaksNoPage(String shape, String name) {
        for (IntFunction<String> profile : List.<IntFunction<String>>of(
                cost -> "main;" + name + " " + (cost + 1) + "\nmain;other 50003\nmain;more 50007\n",
                cost -> counted(name, cost))) {
            team.history(profile.apply(10_000), profile.apply(10_010));
            String base = team.commit("main", profile.apply(10_000));
            String head = team.commit("topic", profile.apply(90_000));
            assertThat(team.check(head).get("verdict").asString()).isEqualTo("regressed");
            visit(base, head);
        }
    }

    /** The name is a function's, its file's, a caller's and a target's. */
    private static String counted(String name, int cost) {
        return Api.JSON.writeValueAsString(new TreeMap<>(Map.of(
                "cost_unit", "bytecodes",
                "functions",
                        Map.of(
                                name,
                                Map.of(
                                        "call_count",
                                        cost,
                                        "self_cost",
                                        cost,
                                        "file",
                                        name,
                                        "line",
                                        1,
                                        "call_sites",
                                        Map.of("main:1", cost),
                                        "lines",
                                        List.of(List.of(1, cost, cost))),
                                "main",
                                Map.of("call_count", 1, "self_cost", 100, "file", "main.c", "line", 1)),
                "loops",
                        Map.of(
                                name + ":loop",
                                Map.of(
                                        "entry_count",
                                        1_000,
                                        "total_iterations",
                                        cost,
                                        "max_iterations",
                                        100,
                                        "line",
                                        1)),
                "indirect_calls",
                        Map.of("main:1", Map.of("total_calls", cost, "line", 1, "targets", Map.of(name, cost))))));
    }

    private void visit(String base, String head) {
        String commit = api.get("/runs/" + head).get("commit").asString();
        List<String> pages = new ArrayList<>(List.of(
                "/",
                "/projects/" + team.project,
                "/projects/" + team.project + "/commits/" + commit,
                "/compare?base=" + base + "&head=" + head));
        RUN_PAGES.forEach(page -> pages.add("/runs/" + head + page));
        Stream.of("json", "markdown", "junit")
                .forEach(format -> pages.add("/api/v1/runs/" + head + "/check?format=" + format));
        Stream.of("native", "csv", "text")
                .forEach(format -> pages.add("/api/v1/runs/" + head + "/export?format=" + format));
        for (String key : Api.column(api.get("/runs/" + head + "/functions"), "key")) {
            Stream.of("/function", "/sandwich", "/trend")
                    .forEach(page -> pages.add(Links.path("/runs/" + head + page, "function", key)));
        }
        Api.column(api.get("/runs/" + head + "/files"), "file")
                .forEach(file -> pages.add(Links.path("/runs/" + head + "/source", "path", file)));
        for (String page : pages) {
            Api.Answer answer = api.page(page);
            assertThat(answer.status()).as(Words.shortened(page, 200)).isEqualTo(200);
            assertThat(page.startsWith("/api") || answer.text().contains("</html>"))
                    .as(Words.shortened(page, 200))
                    .isTrue();
        }
    }

    @Test
    void aStackOfAHundredThousandFramesBreaksNoPage() {
        String stack = "a;b;".repeat(50_000);
        visit(team.commit("main", stack + "f 10000\ng 5000\n"), team.commit("topic", stack + "f 90000\ng 5000\n"));
    }

    @Test
    void aChainOfTenThousandCallsBreaksNoPage() {
        IntFunction<String> chain = cost -> "events: Ir\nfl=a.c\n"
                + IntStream.range(0, 10_000)
                        .mapToObj(i -> "fn=f%d\n1 0\ncfn=f%d\ncalls=1 1\n1 %d\n".formatted(i, i + 1, cost))
                        .collect(Collectors.joining())
                + "fn=f10000\n1 " + cost + "\n";
        visit(team.commit("main", chain.apply(10_000)), team.commit("topic", chain.apply(90_000)));
    }

    @ParameterizedTest
    @ValueSource(ints = {9_000_000, 299_990})
    void aSourceFileOfVeryManyLinesBreaksNoPage(int lines) {
        String base = team.commit("main", "events: Ir\nfl=a.c\nfn=f\n2 10000\n");
        String head = team.commit("topic", "events: Ir\nfl=a.c\nfn=f\n2 90000\n");
        Sources.send(api, base, Sources.tar("a.c", "f() {\nold();\n}" + "\n".repeat(lines)))
                .expect(201);
        JsonNode sent = Sources.send(api, head, Sources.tar("a.c", "f() {\nchanged();\n}" + "\n".repeat(lines)))
                .expect(201)
                .json();
        visit(base, head);
        assertThat(sent.get("skipped").toString().contains("more than 300,000 lines"))
                .isEqualTo(lines > 300_000);
        assertThat(api.page("/projects/" + team.project + "/commits/c2").text().contains("changed();"))
                .isEqualTo(lines < 300_000);
    }

    @Test
    void dropFramesMatchesALongNameAndAnExpressionThatIsTooLargeIsRefused() throws IOException {
        String run = api.upload(team.project, pprof("(a|b)*c", "ab".repeat(5_000) + "c"));
        assertThat(Api.column(api.get("/runs/" + run + "/functions"), "name")).containsExactly("main");
        api.upload(team.project, pprof("(a*)*b", "a".repeat(10_000)));
        for (String hostile :
                List.of("((a{1000}){1000}){1000}", "(".repeat(9_000) + "a" + ")".repeat(9_000), "a".repeat(30_000))) {
            assertThat(api.post(team.project, pprof(hostile, "a")).problem(422)).contains("too large");
        }
    }

    /** One sample, in a function that main calls. */
    private static byte[] pprof(String dropFrames, String function) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        CodedOutputStream out = CodedOutputStream.newInstance(bytes);
        out.writeByteArray(1, new byte[] {8, 1, 16, 2});
        out.writeByteArray(2, new byte[] {8, 2, 8, 1, 16, 5});
        for (byte id = 1; id <= 2; id++) {
            out.writeByteArray(4, new byte[] {8, id, 34, 2, 8, id});
            out.writeByteArray(5, new byte[] {8, id, 16, (byte) (id + 2)});
        }
        for (String text : List.of("", "samples", "count", "main", function, dropFrames)) {
            out.writeString(6, text);
        }
        out.writeInt32(7, 5);
        out.flush();
        return bytes.toByteArray();
    }
}
