package dev.tripcount.benchmark;

import dev.tripcount.format.Floor;
import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.ForkedServer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;

/** Imports each file of a folder, and a generated one, under -Xmx512m: beside the format's own tool and the floor. */
final class FormatsBenchmark {
    private static final int ROUNDS = 5;

    /** On two cores the JIT takes this long to compile a reader and the way to the database, however small the file. */
    private static final int WARM_UP_MILLIS = 15_000;

    private FormatsBenchmark() {}

    static List<Path> profiles(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile)
                    .filter(file -> !file.toString().matches(".*\\.(md|expected\\.json|jsonl\\.gz)"))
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

    static Path unpacked(Path file, String format) throws IOException {
        Path plain = Fixtures.folder().resolve("plain." + format);
        try (InputStream in = Floor.unpacked(file)) {
            Files.copy(in, plain);
        }
        return plain;
    }

    static void run(Path folder) throws Exception {
        List<Path> files = new ArrayList<>(profiles(folder));
        files.addAll(List.of(Generated.file(100_000, 1)));
        try (ForkedServer server = new ForkedServer(Fixtures.folder(), List.of("-Xmx512m"))) {
            Timing.heading("file", "MB unpacked", "first, ms", "ours, ms", "÷ floor", "peer", "peer, ms", "÷ peer");
            for (Path file : files) {
                measure(server.api(), file);
            }
        }
    }

    /** The tool is handed the file unpacked. The three take turns, so that a slow spell of the machine hits them alike. */
    private static void measure(Api api, Path file) throws IOException {
        double first = importMillis(api, file);
        String project = Api.fresh();
        String format = api.get("/runs/" + Timing.upload(api, project, file))
                .get("format")
                .asString();
        api.delete("/projects/" + project).expect(204);
        Path plain = unpacked(file, format);
        DoubleSupplier ours = () -> importMillis(api, file);
        DoubleSupplier floor = () -> Timing.millis(() -> Uncheck.get(() -> Floor.read(file, format)));
        for (double spent = 0; spent < WARM_UP_MILLIS; ) {
            spent += ours.getAsDouble() + floor.getAsDouble();
        }
        Optional<Peer> peer = Peer.of(format);
        double[] millis = Timing.inTurns(
                ROUNDS,
                List.of(ours, floor, () -> peer.map(it -> it.millis(plain)).orElse(0.0)));
        Timing.row(
                file.getFileName(),
                (double) Files.size(plain) / 1e6,
                first,
                millis[0],
                millis[0] / millis[1],
                peer.map(Peer::name).orElse("none here"),
                peer.isPresent() ? millis[2] : "",
                peer.isPresent() ? millis[0] / millis[2] : "");
        Files.delete(plain);
    }
}
