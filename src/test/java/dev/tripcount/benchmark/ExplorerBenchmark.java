package dev.tripcount.benchmark;

import dev.tripcount.format.SampledStacks;
import dev.tripcount.format.pprof.PprofWriter;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Stacks;
import dev.tripcount.profile.Symbol;
import dev.tripcount.support.Api;
import dev.tripcount.support.Browser;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.ForkedServer;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Each view of a run with a million stacks, under -Xmx512m. No answer is cached: only the run and its filtered forms are. */
final class ExplorerBenchmark {
    private static final List<String> VIEWS = List.of(
            "/paths",
            "/paths?view=callers",
            "/paths?find=fn_77&q=fn_77",
            "/paths?view=callers&find=fn_77",
            "/tree",
            "/tree?view=callers",
            "/sandwich",
            "/functions?group=package",
            "/paths?group=package",
            "/paths?focus=fn_77&hide=p3",
            "/tree?fold=library");

    private static final String NOTE_FIRST_PAINT = """
            const {fillText} = CanvasRenderingContext2D.prototype;
            CanvasRenderingContext2D.prototype.fillText = function (...all) {
              window.painting ||= requestAnimationFrame(() => window.paintedAt = performance.now());
              fillText.apply(this, all);
            };""";

    /** In and out again, by a turn of the wheel for each frame. */
    private static final String ZOOM = """
            async () => {
              const canvas = document.querySelector("[role=tree] canvas"), start = performance.now();
              for (let frame = 0; frame < 200; frame++) {
                canvas.dispatchEvent(new WheelEvent("wheel", {ctrlKey: true, deltaY: frame < 100 ? -4 : 4, clientX: 300, cancelable: true}));
                await new Promise(requestAnimationFrame);
              }
              return 200_000 / (performance.now() - start);
            }""";

    private ExplorerBenchmark() {}

    static void run() throws Exception {
        Path file = Fixtures.folder().resolve("stacks.pb.gz");
        try (OutputStream out = Files.newOutputStream(file)) {
            PprofWriter.write(stacks(1_000_000), List.of(), out);
        }
        try (ForkedServer server = new ForkedServer(Fixtures.folder(), List.of("-Xmx512m"))) {
            Api api = server.api();
            String run = "/runs/" + Timing.upload(api, "million", file);
            Timing.heading("view", "first, ms", "KB", "warm, ms");
            for (String view : VIEWS) {
                double first = Timing.millis(() -> api.page(run + view).expect(200));
                double warm = Timing.median(9, () -> api.page(run + view).expect(200));
                Timing.row("`" + view + "`", first, api.page(run + view).body().length / 1_000, warm);
            }
            inBrowser(api, run + "/paths");
        }
    }

    private static void inBrowser(Api api, String flameGraph) {
        try (Browser browser = new Browser(api)) {
            browser.page().addInitScript(NOTE_FIRST_PAINT);
            double painted = Timing.median(
                    2,
                    5,
                    () -> ((Number) browser.open(flameGraph)
                                    .waitForFunction("window.paintedAt")
                                    .jsonValue())
                            .doubleValue());
            Timing.heading("the flame graph in Chromium", "measured");
            Timing.row("first paint, ms from the request", painted);
            Timing.row("frames a second while zooming", ((Number) browser.page().evaluate(ZOOM)).doubleValue());
        }
    }

    /** Each stack leaves an earlier one at some frame. Functions and weights have heavy tails, as in a real program. */
    private static Profile stacks(int count) {
        Random random = new Random(1);
        SampledStacks stacks = new SampledStacks(Fixtures.context());
        int[] frames = IntStream.range(0, 20_000)
                .map(i -> stacks.frame(
                        Symbol.named((i % 3 == 1 ? "java.p" : "com.acme.p") + i % 40 + ".Type" + i % 500 + ".fn_" + i),
                        0,
                        false))
                .toArray();
        int last = stacks.tree().child(Stacks.ROOT, frames[0]);
        for (int made = 0; made < count; ) {
            int node = random.nextInt(last + 1);
            for (int more = 1 + random.nextInt(5); more > 0; more--) {
                node = stacks.tree().child(node, frames[(int) Math.pow(frames.length, random.nextDouble()) - 1]);
            }
            if (node > last) {
                stacks.tree().add(node, (long) Math.pow(1_000, Math.pow(random.nextDouble(), 4)));
                last = node;
                made++;
            }
        }
        return stacks.samples("pprof", "samples");
    }
}
