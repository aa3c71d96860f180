package dev.tripcount.benchmark;

import dev.tripcount.profile.text.Words;
import dev.tripcount.support.Api;
import dev.tripcount.web.Links;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;

final class Timing {
    private Timing() {}

    static double millis(Runnable action) {
        long start = System.nanoTime();
        action.run();
        return (double) (System.nanoTime() - start) / 1e6;
    }

    /** The median of some rounds, after as many to warm up. */
    static double median(int rounds, Runnable action) {
        return median(rounds, rounds, () -> millis(action));
    }

    static double median(int warmUps, int rounds, DoubleSupplier measurement) {
        for (int i = 0; i < warmUps; i++) {
            double unused = measurement.getAsDouble();
        }
        return inTurns(rounds, List.of(measurement))[0];
    }

    /** The median of each measurement, taken in turns. */
    static double[] inTurns(int rounds, List<DoubleSupplier> measurements) {
        double[][] taken = new double[measurements.size()][rounds];
        for (int round = 0; round < rounds; round++) {
            for (int i = 0; i < taken.length; i++) {
                taken[i][round] = measurements.get(i).getAsDouble();
            }
        }
        return Stream.of(taken)
                .mapToDouble(all -> DoubleStream.of(all).sorted().toArray()[rounds / 2])
                .toArray();
    }

    static void heading(String... columns) {
        row((Object[]) columns);
        System.out.println("|---".repeat(columns.length) + "|");
    }

    static void row(Object... cells) {
        System.out.println(Stream.of(cells)
                .map(cell -> cell instanceof Double number ? Words.number(number) : String.valueOf(cell))
                .collect(Collectors.joining(" | ", "| ", " |")));
    }

    static String upload(Api api, String project, Path file, Object... query) {
        return api.send(
                        "POST",
                        Links.path("/api/v1/projects/" + project + "/runs", query),
                        null,
                        Uncheck.get(() -> HttpRequest.BodyPublishers.ofFile(file)))
                .expect(201)
                .json()
                .get("id")
                .asString();
    }
}
