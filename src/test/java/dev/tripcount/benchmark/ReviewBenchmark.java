package dev.tripcount.benchmark;

import dev.tripcount.diff.regression.Simulation;
import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.Words;
import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.ForkedServer;
import dev.tripcount.web.Show;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How often the gate is wrong, and how fast it is with a long history. */
final class ReviewBenchmark {
    private static final int TRIALS = 1_000;
    private static final int FUNCTIONS = 10_000;

    private ReviewBenchmark() {}

    static void simulate() {
        Timing.heading("weights", "baseline runs", "unchanged runs that fail", "slowdown", "found");
        for (Accuracy accuracy : List.of(Accuracy.EXACT, Accuracy.SAMPLED)) {
            double rise = accuracy == Accuracy.EXACT ? 0.1 : 0.6;
            for (int runs : List.of(1, 3, 5, 10, 20)) {
                Simulation.Rates rates = new Simulation(accuracy).rates(runs, rise, TRIALS);
                Timing.row(
                        Show.word(accuracy),
                        runs,
                        Words.percent(rates.falseAlarms()),
                        Words.signedPercent(rise),
                        Words.percent(rates.detected()));
            }
        }
    }

    static void longHistory() throws Exception {
        try (ForkedServer server = new ForkedServer(Fixtures.folder(), List.of("-Xmx512m"))) {
            Api api = server.api();
            String run = null;
            for (int commit = 1; commit <= 1_000; commit++) {
                String ancestors = IntStream.iterate(commit - 1, i -> i > 0, i -> i - 1)
                        .limit(100)
                        .mapToObj(i -> "c" + i)
                        .collect(Collectors.joining(","));
                run = api.upload("long", profile(commit), "commit", "c" + commit, "ancestors", ancestors);
            }
            String check = "/runs/" + run + "/check";
            Timing.heading("with 1,000 runs of 10,000 functions", "ms", "target");
            Timing.report(
                    "judge a run afresh",
                    Timing.median(15, () -> api.json("POST", check, Map.of()).expect(200)),
                    300);
            Timing.report(
                    "a hot function's trend",
                    Timing.median(
                            15,
                            () -> api.fetch("/projects/long/trend", "function", "app.fn_3")
                                    .expect(200)),
                    100);
            Timing.row(
                    "the project's page",
                    Timing.median(15, () -> api.page("/projects/long").expect(200)),
                    "");
        }
    }

    private static String profile(int commit) {
        return IntStream.range(0, FUNCTIONS)
                .mapToObj(i -> "\"app.fn_" + i + "\":{\"call_count\":"
                        + (100_000_000 / (i + 1) + commit % 7 + (i == 3 ? commit / 100 * 1_000_000 : 0)) + "}")
                .collect(Collectors.joining(",", "{\"functions\":{", "}}"));
    }
}
