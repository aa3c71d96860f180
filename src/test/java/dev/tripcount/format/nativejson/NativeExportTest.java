package dev.tripcount.format.nativejson;

import static dev.tripcount.profile.Counts.UNKNOWN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tripcount.format.ReadContext;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Section;
import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import java.io.ByteArrayOutputStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class NativeExportTest {
    private static String metadataAfterExport(String metadata, long rate, String... warnings) {
        Profile profile = Fixtures.profile("{'total_samples': 1, 'metadata': " + metadata + "}");
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        NativeExport.write(
                profile.withHeader(
                        profile.header().withMeasure(profile.measure().withSamplingRate(rate))),
                List.of(),
                List.of(warnings),
                out);
        return Fixtures.read(out.toByteArray()).header().metadata().replace('"', '\'');
    }

    private static JsonNode forMachineDialect(String file) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        NativeExport.writeForMachineDialect(Fixtures.profile(file), List.of(), out);
        assertThat(out.toString(UTF_8)).doesNotContain("null");
        return Api.JSON.readTree(out.toByteArray());
    }

    @Test
    void theRateAndTheWarningsJoinTheMetadataWhichOtherwiseStaysAsItWas() {
        String own = "{'warnings':['Old.'],'sampling_rate':7,'n':[1.50,{'warnings':null}],'big':1e400}";
        assertThat(metadataAfterExport(own, 7, "Old.")).isEqualTo(own);
        assertThat(metadataAfterExport(own, 1, "Old.", "New."))
                .isEqualTo("{'n':[1.50,{'warnings':null}],'big':1e400,'sampling_rate':1,'warnings':['Old.','New.']}");
        assertThat(metadataAfterExport("{}", 100)).isEqualTo("{'sampling_rate':100}");
    }

    @Test
    void machineDialectGetsNoNullAndNoTotalOfZeroToDivideBy() {
        JsonNode file = forMachineDialect("""
                {'total_samples': null, 'functions': {'f': {'call_count': null, 'call_sites': {'g:1': null}}},
                 'indirect_calls': {'f:1': {'total_calls': null, 'targets': {'a': 3, 'b': null}}}}""");
        assertThat(file.at("/functions/f").has("call_count")).isFalse();
        assertThat(file.at("/indirect_calls/f:1/total_calls").asInt()).isEqualTo(3);
        assertThat(file.at("/metadata/warnings/0").asString()).contains("read as 0");
    }

    @Test
    void aLoopThatWasNeverEnteredLosesNothingWithoutItsMinimum() {
        assertThat(forMachineDialect("{'loops': {'f:loop0': {'entry_count': 0}}}")
                        .get("metadata"))
                .isEmpty();
    }

    @Test
    void aTotalCostNeedsAMetricWhereverTheFileNamesIt() {
        String functions =
                "'functions': {'f': {'self_cost': 2, 'total_cost': 5, 'total_cycles': 9}, 'g': {}}, 'cost_unit': 'ops'";
        Profile named = Fixtures.profile("{" + functions + ", 'cost_metric': 'ops'}");
        assertThat(named.function("f").totalCost()).isEqualTo(5);
        assertThat(named.function("g").totalCost()).isEqualTo(UNKNOWN);
        assertThat(named.measure().totalUnit()).isEqualTo("ops");

        ReadContext context = Fixtures.context();
        Profile plain = Fixtures.read(Fixtures.json("{" + functions + "}").getBytes(UTF_8), context);
        assertThat(plain.function("f").totalCost()).isEqualTo(9);
        assertThat(context.skipped()).singleElement().asString().contains("total_cost");
    }

    @Test
    void onlyAnEmptyMapCanBeNotRecorded() {
        assertThat(Fixtures.profile("{'not_recorded': ['loops', 'blocks'], 'blocks': {'f:1': {}}}")
                        .header()
                        .recorded())
                .contains(Section.BLOCKS)
                .doesNotContain(Section.LOOPS);
        assertThatThrownBy(() -> Fixtures.profile("{'not_recorded': ['lops'], 'loops': {}}"))
                .hasMessageContaining("one of branches, loops, blocks, indirect_calls");
    }
}
