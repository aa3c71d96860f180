package dev.tripcount.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.format.collapsed.CollapsedWriter;
import dev.tripcount.format.columns.ProfileCodec;
import dev.tripcount.format.llvmtext.LlvmTextWriter;
import dev.tripcount.format.pprof.PprofWriter;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.Ranking;
import dev.tripcount.profile.Stacks;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.merge.Merge;
import dev.tripcount.support.Api;
import dev.tripcount.support.Contents;
import dev.tripcount.support.Fixtures;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.function.IOBiConsumer;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** What every reader owes, on each sample: the answers of the producer's own tool, and the same profile after any round trip. */
class ReaderContractTest {
    private static final String EXPECTED = ".expected.json";

    static List<String> samples() throws IOException {
        try (Stream<Path> files = Files.walk(Fixtures.PROFILES)) {
            return files.map(file -> Fixtures.PROFILES.relativize(file).toString())
                    .filter(name -> name.endsWith(EXPECTED)
                            && expected(name.replace(EXPECTED, "")).has("format"))
                    .map(name -> name.replace(EXPECTED, ""))
                    .sorted()
                    .toList();
        }
    }

    private static JsonNode expected(String sample) {
        return Api.JSON.readTree(Fixtures.bytes(sample + EXPECTED));
    }

    private static boolean named(Symbol symbol, JsonNode name) {
        return symbol.rawName().equals(name.asString()) || symbol.rawName().startsWith(name.asString() + "(");
    }

    @Test
    void everyFormatHasASample() throws IOException {
        assertThat(samples().stream()
                        .map(sample -> expected(sample).get("format").asString())
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(
                        Formats.all().stream().map(ProfileFormat::id).toList());
    }

    @ParameterizedTest
    @MethodSource("samples")
    void itGivesTheProducersOwnAnswers(String sample) {
        JsonNode expected = expected(sample);
        Profile profile = Fixtures.read(Fixtures.bytes(sample));
        assertThat(profile.measure().format()).isEqualTo(expected.get("format").asString());
        expected.optional("unit")
                .ifPresent(unit -> assertThat(profile.measure().unit()).isEqualTo(unit.asString()));
        expected.optional("total_self")
                .ifPresent(total -> assertThat(new Ranking(profile).total()).isEqualTo(total.asLong()));
        expected.optional("branches_executed")
                .ifPresent(count -> assertThat(profile.branches()).hasSize(count.asInt()));
        assertThat(Fixtures.analysed(profile).hasCallCounts()).isEqualTo(!expected.has("no_call_counts"));
        for (JsonNode wanted : expected.get("functions")) {
            List<FunctionCounts> found = profile.functions().stream()
                    .filter(function -> named(function.symbol(), wanted.get("name")))
                    .toList();
            assertThat(found).as(wanted.toString()).hasSize(1);
            Map.of(
                            "calls",
                            found.get(0).calls(),
                            "self",
                            found.get(0).selfCost(),
                            "total",
                            found.get(0).totalCost())
                    .forEach((field, count) -> wanted.optional(field)
                            .ifPresent(value -> assertThat(count)
                                    .as("%s of %s", field, wanted)
                                    .isEqualTo(value.asLong())));
        }
        for (JsonNode site : expected.path("indirect_calls")) {
            assertThat(profile.indirectCalls())
                    .as(site.toString())
                    .anyMatch(call -> named(profile.owner(call.location()).symbol(), site.get("function"))
                            && call.totalCalls() == site.get("total").asLong()
                            && call.targets().top().count() == site.get("count").asLong()
                            && call.mostCommonTarget()
                                    .startsWith(site.get("target").asString()));
        }
    }

    @ParameterizedTest
    @MethodSource("samples")
    void itSurvivesStorageAMergeWithItselfAndEachExport(String sample) {
        Profile profile = Fixtures.read(Fixtures.bytes(sample));
        assertThat(Contents.of(ProfileCodec.decode(ProfileCodec.encode(profile))))
                .isEqualTo(Contents.of(profile));
        assertThat(new Ranking(Merge.of(profile, profile)).total()).isEqualTo(2 * new Ranking(profile).total());
        Profile asNative = Fixtures.read(Fixtures.export(profile));
        assertThat(Fixtures.export(asNative)).isEqualTo(Fixtures.export(profile));
        assertThat(new Ranking(asNative).total()).isEqualTo(new Ranking(profile).total());
        if (profile.stacks().size() > 0) {
            assertThat(stacks(
                            Fixtures.read(written(profile, (it, out) -> PprofWriter.write(it, List.of(), out))), true))
                    .isEqualTo(stacks(profile, true));
            assertThat(stacks(Fixtures.read(written(profile, CollapsedWriter::write)), false))
                    .isEqualTo(stacks(profile, false));
        }
        if (LlvmTextWriter.canWrite(profile)) {
            assertThat(Contents.of(
                            Fixtures.read(written(profile, (it, out) -> LlvmTextWriter.write(it, List.of(), out)))))
                    .isEqualTo(Contents.of(profile));
        }
    }

    private static byte[] written(Profile profile, IOBiConsumer<Profile, OutputStream> writer) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Uncheck.run(() -> writer.accept(profile, out));
        return out.toByteArray();
    }

    /** Each stack's weight by a hash of its frames. An outermost frame cannot be inlined in pprof. */
    private static Map<Integer, Long> stacks(Profile profile, boolean withLines) {
        Stacks stacks = profile.stacks();
        int[] hashes = new int[stacks.size()];
        Map<Integer, Long> weights = new TreeMap<>();
        for (int node = 0; node < hashes.length; node++) {
            Stacks.Frame frame = stacks.frame(node);
            Symbol symbol = profile.function(frame.function()).symbol();
            boolean outermost = stacks.parents()[node] == Stacks.ROOT;
            hashes[node] = Objects.hash(
                    outermost ? 0 : hashes[stacks.parents()[node]],
                    symbol.rawName(),
                    withLines ? List.of(frame.line(), frame.inlined() && !outermost) : null);
            weights.merge(hashes[node], stacks.weights()[node], Long::sum);
        }
        return weights;
    }

    @ParameterizedTest
    @MethodSource("samples")
    void aCutFileIsCalledTruncatedAndDamageNeverCrashesIt(String sample) throws IOException {
        byte[] file = Fixtures.bytes(sample);
        byte[] plain =
                sample.endsWith(".gz") ? new GZIPInputStream(new ByteArrayInputStream(file)).readAllBytes() : file;
        assertThat(remarksOn(Arrays.copyOf(plain, plain.length * 2 / 3))).contains("truncated");
        Random random = new Random(1);
        for (int round = 0; round < 8; round++) {
            byte[] damaged = plain.clone();
            random.ints(3, 0, plain.length).forEach(at -> damaged[at] = (byte) random.nextInt());
            assertThat(org.assertj.core.api.Assertions.catchThrowable(() -> Fixtures.read(damaged)))
                    .satisfiesAnyOf(
                            thrown -> assertThat(thrown).isNull(),
                            thrown -> assertThat(thrown).isInstanceOf(ProfileException.class));
        }
    }

    /** The refusal or, since a cut in a text file's last number leaves a file that can be read, the warnings. */
    private static String remarksOn(byte[] file) {
        ReadContext context = Fixtures.context();
        try {
            Fixtures.read(file, context);
            return context.warnings().toString();
        } catch (ProfileException refused) {
            return refused.getMessage();
        }
    }
}
