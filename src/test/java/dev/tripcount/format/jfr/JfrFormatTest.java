package dev.tripcount.format.jfr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.tripcount.format.JavaNames;
import dev.tripcount.format.LimitException;
import dev.tripcount.format.Limits;
import dev.tripcount.format.ReadContext;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Stacks;
import dev.tripcount.support.Fixtures;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;

class JfrFormatTest {

    private static final String SAMPLE = "jdk.ExecutionSample";
    private static final String WALL = "profiler.WallClockSample";

    @Test
    void everyStackIsAsTheJdkReadsIt() throws IOException {
        byte[] packed = Fixtures.bytes("jfr/javac-25.jfr.gz");
        Path file = Fixtures.folder().resolve("javac.jfr");
        Files.copy(new GZIPInputStream(new ByteArrayInputStream(packed)), file);

        assertThat(stacks(Fixtures.read(packed))).hasSizeGreaterThan(100).isEqualTo(stacksByTheJdk(file));
    }

    @Test
    void soIsEveryStackOfAFreshRecordingInSeveralChunks() throws IOException {
        Path file = Fixtures.folder().resolve("own.jfr");
        try (Recording recording = new Recording()) {
            recording.enable(SAMPLE).withPeriod(Duration.ofMillis(10));
            recording.start();
            // Each dump ends a chunk.
            for (int dumps = 0; dumps < 3 || stacksByTheJdk(file).size() < 10; dumps++) {
                Fixtures.read(Fixtures.bytes("callgrind/callgrind.out.lua-jumps.gz"));
                recording.dump(file);
            }
        }
        byte[] bytes = Files.readAllBytes(file);

        assertThat(ByteBuffer.wrap(bytes).getLong(8))
                .as("the first chunk's size")
                .isLessThan(bytes.length);
        assertThat(stacks(Fixtures.read(bytes))).isEqualTo(stacksByTheJdk(file));
    }

    static Map<String, Long> stacks(Profile profile) {
        Stacks stacks = profile.stacks();
        return IntStream.range(0, stacks.size())
                .filter(node -> stacks.weights()[node] > 0)
                .boxed()
                .collect(Collectors.toMap(
                        leaf -> stacks.upFrom(leaf)
                                .mapToObj(stacks::frame)
                                .toList()
                                .toString(),
                        leaf -> stacks.weights()[leaf]));
    }

    static Map<String, Long> stacksByTheJdk(Path file) throws IOException {
        return RecordingFile.readAllEvents(file).stream()
                .filter(event -> event.getEventType().getName().equals(SAMPLE))
                .map(RecordedEvent::getStackTrace)
                .map(trace -> trace == null || trace.getFrames().isEmpty()
                        ? List.of(new Stacks.Frame(Stacks.NO_STACK, 0, false))
                        : trace.getFrames().stream().map(JfrFormatTest::frame).toList())
                .collect(Collectors.groupingBy(List::toString, Collectors.counting()));
    }

    private static Stacks.Frame frame(RecordedFrame frame) {
        return new Stacks.Frame(
                frame.getMethod().getType().getName() + "." + frame.getMethod().getName()
                        + JavaNames.parameters(frame.getMethod().getDescriptor()),
                Math.max(frame.getLineNumber(), 0),
                frame.getType().equals("Inlined"));
    }

    /** Trace 1 is read, in a library, under a.B.method. Trace 2 is a method that the chunk lacks, and is truncated. */
    private static TinyChunk chunk(String method) {
        return new TinyChunk()
                .pool(
                        TinyChunk.SYMBOL,
                        List.of(1, "a/B"),
                        List.of(2, method),
                        List.of(3, "([IJ)V"),
                        List.of(4, "libc.so"),
                        List.of(5, "read"),
                        List.of(6, "()L;"))
                .pool(TinyChunk.CLASS, List.of(1, 1), List.of(2, 4))
                .pool(TinyChunk.METHOD, List.of(-7, 1, 2, 3), List.of(2, 2, 5, 6))
                .pool(TinyChunk.FRAME_TYPE)
                .pool(TinyChunk.TRACE, List.of(1, 0, 2, 2, -1, 0, -7, 12, 0), List.of(2, 1, 1, 99, 0, 0));
    }

    private static byte[] joined(TinyChunk... chunks) {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        Stream.of(chunks).forEach(chunk -> file.writeBytes(chunk.bytes()));
        return file.toByteArray();
    }

    @Test
    void keysBelongToTheirChunkAndAnEmptyPoolIsNoFault() {
        ReadContext context = Fixtures.context();
        Profile profile = Fixtures.read(
                joined(
                        chunk("größe").event(100, 1, 5).event(100, 0, 1),
                        chunk("g").event(100, 1, 2).event(100, 2, 2)),
                context);

        assertThat(profile.functions())
                .extracting(FunctionCounts::key, FunctionCounts::selfCost, FunctionCounts::totalCost)
                .containsExactly(
                        tuple("(no stack)", 1L, 1L),
                        tuple("(unknown)", 2L, 2L),
                        tuple("a.B.g(int[],long)", 0L, 2L),
                        tuple("a.B.größe(int[],long)", 0L, 5L),
                        tuple("read", 7L, 7L));
        assertThat(context.warnings()).singleElement().asString().startsWith("20% of the stacks lack");
    }

    @Test
    void kindsOfSampleAreNeverAddedAndTimingsAreCountsSoFar() {
        byte[] file = joined(
                chunk("f").event(100, 1, 5).event(101, 1, 0).event(101, 1, 1).event(102, -7, 3),
                chunk("f").event(102, -7, 8));

        assertThat(Fixtures.read(file).header().totalSamples()).isEqualTo(1);
        assertThat(Fixtures.read(file, new ReadContext(Limits.defaults(), "jdk.MethodTiming"))
                        .functions())
                .extracting(FunctionCounts::key, FunctionCounts::calls)
                .containsExactly(tuple("a.B.f(int[],long)", 8L));
    }

    private static long samples(byte[] file, String metric) {
        return Fixtures.read(file, new ReadContext(Limits.defaults(), metric))
                .header()
                .totalSamples();
    }

    @Test
    void asyncProfiler3TellsCpuFromWallClockByThreadState() {
        byte[] file = Fixtures.bytes("jfr/cpu-and-wall.jfr.gz");

        assertThat(samples(file, null)).isEqualTo(111);
        assertThat(samples(file, WALL)).isEqualTo(600);
    }

    @Test
    void eachChunkSaysWhatItsStatesMean() {
        List<?> runnable = List.of(1, "STATE_RUNNABLE");
        List<?> sleeping = List.of(2, "STATE_SLEEPING");
        byte[] file = joined(
                chunk("jdk")
                        .pool(TinyChunk.THREAD_STATE, List.of(0, "STATE_NEW"), runnable, sleeping)
                        .event(103, 1, 1)
                        .event(103, 1, 2),
                chunk("wall3")
                        .pool(TinyChunk.THREAD_STATE, List.of(0, "STATE_DEFAULT"), runnable, sleeping)
                        .event(103, 1, 1),
                chunk("cpu2")
                        .pool(TinyChunk.THREAD_STATE, runnable, sleeping)
                        .event(104, "event", "cpu")
                        .event(103, 1, 1),
                chunk("wall2")
                        .pool(TinyChunk.THREAD_STATE, runnable, sleeping)
                        .event(104, "event", "wall")
                        .event(103, 1, 1));

        assertThat(samples(file, SAMPLE)).isEqualTo(3);
        assertThat(samples(file, WALL)).isEqualTo(2);
    }

    private static long calls(byte[] file) {
        return Fixtures.read(file).functions().get(0).calls();
    }

    private static TinyChunk timed(long start, long end, int calls) {
        return chunk("f").during(start, end).event(102, -7, calls);
    }

    @Test
    void timingsOfJoinedRecordingsAreSummed() {
        assertThat(calls(Fixtures.bytes("jfr/method-timing-joined.jfr.gz"))).isEqualTo(800);
        assertThat(calls(joined(timed(0, 10, 3), timed(10, 20, 8), timed(25, 30, 100), timed(30, 40, 200))))
                .as("two recordings of two chunks")
                .isEqualTo(208);
        assertThat(calls(joined(timed(0, 10, 3), timed(5, 15, 100), timed(10, 20, 8), timed(15, 30, 200))))
                .as("two at once, with their chunks in order of time")
                .isEqualTo(208);
        assertThat(calls(joined(timed(0, 10, 30), chunk("f").during(10, 20), timed(20, 30, 40), timed(30, 40, 2))))
                .as("a chunk with no timing, and a count that starts again")
                .isEqualTo(42);
    }

    @Test
    void timingsOfOneNameFromTwoClassLoadersAreSummed() {
        TinyChunk chunk = timed(0, 10, 3).pool(TinyChunk.METHOD, List.of(8, 1, 2, 3));

        assertThat(calls(chunk.event(102, 8, 4).event(102, -7, 5).bytes())).isEqualTo(9);
    }

    @Test
    void onlyOneChunkAtATimeCountsAgainstTheMemoryLimit() {
        byte[] file = joined(
                Stream.generate(() -> chunk("f").event(100, 1, 1)).limit(100).toArray(TinyChunk[]::new));

        assertThat(Fixtures.read(file, withMemory(30_000)).header().totalSamples())
                .isEqualTo(100);
        assertThatThrownBy(() -> Fixtures.read(file, withMemory(3_000))).isInstanceOf(LimitException.class);
    }

    private static ReadContext withMemory(long bytes) {
        return new ReadContext(new Limits(1 << 20, 100, bytes, 100, 10), null);
    }

    @Test
    void aBrokenChunkIsRefusedWithItsPlace() {
        assertThatThrownBy(
                        () -> Fixtures.read(chunk("f").pool(16, List.of(1, 0)).bytes()))
                .hasMessageContainingAll("broken at byte", "holds itself");
        assertThatThrownBy(
                        () -> Fixtures.read(chunk("f").pool(77, List.of(1, 0)).bytes()))
                .hasMessageContaining("not described");
        assertThatThrownBy(() -> Fixtures.read(chunk("f").event(100, 1).bytes()))
                .hasMessageContaining("past the end of its event");
        assertThatThrownBy(() -> Fixtures.read(chunk("f").bytes())).hasMessageContaining("no samples");
    }
}
