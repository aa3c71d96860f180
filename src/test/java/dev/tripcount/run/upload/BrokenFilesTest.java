package dev.tripcount.run.upload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdOutputStream;
import dev.tripcount.format.Compression;
import dev.tripcount.format.Formats;
import dev.tripcount.format.ProfileFormat;
import dev.tripcount.profile.text.Words;
import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.TestServer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZ;
import org.tukaani.xz.XZOutputStream;

/** What CI sees when it sends a file that is cut off or damaged: every format, in every packing. */
class BrokenFilesTest {
    private static final Map<String, String> SAMPLES = Map.ofEntries(
            Map.entry("jfr", "jfr/cpu-and-wall.jfr.gz"),
            Map.entry("pprof", "pprof/json-heap.pb.gz"),
            Map.entry("native", "native/difflib.json.gz"),
            Map.entry("llvm-cov", "llvm-cov/shapes.json"),
            Map.entry("gcov", "gcov/enough.gcov.json.gz"),
            Map.entry("iprof", "iprof/made-up.iprof"),
            Map.entry("cpuprofile", "cpuprofile/tsc.cpuprofile.gz"),
            Map.entry("pstats", "pstats/diff.prof"),
            Map.entry("perf-script", "perf-script/works.perf.txt.gz"),
            Map.entry("speedscope", "speedscope/diff.speedscope.json"),
            Map.entry("lcov", "lcov/enough.info"),
            Map.entry("go-cover", "go-cover/tally.cover"),
            Map.entry("v8-coverage", "v8-coverage/tally.v8.json"),
            Map.entry("istanbul", "istanbul/tally.istanbul.json"),
            Map.entry("callgrind", "callgrind/callgrind.out.lua-jumps.gz"),
            Map.entry("llvm-text", "llvm-text/shapes-frontend.proftext"),
            Map.entry("collapsed", "collapsed/json-cpu.folded.gz"));

    private final Api api = TestServer.shared().api();
    private final String project = Api.fresh();

    static Stream<String> formats() {
        return Formats.all().stream().map(ProfileFormat::id);
    }

    static Stream<Arguments> packedFormats() {
        return formats()
                .flatMap(format -> Stream.of(Compression.GZIP, Compression.ZSTD, Compression.XZ)
                        .map(packing -> Arguments.of(format, packing)));
    }

    private static byte[] plain(String format) throws IOException {
        byte[] file = Fixtures.bytes(SAMPLES.get(format));
        return SAMPLES.get(format).endsWith(".gz")
                ? new GZIPInputStream(new ByteArrayInputStream(file)).readAllBytes()
                : file;
    }

    private static byte[] packed(byte[] plain, Compression packing) {
        return switch (packing) {
            case GZIP -> Fixtures.packed(plain, GZIPOutputStream::new);
            case ZSTD -> Fixtures.packed(plain, out -> new ZstdOutputStream(out).setChecksum(true));
            case XZ -> Fixtures.packed(plain, out -> new XZOutputStream(out, new LZMA2Options(1)));
            case NONE -> plain;
        };
    }

    private String refusal(byte[] file) {
        return api.post(project, file).problem(422);
    }

    @AfterEach
    void nothingIsStored() {
        api.fetch("/projects/" + project + "/runs").expect(404);
    }

    @ParameterizedTest
    @MethodSource("packedFormats")
    void aCutOrDamagedPackingIsNamed(String format, Compression packing) throws IOException {
        byte[] whole = packed(plain(format), packing);
        assertThat(api.post(Api.fresh(), whole).expect(201).json().get("format").asString())
                .isEqualTo(format);
        for (int length : List.of(1, 3, 12, whole.length / 2, whole.length - 8, whole.length - 1)) {
            assertThat(refusal(Arrays.copyOf(whole, length)))
                    .as("cut to %d bytes", length)
                    .startsWith("The " + Words.id(packing) + " data is truncated");
        }
        for (int at : List.of(40, whole.length / 3, whole.length / 2, whole.length - 3)) {
            byte[] damaged = whole.clone();
            damaged[at] ^= 0x55;
            assertThat(refusal(damaged))
                    .as("damaged at byte %d", at)
                    .matches("The " + Words.id(packing) + " data is (damaged|truncated).*");
        }
    }

    @ParameterizedTest
    @MethodSource("formats")
    void aFileThatWasCutBeforeAnyPackingIsTruncated(String format) throws IOException {
        byte[] whole = plain(format);
        int length = whole.length * 2 / 3;
        // Inside a word, since two text formats may end at any line break or digit.
        while (!Character.isLetter(whole[length - 1]) || !Character.isLetter(whole[length])) {
            length--;
        }
        if (format.equals("llvm-text")) {
            length = new String(whole, UTF_8).lastIndexOf("Counters:", length);
        }
        for (Compression packing : Compression.values()) {
            assertThat(refusal(packed(Arrays.copyOf(whole, length), packing)))
                    .as("%s", packing)
                    .contains("truncated");
        }
    }

    @ParameterizedTest
    @MethodSource("formats")
    void aPlainFileWhoseSecondHalfIsZerosIsBroken(String format) throws IOException {
        byte[] file = plain(format);
        Arrays.fill(file, file.length / 2, file.length, (byte) 0);
        assertThat(refusal(file)).containsPattern("broken|damaged|truncated");
    }

    @ParameterizedTest
    @EnumSource(names = {"GZIP", "ZSTD", "XZ"})
    void aJoinedFileCutInItsSecondHeaderIsTruncated(Compression packing) throws IOException {
        byte[] one = packed(plain("lcov"), packing);
        byte[] two = ByteBuffer.allocate(2 * one.length).put(one).put(one).array();
        api.upload(Api.fresh(), two);
        for (int kept = 1; kept < 30; kept++) {
            assertThat(refusal(Arrays.copyOf(two, one.length + kept)))
                    .as("%d bytes of the second", kept)
                    .contains("truncated");
        }
    }

    @Test
    void aCutBeforeTheFormatShowsIsStillACut() {
        for (String start : List.of(
                "{\"format_versi", "{\"version\": \"1.0.0\", ", "version: 1\ncreator: xdebug 3\n", "main;par")) {
            assertThat(refusal(start.getBytes(UTF_8))).as(start).contains("truncated");
        }
    }

    @Test
    void aSecondDocumentIsNotDroppedInSilence() throws IOException {
        for (String format : List.of("cpuprofile", "iprof")) {
            assertThat(refusal((new String(plain(format), UTF_8) + "{\"nodes\": [").getBytes(UTF_8)))
                    .contains("follows the end of the profile");
        }
    }

    @Test
    void aLogIsNoProfile() {
        assertThat(api.post(project, "Error: Process completed with exit code 1\n")
                        .problem(415))
                .contains("not a profile", "exit code 1");
    }
}
