package dev.tripcount.format.nativejson;

import static dev.tripcount.profile.Counts.UNKNOWN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.github.luben.zstd.ZstdOutputStream;
import dev.tripcount.format.LimitException;
import dev.tripcount.format.Limits;
import dev.tripcount.format.ReadContext;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.analysis.Summary;
import dev.tripcount.support.Fixtures;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

class NativeFormatTest {
    private static final String NAME = "größe::读取<a&b=%41+>";
    private static final String FILE = "{\n \"functions\": {\n  \"" + NAME + "\": {\"call_count\": 250}\n }\n}\n";

    static Stream<Named<byte[]>> spellings() {
        byte[] plain = FILE.getBytes(UTF_8);
        return Stream.of(
                Named.of("BOM and CRLF", ("\uFEFF" + FILE.replace("\n", "\r\n")).getBytes(UTF_8)),
                Named.of("UTF-16 big-endian", FILE.getBytes(StandardCharsets.UTF_16)),
                Named.of("UTF-16 little-endian", ("\uFEFF" + FILE).getBytes(StandardCharsets.UTF_16LE)),
                Named.of("250.0", FILE.replace("250", "250.0").getBytes(UTF_8)),
                Named.of("2.5e2", FILE.replace("250", "2.5e2").getBytes(UTF_8)),
                Named.of("gzip", Fixtures.packed(plain, GZIPOutputStream::new)),
                Named.of("zstd", Fixtures.packed(plain, ZstdOutputStream::new)),
                Named.of("xz", Fixtures.packed(plain, out -> new XZOutputStream(out, new LZMA2Options()))));
    }

    @ParameterizedTest
    @MethodSource("spellings")
    void aFileReadsTheSameHoweverItWasSaved(byte[] file) {
        assertThat(Fixtures.read(file).functions())
                .extracting(FunctionCounts::key, FunctionCounts::calls)
                .containsExactly(tuple(NAME, 250L));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            `  `                                                          | empty
            {'functions': {'f': {'call_count': -3}}}                      | line 1, functions > f > call_count is -3
            {'functions': {'f': {'call_count': 9223372036854775808}}}     | call_count is 9223372036854775808
            {'functions': {'f': {'call_count': 1e999999999}}}             | call_count is 1e999999999
            {'functions': {'f': {'call_count': 1.5}}}                     | call_count must be a whole number
            {'functions': {'f': {'call_count': 'many'}}}                  | call_count must be a whole number, but is the text
            {'functions': {'f': {'call_sites': {'g:1': -1}}}}             | call_sites > g:1 is -1
            {'functions': {'f': {}, 'f': {}}}                             | "f" twice
            {'functions': []}                                             | functions must be an object, but is an array
            {'loops': {'l': {'histogram': [[5, 1, 2]]}}}                  | low at most high
            {'metadata': {'sampling_rate': 0}, 'loops': {}}               | sampling_rate
            {'functions': {'f': {'call_count': 1                          | truncated
            {'functions': {'f': {'call_count': 1,}}}                      | broken at line 1
            {'functions': {}} {'functions': {}}                           | follows the end
            {'name': 'app', 'scripts': {}}                                | not in a recognised profile format
            """)
    void aBadFileIsRefusedWithItsCauseAndPlace(String file, String message) {
        assertThatThrownBy(() -> Fixtures.profile(file))
                .isInstanceOf(ProfileException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aPickleIsPointedToJson() {
        assertThatThrownBy(() -> Fixtures.read(new byte[] {(byte) 0x80, 5, (byte) 0x95, 1}))
                .hasMessageContainingAll("pickle", "write_json");
    }

    @Test
    void aCutArchiveIsCalledTruncated() {
        for (Named<byte[]> packed : spellings().skip(5).toList()) {
            byte[] cut = Arrays.copyOf(packed.getPayload(), packed.getPayload().length - 12);
            assertThatThrownBy(() -> Fixtures.read(cut), packed.getName()).hasMessageContaining("truncated");
        }
    }

    @Test
    void missingIsZeroAndNullIsUnknown() {
        Profile profile = Fixtures.profile("""
                {'functions': {'f': {'total_cycles': null}}, 'loops': {'l': {'min_iterations': 2147483647}}}""");
        assertThat(profile.function("f").calls()).isZero();
        assertThat(profile.function("f").totalCost()).isEqualTo(UNKNOWN);
        assertThat(profile.loops().get(0).minIterations()).isEqualTo(UNKNOWN);
        assertThat(new String(Fixtures.export(profile), UTF_8))
                .contains("\"total_cycles\": null", "\"avg_cycles\": null");
    }

    @Test
    void derivedFieldsAreNotTrustedAndTheirErrorsAreCounted() {
        ReadContext context = Fixtures.context();
        Profile profile = Fixtures.read(Fixtures.bytes("native/ast-unparse.json.gz"), context);
        assertThat(Summary.of(Fixtures.analysed(profile)).indirectCalls())
                .isEqualTo(new Summary.Devirtualizable(236L, 232L));
        assertThat(context.warnings())
                .anyMatch(warning -> warning.matches("In \\d+ indirect call sites, .*disagreed.*"));
    }

    @Test
    void eachLimitRefusesAndNamesItsSetting() {
        Limits limits = new Limits(100_000, 2, 1_000, 10, 5);
        Map<String, String> files = Map.of(
                "unpacked-size", Fixtures.calls("f", 1) + " ".repeat(100_000),
                "entries", Fixtures.calls("a", 1, "b", 1, "c", 1),
                "name-length", Fixtures.calls("elevenchars", 1),
                "memory", Fixtures.json("{'loops': {'l': {'histogram': [" + "[1,1,1],".repeat(50) + "[2,2,2]]}}}"),
                "nesting", Fixtures.json("{'metadata': {'a': [[[[[1]]]]]}}"));
        files.forEach((setting, file) -> assertThatThrownBy(() -> Fixtures.read(
                        Fixtures.packed(file.getBytes(UTF_8), GZIPOutputStream::new), new ReadContext(limits, null)))
                .isInstanceOf(LimitException.class)
                .hasMessageContaining("tripcount.limits." + setting));
    }
}
