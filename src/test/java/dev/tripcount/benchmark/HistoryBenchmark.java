package dev.tripcount.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.ForkedServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Checks and pages on a long history; beside an earlier release, if the folder holds its tripcount.jar. */
final class HistoryBenchmark {
    private static final int COMMITS = 1_000;
    private static final int FUNCTIONS = 10_000;
    /** One function adds 2% to the whole in every hundredth commit, and so in this one. */
    private static final int LATE = 500;

    private static final List<String> HEAP = List.of("-Xmx512m");

    private final Api api;
    private final Map<Integer, String> runs = new LinkedHashMap<>();

    private HistoryBenchmark(Api api) {
        this.api = api;
        IntStream.rangeClosed(1, COMMITS).filter(commit -> commit != LATE).forEach(this::upload);
    }

    static void run(Path folder) throws Exception {
        Path jar = folder.resolve("tripcount.jar");
        try (ForkedServer today = new ForkedServer(Fixtures.folder(), HEAP);
                ForkedServer earlier = Files.exists(jar)
                        ? new ForkedServer(List.of("-jar", jar.toString()), Fixtures.folder(), HEAP)
                        : null) {
            List<HistoryBenchmark> servers = new ArrayList<>(List.of(new HistoryBenchmark(today.api())));
            if (earlier != null) {
                servers.add(new HistoryBenchmark(earlier.api()));
            }
            Timing.heading("with 1,000 runs of 10,000 functions", "ms", "÷ the earlier release");
            time(
                    "check a run again",
                    servers,
                    it -> it.api.json("POST", it.check(COMMITS), Map.of()).expect(200));
            time("read a check", servers, it -> it.api.get(it.check(COMMITS)));
            time(
                    "the project's page",
                    servers,
                    it -> it.api.page("/projects/long").expect(200));
            time("a hot function's trend", servers, it -> it.api.get("/projects/long/trend", "function", "app.fn_3"));
            double late = Timing.millis(servers.get(0)::arriveLate);
            Timing.row("a run that is 500 commits late, until every check is right", late, "");
        }
    }

    private static void time(String what, List<HistoryBenchmark> servers, Consumer<HistoryBenchmark> request) {
        List<DoubleSupplier> turns = servers.stream()
                .<DoubleSupplier>map(server -> () -> Timing.millis(() -> request.accept(server)))
                .toList();
        double[] unused = Timing.inTurns(100, turns);
        double[] ms = Timing.inTurns(51, turns);
        if (ms.length == 1) {
            Timing.row(what, ms[0], "", "");
        } else {
            Timing.row(what, ms[0], ms[0] / ms[1]);
        }
    }

    /** The list shows what the worker has reached. Reading a check has it take that commit next. */
    private void arriveLate() {
        assertThat(regressed()).contains("c" + (LATE + 1));
        upload(LATE);
        List<String> culprits = IntStream.rangeClosed(1, COMMITS / 100)
                .mapToObj(i -> "c" + 100 * i)
                .toList();
        await().pollInterval(Duration.ofMillis(50))
                .atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(regressed()).containsExactlyInAnyOrderElementsOf(culprits));
        for (int commit = LATE + 20; commit > LATE; commit--) {
            assertThat(api.get(check(commit)).get("baseline_runs").toString()).contains(runs.get(LATE));
        }
        assertThat(Api.column(api.get(check(COMMITS)).get("findings"), "first_commit"))
                .containsExactlyInAnyOrderElementsOf(culprits);
    }

    private List<String> regressed() {
        return Api.column(api.get("/projects/long/runs", "verdict", "regressed"), "commit");
    }

    private String check(int commit) {
        return "/runs/" + runs.get(commit) + "/check";
    }

    private void upload(int commit) {
        String ancestors = IntStream.iterate(commit - 1, i -> i > 0, i -> i - 1)
                .limit(100)
                .mapToObj(i -> "c" + i)
                .collect(Collectors.joining(","));
        String profile = IntStream.range(0, FUNCTIONS)
                .mapToObj(i -> "\"app.fn_" + i + "\":{\"call_count\":"
                        + (100_000_000 / (i + 1) + commit % 7 + (i == 3 ? commit / 100 * 20_000_000 : 0)) + "}")
                .collect(Collectors.joining(",", "{\"functions\":{", "}}"));
        runs.put(
                commit,
                api.upload(
                        "long", profile, "commit", "c" + commit, "ancestors", ancestors, "committed_at", 60 * commit));
    }
}
