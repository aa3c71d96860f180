package dev.tripcount.benchmark;

import dev.tripcount.format.Formats;
import dev.tripcount.format.Limits;
import dev.tripcount.format.Reading;
import dev.tripcount.profile.Profile;
import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.ForkedServer;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.apache.commons.io.function.Uncheck;

/** How time and memory grow with a file's size, and with the number of stored runs. */
final class GrowthBenchmark {
    private static final int FEW_RUNS = 100;
    private static final int MANY_RUNS = 10_000;
    private static final int USUAL_FUNCTIONS = 10_000;

    private GrowthBenchmark() {}

    static void withSize() throws Exception {
        Map<String, IntFunction<Path>> kinds = new LinkedHashMap<>();
        kinds.put("native", functions -> Generated.file(7 * functions, 1));
        kinds.put("Callgrind", Generated::callgrind);
        kinds.put("LLVM text", Generated::llvmText);
        kinds.put("collapsed stacks", Generated::collapsed);
        try (ForkedServer server = new ForkedServer(Fixtures.folder(), List.of("-Xmx512m"))) {
            Timing.heading(
                    "10,000 functions, then 100,000", "ms", "ms", "× time", "MB at most", "MB at most", "× memory");
            kinds.forEach((kind, generate) -> {
                List<Path> files = List.of(generate.apply(USUAL_FUNCTIONS), generate.apply(10 * USUAL_FUNCTIONS));
                double[] millis = files.stream()
                        .mapToDouble(
                                file -> Timing.median(3, 3, () -> FormatsBenchmark.importMillis(server.api(), file)))
                        .toArray();
                double[] held = files.stream()
                        .mapToDouble(GrowthBenchmark::megabytesHeld)
                        .toArray();
                Timing.row(kind, millis[0], millis[1], millis[1] / millis[0], held[0], held[1], held[1] / held[0]);
            });
        }
    }

    /** The most live heap that reading the file adds to this JVM, looked at each time that the reader asks for room, and at the end. */
    private static double megabytesHeld(Path file) {
        long before = liveBytes();
        LongAccumulator most = new LongAccumulator(Math::max, 0);
        Profile profile = Uncheck.get(
                () -> Formats.read(file, new Reading(Limits.defaults(), null, room -> most.accumulate(liveBytes()))));
        try {
            return (double) (Math.max(most.get(), liveBytes()) - before) / 1e6;
        } finally {
            Reference.reachabilityFence(profile);
        }
    }

    private static long liveBytes() {
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        memory.gc();
        return memory.getHeapMemoryUsage().getUsed();
    }

    static void withRuns() throws Exception {
        try (ForkedServer server = new ForkedServer(Fixtures.folder(), List.of("-Xmx512m"))) {
            Api api = server.api();
            Map<String, Double> few = readings(api, store(api, 1, FEW_RUNS));
            Map<String, Double> many = readings(api, store(api, FEW_RUNS + 1, MANY_RUNS));
            Timing.heading("in one project", "100 runs, ms", "10,000 runs, ms", "×");
            few.forEach((what, millis) -> Timing.row(what, millis, many.get(what), many.get(what) / millis));
        }
    }

    /** @return the last run's id */
    private static String store(Api api, int first, int last) {
        String run = null;
        for (int commit = first; commit <= last; commit++) {
            String profile = "{\"functions\":{\"app.hot\":{\"call_count\":" + (1_000_000 + commit % 7) + "}}}";
            run = api.upload("long", profile, "commit", "c" + commit, "ancestors", "c" + (commit - 1));
        }
        return run;
    }

    private static Map<String, Double> readings(Api api, String run) {
        Map<String, Supplier<Api.Answer>> requests = new LinkedHashMap<>();
        requests.put("the home page", () -> api.page("/"));
        requests.put("the project's page", () -> api.page("/projects/long"));
        requests.put("the list of runs", () -> api.fetch("/projects/long/runs"));
        requests.put("a run's page", () -> api.page("/runs/" + run));
        requests.put("judge a run afresh", () -> api.json("POST", "/runs/" + run + "/check", Map.of()));
        Map<String, Double> millis = new LinkedHashMap<>();
        // H2 answers a repeated query from its cache until something is written, and a live server is written to.
        requests.forEach((what, request) -> millis.put(what, Timing.median(25, 25, () -> {
            api.json("POST", "/runs/" + run + "/check", Map.of()).expect(200);
            return Timing.millis(() -> request.get().expect(200));
        })));
        return millis;
    }
}
