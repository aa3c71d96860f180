package dev.tripcount.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Fixtures;
import dev.tripcount.support.ForkedServer;
import dev.tripcount.support.Programs;
import java.io.IOException;
import java.util.List;
import java.util.function.DoubleSupplier;

/** From the launch of the jar to an answer, beside the launch of a JVM that does nothing. */
final class LaunchBenchmark {

    private static final String JAR = "target/tripcount.jar";
    private static final String SAMPLES = "src/main/resources/samples/highlight-";

    private LaunchBenchmark() {}

    static void run() {
        double[] millis = Timing.inTurns(
                5,
                List.of(
                        java("-version"),
                        java("-jar", JAR, "compare", SAMPLES + "before.callgrind.gz", SAMPLES + "after.callgrind.gz"),
                        LaunchBenchmark::server));
        Timing.heading("launch", "ms", "÷ java -version");
        Timing.row("compare, two Callgrind files", millis[1], millis[1] / millis[0]);
        Timing.row("the server", millis[2], millis[2] / millis[0]);
    }

    private static DoubleSupplier java(String... arguments) {
        ProcessBuilder command = new ProcessBuilder(Programs.java());
        command.command().addAll(List.of(arguments));
        return () ->
                Timing.millis(() -> assertThat(Programs.run(command).exit()).isLessThan(2));
    }

    private static double server() {
        long start = System.nanoTime();
        try (ForkedServer server = new ForkedServer(List.of("-jar", JAR), Fixtures.folder(), List.of())) {
            server.api().fetch("/projects").expect(200);
            return (double) (System.nanoTime() - start) / 1e6;
        } catch (IOException | InterruptedException failed) {
            throw new IllegalStateException(failed);
        }
    }
}
