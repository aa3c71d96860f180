package dev.tripcount.dashboard;

import dev.tripcount.format.Formats;
import dev.tripcount.format.Limits;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.columns.ProfileCodec;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Thresholds;
import dev.tripcount.run.PreparedRun;
import dev.tripcount.run.Receipt;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.run.store.Originals;
import dev.tripcount.run.store.WeightIndex;
import dev.tripcount.run.upload.Spools;
import dev.tripcount.storage.StoredJson;
import dev.tripcount.web.Traffic;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.EventListener;
import org.springframework.core.io.ClassPathResource;
import org.springframework.stereotype.Component;

/**
 * Reads some bundled profiles over and over after a start, so that the JIT has compiled the readers before the first
 * upload. A team's server gets too few uploads ever to warm up by itself. It stores nothing, and pauses for requests.
 */
@Component
@ConditionalOnBooleanProperty("tripcount.warm-up")
class WarmUp implements DisposableBean {

    private static final Logger LOG = LoggerFactory.getLogger(WarmUp.class);

    static final List<String> FILES = List.of(
            "samples/ast-unparse.json.gz",
            "warm-up/enough.llvm-cov.json.gz",
            "warm-up/lua-ir.proftext.gz",
            "samples/lua.callgrind.gz",
            "warm-up/json-heap.pb.gz",
            "samples/go-before.pb.gz",
            "samples/javac.jfr.gz",
            "samples/bzip2-agent.json.gz",
            "warm-up/enough.gcov.json.gz",
            "warm-up/json-cpu.folded.gz",
            "warm-up/works.perf.txt.gz",
            "warm-up/diff.prof.gz");

    private static final int ROUNDS = 6;

    /** For each file in each round. Small files are read many times in it. */
    private static final Duration SLICE = Duration.ofMillis(150);

    /** Longer than the gap between a page and its scripts. */
    private static final Duration QUIET = Duration.ofSeconds(1);

    private final Spools spools;
    private final Runs runs;
    private final Traffic traffic;
    private final Thread thread = new Thread(this::run, "warm-up");

    WarmUp(Spools spools, Runs runs, Traffic traffic) {
        this.runs = runs;
        this.spools = spools;
        this.traffic = traffic;
    }

    @EventListener(ApplicationReadyEvent.class)
    void start() {
        thread.setDaemon(true);
        thread.start();
    }

    private void run() {
        try {
            Thread.sleep(QUIET.toMillis());
            // Requests load Jackson's other parsers. If that came later, the JIT would discard what it had compiled for
            // one.
            StoredJson.MAPPER.treeToValue(StoredJson.MAPPER.readTree(new byte[] {'[', '{', '}', ']'}), Object[].class);
            for (int round = 0; round < ROUNDS; round++) {
                for (String file : FILES) {
                    repeat(file);
                }
            }
            LOG.debug("The readers are warm");
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException failure) {
            // An interrupt also fails the file that is being read.
            if (!thread.isInterrupted()) {
                LOG.warn("Warming up stopped, so the first uploads may be slower: {}", failure.toString());
            }
        }
    }

    private void repeat(String file) throws InterruptedException {
        for (long spent = 0; spent < SLICE.toNanos(); ) {
            while (!traffic.isQuietFor(QUIET)) {
                Thread.sleep(QUIET.toMillis() / 4);
            }
            long start = System.nanoTime();
            read(file);
            spent += System.nanoTime() - start;
        }
    }

    /** Does what an upload does before its write. */
    Profile read(String file) {
        return spools.use(spool -> {
            Optional<Run> unusedRetry = runs.withFingerprint(file);
            spool.add(file, new ByteArrayInputStream(new ClassPathResource(file).getContentAsByteArray()));
            Path path = spool.paths().get(0);
            Originals.pack(path, path.resolveSibling("packed"));
            Profile profile = Formats.read(path, new ReadContext(Limits.defaults(), null, bytes -> {}))
                    .chosen();
            PreparedRun run =
                    PreparedRun.unpacked(profile, Thresholds.DEFAULTS, Receipt.Remarks.NONE, List.of(), List.of());
            WeightIndex.Packed unusedIndex = WeightIndex.Packed.of(run.weights().get());
            return ProfileCodec.decode(ProfileCodec.encode(profile));
        });
    }

    @Override
    public void destroy() throws InterruptedException {
        thread.interrupt();
        thread.join(QUIET.toMillis());
    }
}
