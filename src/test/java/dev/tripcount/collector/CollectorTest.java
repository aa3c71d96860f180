package dev.tripcount.collector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.tripcount.collector.runtime.AdaptiveCounter;
import dev.tripcount.profile.Block;
import dev.tripcount.profile.Branch;
import dev.tripcount.profile.Hints;
import dev.tripcount.profile.Histogram;
import dev.tripcount.profile.IndirectCall;
import dev.tripcount.profile.Loop;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Specialization;
import dev.tripcount.profile.Tally;
import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CollectorTest {
    private final Collector collector = new Collector("vm");

    private static void times(int count, IntConsumer action) {
        IntStream.range(0, count).forEach(action);
    }

    @Test
    void theExampleInterpreterWritesANativeFile() throws IOException {
        Path file = Fixtures.folder().resolve("tiny.json");
        TinyInterpreter.main(new String[] {file.toString()});
        Profile profile = Fixtures.read(Files.readAllBytes(file));
        assertThat(profile.function("step").callSites()).isEqualTo(Tally.of(Map.of("main:work", 1_000L)));
        assertThat(profile.branches()).containsExactly(new Branch("step:parity", 500, 500));
        assertThat(profile.loops())
                .extracting(loop -> loop.histogram().buckets())
                .containsExactly(
                        List.of(new Histogram.Bucket(513, 1_024, 1)), List.of(new Histogram.Bucket(7, 7, 500)));
        assertThat(profile.header().totalSamples()).isEqualTo(1_001 + 1_001 + 1_000 + 501 + 1_000);
        assertThat(file.getParent().toFile().list()).containsExactly("tiny.json");
    }

    @Test
    void itStartsDisabledAndResetKeepsItsSettings() {
        collector.recordBranch("b", true);
        assertThat(collector.snapshot().header().totalSamples()).isZero();
        collector.enable(0);
        collector.enterBlock("bare");
        assertThat(collector.snapshot().blocks()).extracting(Block::location).containsExactly("bare");
        assertThatThrownBy(() -> collector.enable(2)).isInstanceOf(IllegalStateException.class);
        collector.reset();
        collector.enable(3);
        collector.reset();
        assertThat(collector.isEnabled()).isTrue();
        assertThat(Fixtures.read(Fixtures.export(collector.snapshot()))
                        .measure()
                        .samplingRate())
                .isEqualTo(3);
    }

    @Test
    void samplingSeesEventsThatAlternateAndKeepsWholeTrips() {
        collector.enable(2);
        times(1_000, i -> {
            collector.recordBranch("b", i % 2 == 0);
            collector.enterLoop("l");
            times(5, trip -> collector.recordIteration());
            collector.exitLoop("l");
        });
        Profile profile = collector.snapshot();
        assertThat(profile.branches().get(0).weight()).isEqualTo(500);
        assertThat(profile.branches().get(0).takenProbability()).isBetween(0.4, 0.6);
        assertThat(profile.loops()).extracting(Loop::entries, Loop::iterations).containsExactly(tuple(500L, 2_500L));
    }

    @Test
    void anUnsampledRecursiveCallNeitherClosesItsCallerNorMisfilesBlocks() {
        collector.enable(2);
        times(100, i -> {
            Stream.of("f", "f", "g").forEach(collector::enterFunction);
            collector.exitFunction("not the innermost");
            collector.enterBlock("in-g");
            Stream.of("g", "f").forEach(collector::exitFunction);
            collector.enterBlock("in-f");
            collector.exitFunction("f");
        });
        assertThat(collector.snapshot().blocks())
                .extracting(Block::location, Block::executions)
                .containsExactly(tuple("f:in-f", 50L), tuple("g:in-g", 50L));
    }

    @Test
    void threadsLoseNoCountAndMergingAddsMore() {
        collector.enable();
        List<CompletableFuture<Void>> threads = IntStream.range(0, 4)
                .mapToObj(t -> CompletableFuture.runAsync(
                        () -> times(20_000, i -> {
                            collector.enterFunction("f");
                            collector.enterBlock("b");
                            collector.exitFunction("f");
                        }),
                        task -> new Thread(task).start()))
                .toList();
        threads.forEach(CompletableFuture::join);
        collector.merge(collector.snapshot());
        assertThat(collector.snapshot().blocks())
                .extracting(Block::location, Block::executions)
                .containsExactly(tuple("f:b", 160_000L));
        assertThat(collector.hints().inlineCandidates())
                .extracting(Hints.Inline::callCount)
                .containsExactly(160_000L);
    }

    @Test
    void theAdaptiveCounterIsExactToTheBit() {
        assertThat(Stream.iterate(AdaptiveCounter.start(), counter -> AdaptiveCounter.backOff(counter))
                        .limit(9)
                        .map(counter -> Integer.toHexString(counter)))
                .containsExactly("1f5", "3f6", "7f7", "ff8", "1ff9", "3ffa", "7ffb", "fffc", "fffc");
        assertThat((int) AdaptiveCounter.countDown(AdaptiveCounter.start())).isEqualTo(0x1e5);
    }

    @Test
    void theCacheTellsPhasesFromAlternationAlthoughTheirTotalsAreEqual() {
        collector.enable();
        times(2_000, i -> {
            collector.recordIndirectCall("alternating", "target" + i % 2);
            collector.recordIndirectCall("phases", "target" + i / 1_000);
        });
        Profile profile = collector.snapshot();
        assertThat(profile.indirectCalls())
                .extracting(IndirectCall::targets)
                .containsOnly(Tally.of(Map.of("target0", 1_000L, "target1", 1_000L)));
        // Attempts come after 31, 94, 221, 476 and 987 calls. In phases: 31 to warm up, 53 misses, and 31 again.
        assertThat(profile.indirectCalls())
                .extracting(IndirectCall::specialization)
                .containsExactly(
                        new Specialization(5, 5, 0, 0, 0), new Specialization(2, 0, 1, 2_000 - 31 - 53 - 31, 53));

        Api api = TestServer.shared().api();
        String page = api.page("/runs/" + api.upload(Api.fresh(), Fixtures.export(profile)) + "/indirect-calls")
                .text();
        assertThat(page).contains("94.3% hits", "attempts 2, deopts 1").containsOnlyOnce("\">stable in phases");
    }
}
