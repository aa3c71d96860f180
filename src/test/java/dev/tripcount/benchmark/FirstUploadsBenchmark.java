package dev.tripcount.benchmark;

import dev.tripcount.support.Fixtures;
import dev.tripcount.support.ForkedServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleSupplier;

/** The third to fifth upload of each file after a plain {@code java -jar}, beside the format's own tool. */
final class FirstUploadsBenchmark {

    private static final List<String> JAR = List.of("-jar", "target/tripcount.jar");

    /** A team's first upload comes minutes or hours after a start. */
    private static final Duration IDLE = Duration.ofSeconds(25);

    private static final int LARGE_BYTES = 10_000_000;

    private FirstUploadsBenchmark() {}

    static void run(Path folder) throws Exception {
        List<Path> files = new ArrayList<>(List.of(Generated.file(100_000, 1)));
        files.addAll(FormatsBenchmark.profiles(folder));
        Timing.heading(
                "file", "first page, ms", "first upload, ms", "third to fifth, ms", "peer", "peer, ms", "÷ peer");
        for (Path file : files) {
            String format = Fixtures.read(Files.readAllBytes(file)).measure().format();
            measure(format.equals("llvm-text") ? enlarged(file) : file, format);
        }
    }

    /** Copies of its functions under other names, since the time of a small file is that of the durable write. */
    private static Path enlarged(Path llvmText) throws IOException {
        String text = Files.readString(FormatsBenchmark.unpacked(llvmText, "llvm-text"));
        StringBuilder copies = new StringBuilder(text);
        for (int copy = 1; copies.length() < LARGE_BYTES; copy++) {
            copies.append(text.replaceAll("(?m)^:.*\n", "").replace("\n# Func Hash:", "_" + copy + "\n# Func Hash:"));
        }
        return Files.writeString(Fixtures.folder().resolve("enlarged.proftext"), copies);
    }

    private static void measure(Path file, String format) throws Exception {
        Peer peer = Peer.of(format).orElse(null);
        if (peer == null) {
            return;
        }
        Path plain = FormatsBenchmark.unpacked(file, format);
        try (ForkedServer server = new ForkedServer(JAR, Fixtures.folder(), List.of())) {
            double page = Timing.millis(() -> server.api().page("/").expect(200));
            Thread.sleep(IDLE.toMillis());
            List<DoubleSupplier> both =
                    List.of(() -> FormatsBenchmark.importMillis(server.api(), file), () -> peer.millis(plain));
            double first = Timing.inTurns(1, both)[0];
            Timing.inTurns(1, both);
            double[] millis = Timing.inTurns(3, both);
            Timing.row(file.getFileName(), page, first, millis[0], peer.name(), millis[1], millis[0] / millis[1]);
        }
        Files.delete(plain);
    }
}
