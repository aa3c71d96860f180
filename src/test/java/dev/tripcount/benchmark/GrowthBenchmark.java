package dev.tripcount.benchmark;

import dev.tripcount.format.Formats;
import dev.tripcount.format.Limits;
import dev.tripcount.format.ReadContext;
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
import java.util.function.DoubleSupplier;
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
                    "10,000 functions, then 100,000",
                    "ms",
                    "ms",
                    "× time",
                    "MB held",
                    "MB held",
                    "× held",
                    "× allocated");
            kinds.forEach((kind, generate) -> {
                List<Path> files = List.of(generate.apply(USUAL_FUNCTIONS), generate.apply(10 * USUAL_FUNCTIONS));
                List<DoubleSupplier> imports = files.stream()
                        .<DoubleSupplier>map(file -> () -> FormatsBenchmark.importMillis(server.api(), file))
                        .toList();
                Timing.inTurns(5, imports);
                double[] millis = Timing.inTurns(5, imports);
                List<Memory> memory =
                        files.stream().map(GrowthBenchmark::memoryToRead).toList();
                Memory small = memory.get(0);
                Memory large = memory.get(1);
                Timing.row(
                        kind,
                        millis[0],
                        millis[1],
                        millis[1] / millis[0],
                        small.held() / 1e6,
                        large.held() / 1e6,
                        large.held() / small.held(),
                        large.allocated() / small.allocated());
            });
        }
    }

    /** In bytes. The peak lies between what the profile holds once it is read, and all that was allocated on the way. */
    private record Memory(double held, double allocated) {}

    private static Memory memoryToRead(Path file) {
        com.sun.management.ThreadMXBean threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long liveBefore = liveBytes();
        long allocatedBefore = threads.getCurrentThreadAllocatedBytes();
        Profile profile = Uncheck.get(() ->
                Formats.read(file, new ReadContext(Limits.defaults(), null)).chosen());
        try {
            return new Memory((double) (liveBytes() - liveBefore), (double)
                    (threads.getCurrentThreadAllocatedBytes() - allocatedBefore));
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
            // The few come last, so that a colder JIT cannot make the many look as quick.
            Map<String, Double> many = readings(api, store(api, MANY_RUNS));
            api.delete("/projects/long").expect(204);
            Map<String, Double> few = readings(api, store(api, FEW_RUNS));
            Timing.heading("in one project", "100 runs, ms", "10,000 runs, ms", "×");
            few.forEach((what, millis) -> Timing.row(what, millis, many.get(what), many.get(what) / millis));
        }
    }

    /** @return the last run's id */
    private static String store(Api api, int runs) {
        String run = null;
        for (int commit = 1; commit <= runs; commit++) {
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
        requests.put(
                "a function's last 100 runs",
                () -> api.fetch("/projects/long/trend", "function", "app.hot", "runs", 100));
        requests.put("a run's page", () -> api.page("/runs/" + run));
        requests.put("check a run again", () -> api.json("POST", "/runs/" + run + "/check", Map.of()));
        Map<String, Double> millis = new LinkedHashMap<>();
        // H2 answers a repeated query from its cache until something is written, and a live server is written to.
        requests.forEach((what, request) -> millis.put(what, Timing.median(100, 25, () -> {
            api.json("POST", "/runs/" + run + "/check", Map.of()).expect(200);
            return Timing.millis(() -> request.get().expect(200));
        })));
        return millis;
    }
}
