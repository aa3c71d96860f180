package dev.tripcount.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tripcount.profile.merge.Merge;
import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.TestServer;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The files are runs of calls.cpp beside them, each in all three forms, from the LLVM release that it names. */
class LlvmBinaryTest {
    private static byte[] file(String name) {
        return Uncheck.get(() -> Files.readAllBytes(Path.of("src/test/resources/llvm", "llvm-" + name)));
    }

    private static String json(byte[] file) {
        return Api.JSON.writeValueAsString(Fixtures.read(file));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "14-ir",
                "14-frontend",
                "18-mcdc",
                "19-32-bit",
                "19-temporal",
                "19-single-byte",
                "22-vtables",
                "23-mcdc"
            })
    void bothBinaryFormsGiveWhatTheTextGives(String name) {
        String text = json(file(name + ".proftext"));

        assertThat(json(file(name + ".profraw"))).isEqualTo(text);
        assertThat(json(file(name + ".profdata"))).isEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "14-ir.profraw",
                "22-vtables.profraw",
                "14-ir.profdata",
                "18-mcdc.profdata",
                "23-mcdc.profraw",
                "23-mcdc.profdata"
            })
    void everyCutIsCalledTruncated(String name) {
        byte[] whole = file(name);

        for (int length = 8; length < whole.length; length += 7) {
            byte[] cut = Arrays.copyOf(whole, length);
            assertThatThrownBy(() -> Fixtures.read(cut)).as("at %d", length).hasMessageContaining("truncated");
        }
    }

    @Test
    void theProfilesOfSeveralBinariesInOneFileAddUp() {
        byte[] one = file("14-ir.profraw");

        assertThat(json(ByteBuffer.allocate(2 * one.length).put(one).put(one).array()))
                .isEqualTo(Api.JSON.writeValueAsString(Merge.of(Fixtures.read(one), Fixtures.read(one))));
    }

    @ParameterizedTest
    @ValueSource(strings = {"14-ir.profraw", "14-ir.profdata"})
    void aBinaryJoinsTheSeriesOfItsTextAndAnUnknownVersionGetsTheCommand(String name) {
        Api api = TestServer.shared().api();
        String project = Api.fresh();
        byte[] binary = file(name);
        JsonNode text = api.post(project, file("14-ir.proftext")).expect(201).json();

        assertThat(api.post(project, binary).expect(201).json().get("series").asString())
                .isEqualTo(text.get("series").asString());
        binary[8] = 99;
        assertThat(api.post(project, binary).problem(415)).contains("version 99", "llvm-profdata merge --text");
    }
}
