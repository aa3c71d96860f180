package dev.tripcount.benchmark;

import dev.tripcount.profile.text.Words;
import dev.tripcount.storage.Sha256;
import dev.tripcount.support.Api;
import dev.tripcount.support.Browser;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.ForkedServer;
import dev.tripcount.support.Sources;
import dev.tripcount.web.Show;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.function.Uncheck;

/** Stores a large tree of sources twice, and shows a long file in which every line has figures. */
final class SourcesBenchmark {
    private static final int FILES = 20_000;
    private static final int LINES = 10_000;

    private static final String SCROLL = """
            async () => {
              const gaps = [];
              for (let last = performance.now(); gaps.length < 300; scrollBy(0, 240)) {
                const now = await new Promise(requestAnimationFrame);
                gaps.push(now - last);
                last = now;
              }
              return gaps.sort((a, b) => a - b)[285] + 1e-9;
            }""";

    private SourcesBenchmark() {}

    static void run() throws Exception {
        Path data = Fixtures.folder();
        Random random = new Random(1);
        Object[] tree = IntStream.range(0, FILES)
                .boxed()
                .flatMap(i -> Stream.of(
                        "src/m" + i % 200 + "/f" + i + ".c", code(random, i == 0 ? LINES : 20 + random.nextInt(300))))
                .toArray();
        try (ForkedServer server = new ForkedServer(data, List.of("-Xmx512m"))) {
            Api api = server.api();
            Timing.heading("what", "measured");
            byte[] first = Fixtures.packed(Sources.tar(tree), GZIPOutputStream::new);
            double storing =
                    Timing.millis(() -> Sources.send(api, "p", "first", first).expect(201));
            Timing.row(
                    "store " + Words.count(FILES, "file") + " (" + Show.bytes(first.length)
                            + " packed), first after start, ms",
                    storing);
            Timing.row(
                    "÷ unpacking and hashing the archive",
                    storing
                            / Timing.median(
                                    1,
                                    () -> Uncheck.get(() -> Sha256.ofBytes(
                                            new GZIPInputStream(new ByteArrayInputStream(first)).readAllBytes()))),
                    "");

            tree[3] += "// changed\n";
            byte[] second = Fixtures.packed(Sources.tar(tree), GZIPOutputStream::new);
            long before = Files.size(data.resolve("tripcount.mv.db"));
            Timing.row(
                    "again with one file changed, ms",
                    Timing.millis(() -> Sources.send(api, "p", "second", second).expect(201)),
                    "");
            Timing.row(
                    "what that adds to H2's file, KB",
                    (double) (Files.size(data.resolve("tripcount.mv.db")) - before) / 1e3);

            String run = "/runs/" + api.upload("p", profile(random), "commit", "first");
            String page = run + "/source?path=src/m0/f0.c";
            Timing.row(
                    "the page of " + Words.count(LINES, "line") + ", first view, ms",
                    Timing.millis(() -> api.page(page).expect(200)),
                    "");
            double shown = Timing.median(15, () -> api.page(page).expect(200));
            Timing.row("the same, warm, ms", shown);
            Timing.row(
                    "÷ the run's overview",
                    shown / Timing.median(15, () -> api.page(run).expect(200)),
                    "");
            try (Browser browser = new Browser(api)) {
                browser.open(page).waitForSelector(".hljs-keyword");
                Timing.row(
                        "scrolling it in Chromium: the 95th percentile of a frame, ms",
                        browser.page().evaluate(SCROLL),
                        "");
            }
        }
    }

    private static String code(Random random, int lines) {
        return IntStream.range(0, lines)
                .mapToObj(i -> "  if (count_" + random.nextInt(500) + " < limit) total += weigh(\"item\", "
                        + random.nextInt(9_999) + ");\n")
                .collect(Collectors.joining());
    }

    /** A function in every 50 lines, and a branch in every 5. */
    private static String profile(Random random) {
        StringBuilder profile = new StringBuilder("events: Ir\nfl=/ci/src/m0/f0.c\n");
        for (int line = 1; line <= LINES; line++) {
            profile.append(line % 50 == 1 ? "fn=f" + line + "\n" : "")
                    .append(line + " " + (1_000 + random.nextInt(100_000)) + "\n");
            profile.append(line % 5 == 0 ? "jcnd=" + random.nextInt(900) + "/1000 " + line + "\n" + line + "\n" : "");
        }
        return profile.toString();
    }
}
