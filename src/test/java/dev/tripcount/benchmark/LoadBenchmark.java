package dev.tripcount.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdOutputStream;
import dev.tripcount.format.Limits;
import dev.tripcount.storage.Ids;
import dev.tripcount.storage.Sha256;
import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.ForkedServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.function.Uncheck;

/** What a server does under more than it can take, and what H2 does under bulk deletion. Both throw if anything is lost. */
final class LoadBenchmark {
    private static final int CLIENTS = 32;
    private static final Duration LENGTH = Duration.ofMinutes(2);

    private LoadBenchmark() {}

    static void load(Path folder) throws Exception {
        List<Path> large = new ArrayList<>(FormatsBenchmark.profiles(folder));
        large.add(Generated.file(700_000, 1));
        Path usual = Generated.file(7_000, 1);
        Path data = Fixtures.folder();
        Map<String, LongAdder> answers = new ConcurrentSkipListMap<>();
        BiConsumer<String, Integer> note =
                (what, status) -> answers.computeIfAbsent(what + " | " + status, key -> new LongAdder())
                        .increment();
        Map<String, Long> acknowledged = new ConcurrentHashMap<>();
        Path bomb = bomb();
        try (ForkedServer server = new ForkedServer(data, List.of("-Xmx1g"))) {
            Api api = server.api();
            Instant end = Instant.now().plus(LENGTH);
            List<IORunnable> clients = new ArrayList<>();
            IntStream.range(0, CLIENTS)
                    .mapToObj(Random::new)
                    .forEach(random -> clients.add(() -> {
                        while (Instant.now().isBefore(end)) {
                            Path file = random.nextInt(10) == 0 ? large.get(random.nextInt(large.size())) : usual;
                            Api.Answer answer = post(api, file);
                            note.accept("upload", answer.status());
                            if (answer.status() == 201) {
                                acknowledged.put(
                                        answer.json().get("id").asString(),
                                        answer.json().get("total_weight").asLong());
                            }
                        }
                    }));
            clients.add(() -> {
                while (Instant.now().isBefore(end)) {
                    note.accept(
                            "page",
                            api.page(acknowledged.keySet().stream()
                                            .findAny()
                                            .map(id -> "/runs/" + id)
                                            .orElse("/"))
                                    .status());
                    LockSupport.parkNanos(100_000_000);
                }
            });
            clients.add(() -> note.accept("compression bomb", post(api, bomb).status()));
            clients.add(() -> note.accept("stalled upload", declare(api, 1_000)));
            clients.add(() -> note.accept("oversized upload", declare(api, 600L << 20)));
            clients.stream()
                    .map(client ->
                            CompletableFuture.runAsync(() -> Uncheck.run(client), task -> new Thread(task).start()))
                    .toList()
                    .forEach(CompletableFuture::join);
            Timing.heading("request", "status", "times");
            answers.forEach(Timing::row);
            acknowledged.forEach((id, weight) -> assertThat(api.get("/runs/" + id + "/summary")
                            .get("total_weight")
                            .asLong())
                    .isEqualTo(weight));
            assertThat(answers.keySet()).noneMatch(answer -> answer.endsWith("500"));
            assertThat(server.log()).doesNotContain("OutOfMemoryError");
            assertThat(data.resolve("uploads")).isEmptyDirectory();
            System.out.println(
                    "\nAll " + acknowledged.size() + " acknowledged runs read back; no 500, and no temporary file.");
        }
    }

    private static Api.Answer post(Api api, Path file) {
        return api.send(
                "POST",
                "/api/v1/projects/load/runs?commit=" + Ids.next(),
                null,
                Uncheck.get(() -> HttpRequest.BodyPublishers.ofFile(file)));
    }

    private static Path bomb() throws IOException {
        Path file = Fixtures.folder().resolve("bomb.zst");
        try (OutputStream out = new ZstdOutputStream(Files.newOutputStream(file))) {
            out.write("{\"functions\": {".getBytes(UTF_8));
            byte[] spaces = " ".repeat(1 << 20).getBytes(UTF_8);
            for (int i = 0; i < 3_000; i++) {
                out.write(spaces);
            }
        }
        return file;
    }

    /** Promises a body, sends one byte of it, and gives the status of the answer. */
    private static int declare(Api api, long length) throws IOException {
        try (Socket socket = new Socket(
                InetAddress.getLoopbackAddress(), URI.create(api.url()).getPort())) {
            socket.setSoTimeout((int) LENGTH.toMillis());
            socket.getOutputStream()
                    .write(("POST /api/v1/projects/load/runs HTTP/1.1\r\nHost: localhost\r\nContent-Length: " + length
                                    + "\r\n\r\n{")
                            .getBytes(UTF_8));
            return Integer.parseInt(new String(socket.getInputStream().readNBytes(12), UTF_8).substring(9));
        }
    }

    /** Three times over, 1,000 runs go in and all but ten are deleted at once. One run in ten has a megabyte of noise. */
    static void soak() throws Exception {
        Path data = Fixtures.folder();
        IntFunction<String> file = number -> {
            byte[] noise = new byte[number % 10 == 0 ? 1 << 20 : 100];
            new Random(number).nextBytes(noise);
            return "{\"functions\": {\"f\": {\"call_count\": " + number + "}}, \"noise\": \""
                    + Base64.getEncoder().encodeToString(noise) + "\"}";
        };
        Map<String, Integer> kept = new HashMap<>();
        try (ForkedServer server = new ForkedServer(data, List.of("-Xmx512m"))) {
            for (int number = 1; number <= 3_000; number++) {
                String id = server.api()
                        .upload(number % 100 == 0 ? "kept" : "doomed", file.apply(number), "branch", "soak");
                if (number % 100 == 0) {
                    kept.put(id, number);
                }
                if (number % 1_000 == 0) {
                    server.api().delete("/projects/doomed").expect(204);
                }
            }
        }
        long before = Files.size(data.resolve("tripcount.mv.db"));
        try (ForkedServer server = new ForkedServer(data, List.of("-Xmx512m"), "tripcount.compact=true")) {
            kept.forEach((id, number) -> {
                assertThat(Sha256.of(
                                server.api().fetch("/runs/" + id + "/original").text()))
                        .isEqualTo(Sha256.of(file.apply(number)));
                assertThat(server.api()
                                .get("/runs/" + id + "/summary")
                                .get("total_weight")
                                .asInt())
                        .isEqualTo(number);
            });
            server.api().fetch("/backup").expect(200);
            System.out.println("3,000 runs in, 2,970 deleted in bulk; after reopening, the " + kept.size()
                    + " left are whole. Compaction: " + Limits.describe(before) + " to "
                    + Limits.describe(Files.size(data.resolve("tripcount.mv.db"))) + ".");
        }
    }
}
