package dev.tripcount.benchmark;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.ForkedServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.function.Uncheck;

/** Stores a run of 700,000 entries under -Xmx512m, then asks for each of its pages and lists. */
final class LargeRunBenchmark {
    private static final List<String> LISTS = List.of(
            "/functions",
            "/functions?q=FN_77",
            "/branches",
            "/branches?sort=taken_probability&page=900",
            "/loops",
            "/blocks",
            "/blocks?q=FN_77",
            "/indirect-calls",
            "/advice",
            "/hints");

    private LargeRunBenchmark() {}

    static void run() throws Exception {
        Path first = Generated.file(700_000, 1);
        Path second = Generated.file(700_000, 2);
        try (ForkedServer server = new ForkedServer(Fixtures.folder(), List.of("-Xmx512m"))) {
            Api api = server.api();
            Timing.heading("what", "ms");
            String size = Files.size(first) / 1_000_000 + " MB";
            Timing.row(
                    "store " + size + ", first upload after start",
                    Timing.millis(() -> Timing.upload(api, "cold", first)));
            Timing.row(
                    "store " + size + ", warm", Timing.median(2, 3, () -> FormatsBenchmark.importMillis(api, second)));
            Timing.row("store it and check it against earlier runs of its size", Timing.median(1, 3, () -> {
                Uncheck.run(() -> Files.writeString(first, " ", StandardOpenOption.APPEND));
                return Timing.millis(() -> Timing.upload(api, "warm", first));
            }));
            String base = Timing.upload(api, "pair", first);
            String head = Timing.upload(api, "pair", second);
            List<String> pages = new ArrayList<>(List.of("", "/details", "/function?function=mod0.fn_77"));
            pages.addAll(LISTS);
            slowest(api, "page", "/runs/" + head, pages);
            Timing.row("advice", Timing.median(15, () -> api.get("/runs/" + head + "/advice")));
            slowest(api, "list", "/api/v1/runs/" + head, LISTS);
            for (String prefix : List.of("", "/api/v1")) {
                // Only the last comparison is kept, so swapping the sides has each worked out afresh.
                List<String> pair = Arrays.asList(base, head);
                Runnable compare = () -> api.page(prefix + "/compare", "base", pair.get(0), "head", pair.get(1))
                        .expect(200);
                Timing.row(prefix + "/compare, every count changed", Timing.median(15, () -> {
                    Collections.reverse(pair);
                    compare.run();
                }));
                Timing.row(prefix + "/compare, the same pair again", Timing.median(15, compare));
            }
            Path million = Generated.file(1_001_000, 3);
            Timing.row("store 1,001,000 entries", Timing.millis(() -> Timing.upload(api, "million", million)), "fits");
        }
    }

    private static void slowest(Api api, String kind, String prefix, List<String> paths) {
        Map<String, Double> times = new HashMap<>();
        paths.forEach(path ->
                times.put(path, Timing.median(15, () -> api.page(prefix + path).expect(200))));
        Map.Entry<String, Double> slowest = Collections.max(times.entrySet(), Map.Entry.comparingByValue());
        Timing.row("slowest " + kind + " of " + paths.size() + ": `" + slowest.getKey() + "`", slowest.getValue());
    }
}
