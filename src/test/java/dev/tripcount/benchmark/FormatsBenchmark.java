package dev.tripcount.benchmark;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.ForkedServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Imports each file of a folder under -Xmx512m. */
final class FormatsBenchmark {
    private FormatsBenchmark() {}

    static List<Path> profiles(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile)
                    .filter(file -> !file.toString().matches(".*\\.(md|expected\\.json|jsonl\\.gz|profraw|profdata)"))
                    .sorted()
                    .toList();
        }
    }

    /** Upload, durable store and top 50. The project is deleted afterwards, so that the content is new each time. */
    static double importMillis(Api api, Path file) {
        String project = Api.fresh();
        double millis =
                Timing.millis(() -> api.get("/runs/" + Timing.upload(api, project, file) + "/functions", "size", 50));
        api.delete("/projects/" + project).expect(204);
        return millis;
    }

    static void run(Path folder) throws Exception {
        try (ForkedServer server = new ForkedServer(Fixtures.folder(), List.of("-Xmx512m"))) {
            Timing.heading("file", "first time, ms", "warm, ms");
            for (Path file : profiles(folder)) {
                Timing.row(
                        file.getFileName(),
                        importMillis(server.api(), file),
                        Timing.median(0, 3, () -> importMillis(server.api(), file)));
            }
        }
    }
}
