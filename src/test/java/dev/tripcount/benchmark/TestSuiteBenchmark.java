package dev.tripcount.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.ForkedServer;
import dev.tripcount.support.Team;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.tukaani.xz.XZInputStream;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** The folder holds the agent's runs of a real test suite on successive commits, as .json.xz, the second with a heavier test. */
final class TestSuiteBenchmark {
    private static final int MANY_TESTS = 10_000;

    private final List<Path> files;
    private final Api api;
    private final List<String> runs = new ArrayList<>();
    private final AtomicInteger tinyCommits = new AtomicInteger();

    private TestSuiteBenchmark(List<Path> files, Api api) {
        this.files = files;
        this.api = api;
    }

    static void run(Path folder) throws Exception {
        List<Path> files;
        try (Stream<Path> listed = Files.list(folder)) {
            files = listed.filter(file -> file.toString().endsWith(".json.xz"))
                    .sorted()
                    .map(file -> Uncheck.get(() -> unpacked(file)))
                    .toList();
        }
        Timing.heading("what", "ms", "ratio");
        double usual;
        Path data = Fixtures.folder();
        try (ForkedServer server = new ForkedServer(data, List.of("-Xmx512m"))) {
            TestSuiteBenchmark suite = new TestSuiteBenchmark(files, server.api());
            usual = suite.landAll();
            double peer =
                    Timing.median(0, 3, () -> Peer.of("native").orElseThrow().millis(files.get(0)));
            Timing.row("upload to verdict, ÷ `json.load`", usual, usual / peer);
            Timing.row(
                    "H2's growth for each run, MB",
                    "",
                    Files.size(data.resolve("tripcount.mv.db")) / 1e6 / files.size(),
                    "");
            suite.pages();
            suite.threeAtOnce();
        }
        List<Path> larger = files.stream()
                .map(file -> Uncheck.get(() -> withManyTests(file)))
                .toList();
        try (ForkedServer server = new ForkedServer(Fixtures.folder(), List.of("-Xmx1g"))) {
            double many = new TestSuiteBenchmark(larger, server.api()).landAll();
            Timing.row(
                    "10,000 tests, " + Files.size(larger.get(0)) / 1_000_000 + " MB, ÷ the first row",
                    many,
                    many / usual);
        }
    }

    /** The median of the uploads that have a baseline. */
    private double landAll() {
        double[] millis = IntStream.range(0, files.size())
                .mapToDouble(i -> Timing.millis(() -> runs.add(
                        Timing.upload(api, "suite", files.get(i), "commit", "c" + i, "ancestors", "c" + (i - 1)))))
                .toArray();
        assertThat(runs.stream().map(this::verdict).limit(3)).containsExactly("no_baseline", "regressed", "pass");
        return DoubleStream.of(millis).skip(1).sorted().toArray()[(millis.length - 1) / 2];
    }

    private String verdict(String run) {
        return api.get("/runs/" + run).get("verdict").asString();
    }

    /** Each test and each pair is one that the server has not just shown. */
    private void pages() {
        String head = runs.get(runs.size() - 1);
        Iterator<String> tests = Api.column(api.get("/runs/" + head + "/tests", "size", 100), "name")
                .iterator();
        double test = Timing.median(
                15, () -> api.page("/runs/" + head, "test", tests.next()).expect(200));
        Timing.row("one test's page", test, "");
        List<String> order = new ArrayList<>(runs);
        double comparison = Timing.median(15, () -> {
            Collections.rotate(order, 1);
            api.page("/compare", "base", order.get(0), "head", order.get(1)).expect(200);
        });
        Timing.row("a comparison", comparison, "");
    }

    private void threeAtOnce() {
        api.upload("tiny", Team.program(), "commit", "base");
        double alone = Timing.median(30, this::uploadTiny);
        long start = System.nanoTime();
        List<CompletableFuture<String>> requests = IntStream.rangeClosed(1, 3)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        () -> verdict(Timing.upload(
                                api, "suite", files.get(i), "commit", "p" + i, "ancestors", "c0", "pull_request", i)),
                        task -> new Thread(task).start()))
                .toList();
        List<Double> beside = new ArrayList<>();
        while (!requests.stream().allMatch(CompletableFuture::isDone)) {
            beside.add(Timing.millis(this::uploadTiny));
            LockSupport.parkNanos(50_000_000);
        }
        assertThat(requests.stream().map(CompletableFuture::join)).containsOnly("regressed");
        Timing.row("three pull requests at once, all judged", (double) (System.nanoTime() - start) / 1e6, "", "");
        Collections.sort(beside);
        double median = beside.get(beside.size() / 2);
        Timing.row("a tiny upload with a finding beside them, ÷ alone", median, median / alone);
        Timing.row("the slowest of those", beside.get(beside.size() - 1), beside.get(beside.size() - 1) / alone, "");
    }

    private void uploadTiny() {
        int commit = tinyCommits.incrementAndGet();
        assertThat(api.post("tiny", Team.program("f1", 20_000), "commit", commit, "ancestors", "base", "branch", commit)
                        .expect(201)
                        .json()
                        .get("verdict")
                        .asString())
                .isEqualTo("regressed");
    }

    private static Path unpacked(Path file) throws IOException {
        Path plain = Fixtures.folder().resolve("run.json");
        try (InputStream in = new XZInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
            Files.copy(in, plain);
        }
        return plain;
    }

    /** Seven or eight copies of each test, by its name, so that every commit has the same. */
    private static Path withManyTests(Path file) throws IOException {
        Path larger = file.resolveSibling("larger.json");
        try (JsonParser in = Api.JSON.createParser(file);
                JsonGenerator out = Api.JSON.createGenerator(Files.newOutputStream(larger))) {
            while (in.nextToken() != null) {
                if (in.currentToken() == JsonToken.PROPERTY_NAME
                        && in.streamReadContext()
                                .pathAsPointer()
                                .head()
                                .toString()
                                .equals("/work/tests")) {
                    String name = in.currentName();
                    in.nextToken();
                    String test = Api.JSON.writeValueAsString(in.readValueAsTree());
                    int copies =
                            name.startsWith("(") ? 1 : (MANY_TESTS + Math.floorMod(name.hashCode(), 1_350)) / 1_350;
                    for (int copy = 0; copy < copies; copy++) {
                        out.writeName(copy == 0 ? name : name + " " + copy).writeRawValue(test);
                    }
                } else {
                    out.copyCurrentEvent(in);
                }
            }
        }
        return larger;
    }
}
