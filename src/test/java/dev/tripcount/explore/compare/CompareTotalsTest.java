package dev.tripcount.explore.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.TestServer;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class CompareTotalsTest {
    private final Api api = TestServer.shared().api();
    private final String project = Api.fresh();

    private String upload(String file, Object... query) {
        return api.upload(project, Fixtures.json(file), query);
    }

    @ParameterizedTest
    @CsvSource({
        "weight, 100, 100, 1,    to 100 ops",
        "calls,  4,   8,   0.875, to 8 calls",
        "time,   30,  45,  0.85, to 45 cycles"
    })
    void theTotalsAndTheOverlapAreInWhatIsCompared(String by, int before, int after, double overlap, String tile) {
        String file = """
                {'cost_unit': 'ops', 'functions': {
                 'main': {'self_cost': 40, 'call_count': 1, 'total_cycles': %d},
                 'leaf': {'self_cost': 60, 'call_count': %d, 'total_cycles': %d, 'call_sites': {'main:1': 3}}}}""";
        Object[] query = {"base", upload(file.formatted(30, 3, 20)), "head", upload(file.formatted(45, 7, 15)), "by", by
        };
        JsonNode difference = api.get("/compare", query);
        assertThat(difference.get("total_before").asInt()).isEqualTo(before);
        assertThat(difference.get("total_after").asInt()).isEqualTo(after);
        assertThat(difference.get("overlap").asDouble()).isCloseTo(overlap, within(1e-12));
        assertThat(api.page("/compare", query).expect(200).text()).contains(tile);
    }

    @Test
    void aSectionThatNeitherRunRecordsIsEmptyAndNamed() {
        Object[] query = {"base", upload("main;f 3\n"), "head", upload("main;f 4\n")};
        JsonNode difference = api.get("/compare", query);
        assertThat(difference.at("/branches/total").asInt(-1)).isZero();
        assertThat(difference.get("not_recorded").toString()).isEqualTo("[\"branches\",\"loops\",\"indirect_calls\"]");
        assertThat(api.page("/compare", query).expect(200).text()).doesNotContain("None moved by 5 points");
    }

    @Test
    void roundingOfTheWorkIsNoChange() {
        Object[] query = {
            "base", upload(Fixtures.calls("f", 100, "g", 7), "work", 1.1),
            "head", upload(Fixtures.calls("f", 300, "g", 21), "work", 3.3)
        };
        assertThat(api.get("/compare", query).at("/functions/items")).isEmpty();
        assertThat(api.page("/compare", query).text()).contains("+0%").doesNotContain("0.1%");
    }

    @ParameterizedTest
    @CsvSource({"weight, 15", "calls, 5"})
    void aFunctionWithAnUnknownCountIsNamedAndLeftOutOfTheTotals(String by, int total) {
        String file = """
                {'functions': {'sure': {'call_count': 5}, 'unsure': {'call_count': %1$s}},
                 'branches': {'sure:1': {'taken_count': 10}, 'unsure:1': {'taken_count': 10},
                              'elsewhere:1': {'taken_count': %1$s}}}""";
        JsonNode difference = api.get(
                "/compare", "base", upload(file.formatted(900)), "head", upload(file.formatted("null")), "by", by);
        assertThat(difference.at("/functions/items")).isEmpty();
        assertThat(difference.get("total_before").asInt()).isEqualTo(total);
        assertThat(difference.get("total_after").asInt()).isEqualTo(total);
        assertThat(difference.get("notes").toString())
                .contains("1 function with", "unsure", "1 branch, loop or call site");
    }

    @Test
    void cyclesAreNotComparedWithAnotherUnit() {
        String stacks = api.upload(project, "main;leaf 3\nmain 4\n");
        String cycles = upload("{'cost_unit': 'samples', 'functions': {'main': {'self_cost': 4, 'total_cycles': 9}}}");
        assertThat(api.fetch("/compare", "base", stacks, "head", cycles, "by", "time")
                        .problem(422))
                .contains("same unit");
    }

    @Test
    void runsOfProjectsWithDifferentThresholdsCompareTheSameBothWays() {
        String other = Api.fresh();
        String few = upload(Fixtures.calls("f", 400));
        String more = api.upload(other, Fixtures.calls("f", 450));
        api.json("PUT", "/projects/" + other, Map.of("thresholds", Map.of("candidate_benefit", 42)))
                .expect(200);
        JsonNode difference = api.get("/compare", "base", few, "head", more);
        assertThat(difference.at("/hints/items")).isEmpty();
        assertThat(api.get("/compare", "base", more, "head", few).at("/hints/items"))
                .isEmpty();
        assertThat(difference.get("notes").toString()).contains("different thresholds");
    }
}
