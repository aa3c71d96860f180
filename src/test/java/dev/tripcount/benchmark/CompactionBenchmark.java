package dev.tripcount.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.ForkedServer;
import dev.tripcount.support.Team;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;

/** Keeps 5 GB in H2, deletes as much again and a little more, and reads pages until the file has been compacted. It needs 30 GB of disk. */
final class CompactionBenchmark {
    private static final int UPLOAD_MB = 250;
    private static final int KEPT = 20;

    private CompactionBenchmark() {}

    static void run() throws Exception {
        Path data = Fixtures.folder();
        Path file = data.resolve("tripcount.mv.db");
        try (ForkedServer server = new ForkedServer(data, List.of("-Xmx512m"))) {
            Api api = server.api();
            String run = api.upload("tiny", Team.program(), "commit", "c");
            Path upload = padded();
            for (int i = 0; i < 2 * KEPT + 4; i++) {
                Files.write(upload, gzip(" ".getBytes(UTF_8)), StandardOpenOption.APPEND);
                Timing.upload(api, i < KEPT ? "kept" : "gone", upload);
            }
            Timing.median(20, () -> api.page("/runs/" + run).expect(200));
            api.delete("/projects/gone").expect(204);
            long before = Files.size(file);
            long start = System.nanoTime();
            double longest = 0;
            while (!server.log().contains("Compacted")) {
                assertThat(Duration.ofNanos(System.nanoTime() - start)).isLessThan(Duration.ofMinutes(20));
                longest = Math.max(
                        longest, Timing.millis(() -> api.page("/runs/" + run).expect(200)));
                Thread.sleep(100);
            }
            Timing.heading("GB before", "GB after", "s until it was done", "the longest request, ms");
            Timing.row(before / 1e9, Files.size(file) / 1e9, (double) (System.nanoTime() - start) / 1e9, longest);
            assertThat(api.get("/projects/kept/runs").get("total").asInt()).isEqualTo(KEPT);
        }
    }

    /** An empty profile, in a file that does not pack. */
    private static Path padded() throws IOException {
        Path file = Files.write(Fixtures.folder().resolve("padded.json.gz"), gzip("{}".getBytes(UTF_8)));
        Random random = new Random(1);
        byte[] noise = new byte[60_000];
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file, StandardOpenOption.APPEND))) {
            byte[] member = gzip(" ".getBytes(UTF_8));
            for (int i = 0; i < UPLOAD_MB * 1_000_000 / noise.length; i++) {
                random.nextBytes(noise);
                // gzip's extra field carries the noise, so that reading the upload takes no time.
                out.write(ByteBuffer.allocate(12)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .put(member, 0, 10)
                        .put(3, (byte) 4)
                        .putShort((short) (noise.length + 4))
                        .array());
                out.write(ByteBuffer.allocate(4)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .put((byte) 'N')
                        .put((byte) 'o')
                        .putShort((short) noise.length)
                        .array());
                out.write(noise);
                out.write(member, 10, member.length - 10);
            }
        }
        return file;
    }

    private static byte[] gzip(byte[] plain) {
        return Fixtures.packed(plain, GZIPOutputStream::new);
    }
}
