package dev.tripcount.benchmark;

import dev.tripcount.profile.text.Words;
import dev.tripcount.storage.Ids;
import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.ForkedServer;
import dev.tripcount.support.Postgres;
import dev.tripcount.support.Team;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;

/** Whether writes hold each other up, and what they leave in an H2 file. */
final class WritersBenchmark {

    private static final int SHARDS = 32;
    private static final int TINY_RUNS = 600;

    private WritersBenchmark() {}

    static void run() throws Exception {
        Timing.heading("what", "database", "alone or as runs, ms", "ms", "×");
        measure("H2");
        if (System.getenv("TRIPCOUNT_TEST_POSTGRES") != null) {
            measure("PostgreSQL", Postgres.freshSchema());
        }
        fileSize();
    }

    private static void measure(String database, String... settings) throws Exception {
        try (ForkedServer server = new ForkedServer(Fixtures.folder(), List.of("-Xmx1g"), settings)) {
            tinyBesideLarge(server.api(), database);
            shards(server.api(), database);
        }
    }

    private static double tiny(Api api) {
        LockSupport.parkNanos(50_000_000);
        String project = "tiny" + ThreadLocalRandom.current().nextInt(20);
        return Timing.millis(() -> api.upload(project, Team.program(Ids.next(), 1), "commit", Ids.next()));
    }

    private static void tinyBesideLarge(Api api, String database) {
        List<Path> large = List.of(Generated.file(700_000, 1), Generated.file(700_000, 2));
        large.forEach(file -> Timing.upload(api, "warm", file));
        double alone = Timing.median(200, 100, () -> tiny(api));
        AtomicBoolean done = new AtomicBoolean();
        List<CompletableFuture<Void>> others = large.stream()
                .map(file -> CompletableFuture.runAsync(
                        () -> {
                            while (!done.get()) {
                                // New content each time, so that its original is stored too.
                                Uncheck.run(() -> Files.writeString(file, " ", StandardOpenOption.APPEND));
                                Timing.upload(api, Api.fresh(), file);
                            }
                        },
                        task -> new Thread(task).start()))
                .toList();
        double[] beside =
                DoubleStream.generate(() -> tiny(api)).limit(200).sorted().toArray();
        done.set(true);
        others.forEach(CompletableFuture::join);
        Timing.row("a tiny upload beside two of 110 MB", database, alone, beside[100], beside[100] / alone);
        Timing.row("the same, at the 95th percentile", database, alone, beside[190], beside[190] / alone, "");
    }

    private static void shards(Api api, String database) {
        List<Path> files = IntStream.range(0, SHARDS)
                .mapToObj(seed -> Generated.file(14_000, seed))
                .toList();
        double[] millis = Timing.inTurns(
                3,
                Stream.of(false, true)
                        .<DoubleSupplier>map(asShards -> () -> {
                            String project = Api.fresh();
                            // Each run has a series of its own, so that none is checked against another.
                            return Timing.millis(() -> IntStream.range(0, SHARDS)
                                    .forEach(i -> Timing.upload(
                                            api,
                                            project,
                                            files.get(i),
                                            "commit",
                                            "c",
                                            asShards ? "shard" : "workload",
                                            i + 1 + "/" + SHARDS)));
                        })
                        .toList());
        Timing.row("32 shards of 14,000 entries", database, millis[0], millis[1], millis[1] / millis[0]);
    }

    private static void fileSize() throws Exception {
        Path data = Fixtures.folder();
        try (ForkedServer server = new ForkedServer(data, List.of("-Xmx512m"))) {
            IntStream.rangeClosed(1, TINY_RUNS)
                    .forEach(i -> server.api().upload("p", Team.program("number", i), "commit", i, "ancestors", i - 1));
            long atOnce = Files.size(data.resolve("tripcount.mv.db"));
            Thread.sleep(60_000);
            double perRun = Files.size(data.resolve("tripcount.mv.db")) / 1e3 / TINY_RUNS;
            System.out.println("\nKB of the H2 file for each of 600 tiny runs: " + atOnce / 1_000 / TINY_RUNS
                    + " at once, and " + Words.number(perRun) + " a minute later");
            server.log()
                    .lines()
                    .filter(line -> line.contains("Compacted"))
                    .forEach(line -> System.out.println(line.replaceFirst(".* : ", "")));
        }
    }
}
