package dev.tripcount.benchmark;

import dev.tripcount.support.Fixtures;
import dev.tripcount.support.ForkedServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;

/** Imports each profile of a folder with this build, and with the tripcount.jar that is among them, in turns. */
final class AgainstBenchmark {
    private static final int ROUNDS = 9;
    private static final int WARM_UP_MILLIS = 12_000;

    private AgainstBenchmark() {}

    static void run(Path folder) throws Exception {
        Path jar = folder.resolve("tripcount.jar").toAbsolutePath();
        if (!Files.exists(jar)) {
            System.out.println("Skipped: there is no " + jar);
            return;
        }
        List<String> heap = List.of("-Xmx512m");
        try (ForkedServer ours = new ForkedServer(Fixtures.folder(), heap);
                ForkedServer other = new ForkedServer(List.of("-jar", jar.toString()), Fixtures.folder(), heap)) {
            Timing.heading("file", "this build, ms", "the other, ms", "ratio");
            for (Path file : Stream.concat(
                            FormatsBenchmark.profiles(folder).stream().filter(file -> !file.endsWith("tripcount.jar")),
                            Stream.of(Generated.file(160_000, 1)))
                    .toList()) {
                List<DoubleSupplier> both = List.of(
                        () -> FormatsBenchmark.importMillis(ours.api(), file),
                        () -> FormatsBenchmark.importMillis(other.api(), file));
                for (double spent = 0; spent < WARM_UP_MILLIS; ) {
                    spent += Arrays.stream(Timing.inTurns(1, both)).sum();
                }
                double[] millis = Timing.inTurns(ROUNDS, both);
                Timing.row(file.getFileName(), millis[0], millis[1], millis[0] / millis[1]);
            }
        }
    }
}
