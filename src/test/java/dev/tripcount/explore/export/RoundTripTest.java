package dev.tripcount.explore.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.Site;
import dev.tripcount.profile.Tally;
import dev.tripcount.profile.llvm.CounterRecords;
import dev.tripcount.profile.location.Locations;
import dev.tripcount.run.Runs;
import dev.tripcount.run.query.RunViews;
import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Each real profile is exported and uploaded again, and keeps what the page says that it keeps. */
class RoundTripTest {
    private static final String EXPECTED = ".expected.json";

    private final TestServer server = TestServer.shared();
    private final Api api = server.api();

    static List<String> samples() throws IOException {
        try (Stream<Path> files = Files.walk(Fixtures.PROFILES)) {
            return files.filter(Files::isRegularFile)
                    .map(file -> Fixtures.PROFILES.relativize(file).toString())
                    .filter(name -> !name.endsWith(EXPECTED) && !name.contains("rule-cases") && !refused(name))
                    .sorted()
                    .toList();
        }
    }

    private static boolean refused(String name) {
        return Files.exists(Fixtures.PROFILES.resolve(name + EXPECTED))
                && Api.JSON.readTree(Fixtures.bytes(name + EXPECTED)).has("refused");
    }

    @ParameterizedTest
    @MethodSource("samples")
    void eachExportKeepsWhatItClaims(String sample) {
        String run = api.upload(Api.fresh(), Fixtures.bytes(sample), "sampling_rate", 100);
        for (Export export : Export.offeredFor(profile(run))) {
            byte[] file = export(run, export);
            switch (export) {
                case NATIVE -> assertAllButStacks(run, file);
                case MACHINE_DIALECT -> assertNativeWithoutNulls(run, file);
                case CSV, TEXT ->
                    assertThat(api.post(Api.fresh(), file).status()).isIn(415, 422);
                case PPROF -> assertFunctionsAndStacks(run, file);
                case COLLAPSED ->
                    assertThat(selfCostsByRawName(Fixtures.read(file))).isEqualTo(selfCostsByRawName(profile(run)));
                case LLVM_TEXT ->
                    assertThat(Api.JSON.writeValueAsString(CounterRecords.in(Fixtures.read(file))))
                            .isEqualTo(Api.JSON.writeValueAsString(CounterRecords.in(profile(run))));
            }
        }
    }

    private void assertAllButStacks(String run, byte[] file) {
        String again = api.upload(Api.fresh(), file);
        Profile was = profile(run);
        Profile now = profile(again);
        assertThat(now.functions()).isEqualTo(was.functions());
        assertThat(sites(now)).isEqualTo(sites(was));
        assertThat(now.callCosts()).isEqualTo(was.callCosts());
        assertThat(now.header().recorded())
                .containsExactlyInAnyOrderElementsOf(was.header().recorded().stream()
                        .filter(section -> section != Section.STACKS)
                        .toList());
        assertThat(now.header().totalSamples()).isEqualTo(was.header().totalSamples());
        assertThat(now.measure().samplingRate()).isEqualTo(100);
        assertThat(now.measure().unit()).isEqualTo(was.measure().unit());
        assertThat(now.measure().accuracy()).isEqualTo(was.measure().accuracy());
        assertThat(api.get("/runs/" + again + "/summary")).isEqualTo(api.get("/runs/" + run + "/summary"));
        assertThat(api.get("/runs/" + again + "/hints")).isEqualTo(api.get("/runs/" + run + "/hints"));
        assertThat(api.get("/runs/" + again).get("skipped")).isEmpty();
        assertThat(warnings(again)).containsExactlyInAnyOrderElementsOf(warnings(run));
        assertThat(export(again, Export.NATIVE)).isEqualTo(file);
    }

    /** Each with its file and line, whether its location or a field of its own gives those. */
    private static List<String> sites(Profile profile) {
        return Stream.<List<? extends Site<?>>>of(
                        profile.branches(), profile.loops(), profile.blocks(), profile.indirectCalls())
                .<Site<?>>flatMap(List::stream)
                .map(site -> site.toString().replaceFirst("line=\\d+", "")
                        + new Locations(profile).of(site).source())
                .toList();
    }

    private void assertNativeWithoutNulls(String run, byte[] file) {
        JsonNode plain = Api.JSON.readTree(file);
        JsonNode full = Api.JSON.readTree(export(run, Export.NATIVE));
        for (String map : List.of("functions", "branches", "loops", "blocks", "indirect_calls")) {
            assertThat(plain.get(map)).isEqualTo(withoutNulls(full.get(map)));
        }
        assertThat(plain.values()).noneMatch(JsonNode::isNull);
    }

    private static JsonNode withoutNulls(JsonNode node) {
        if (node instanceof ObjectNode object) {
            object.removeNulls().values().forEach(RoundTripTest::withoutNulls);
        }
        return node;
    }

    private void assertFunctionsAndStacks(String run, byte[] file) {
        String again = api.upload(Api.fresh(), file);
        Profile was = profile(run);
        Profile now = profile(again);
        assertThat(now.functions())
                .isEqualTo(was.functions().stream()
                        .filter(function -> function.totalCost() > 0 || function.calls() >= 0)
                        .map(it ->
                                new FunctionCounts(it.symbol(), it.calls(), it.selfCost(), it.totalCost(), Tally.EMPTY))
                        .toList());
        assertThat(now.stacks().distinct()).isEqualTo(was.stacks().distinct());
        assertThat(now.measure().samplingRate()).isEqualTo(100);
        assertThat(now.measure().unit()).isEqualTo(was.measure().unit());
        assertThat(warnings(again)).containsAll(warnings(run));
    }

    private static Map<String, Long> selfCostsByRawName(Profile profile) {
        return profile.functions().stream()
                .filter(function -> function.selfCost() > 0)
                .collect(
                        Collectors.toMap(function -> function.symbol().rawName(), FunctionCounts::selfCost, Long::sum));
    }

    private Profile profile(String run) {
        return server.bean(RunViews.class).of(server.bean(Runs.class).get(run)).profile();
    }

    private byte[] export(String run, Export export) {
        return api.fetch("/runs/" + run + "/export", "format", export.id())
                .expect(200)
                .body();
    }

    private List<String> warnings(String run) {
        return server.bean(Runs.class).get(run).receipt().warnings();
    }
}
