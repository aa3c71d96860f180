package dev.tripcount.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.TestServer;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Holds the API against what Machine Dialect's own library says of the same files. */
class ReferenceAnswersTest {
    private final Api api = TestServer.shared().api();

    @ParameterizedTest
    @ValueSource(strings = {"tomllib", "difflib", "ast-unparse"})
    void aRealProfileGetsTheReferencesSummaryAndHints(String name) {
        byte[] file = Fixtures.bytes("native/" + name + ".json.gz");
        String run = api.upload(Api.fresh(), file);
        assertAnalysis(run, Api.JSON.readTree(Fixtures.bytes("native/" + name + ".json.gz.expected.json")));
        assertThat(api.fetch("/runs/" + run + "/original").body()).isEqualTo(file);

        byte[] export = api.fetch("/runs/" + run + "/export", "format", "native")
                .expect(200)
                .body();
        assertThat(api.fetch("/runs/" + api.upload(Api.fresh(), export) + "/export", "format", "native")
                        .body())
                .isEqualTo(export);
    }

    @Test
    void casesOnTheRulesBoundariesGetItsAnswersAndItsMerge() {
        List<JsonNode> cases = Fixtures.gunzipped("native/rule-cases.jsonl.gz")
                .lines()
                .map(Api.JSON::readTree)
                .toList();
        assertThat(cases).hasSize(60);
        for (JsonNode rule : cases) {
            String project = Api.fresh();
            List<String> runs = Stream.of("profile", "other")
                    .map(side -> api.upload(project, rule.get(side).toString(), "commit", side))
                    .toList();
            JsonNode merged = api.json("POST", "/projects/" + project + "/merges", Map.of("runs", runs))
                    .expect(201)
                    .json();
            assertAnalysis(runs.get(0), rule.get("expected"));
            assertHolds(api.get("/runs/" + merged.get("id").asString() + "/export"), rule.get("merged"), "merged");
            assertThat(merged.get("sources").valueStream().map(JsonNode::asString))
                    .containsExactlyElementsOf(runs);
        }
    }

    private void assertAnalysis(String run, JsonNode expected) {
        assertHolds(api.get("/runs/" + run + "/summary"), expected.get("summary"), "summary");
        JsonNode hints = api.get("/runs/" + run + "/hints");
        expected.get("hints").forEachEntry((kind, wanted) -> {
            assertThat(byName(hints.get(kind)).propertyNames())
                    .as(kind)
                    .containsExactlyInAnyOrderElementsOf(byName(wanted).propertyNames());
            assertHolds(byName(hints.get(kind)), byName(wanted), kind);
        });
    }

    private static JsonNode byName(JsonNode hints) {
        ObjectNode byName = Api.JSON.createObjectNode();
        hints.forEach(hint -> byName.set(
                Stream.of("function", "loop", "call_site")
                        .filter(hint::has)
                        .map(hint::get)
                        .findFirst()
                        .orElse(hint)
                        .asString(),
                hint));
        return byName;
    }

    private static void assertHolds(JsonNode actual, JsonNode expected, String path) {
        assertThat(actual).as(path).isNotNull();
        if (expected.isObject()) {
            expected.forEachEntry((name, value) -> assertHolds(actual.get(name), value, path + "." + name));
        } else if (expected.isDouble()) {
            assertThat(actual.asDouble()).as(path).isCloseTo(expected.asDouble(), within(1e-9));
        } else {
            assertThat(actual).as(path).isEqualTo(expected);
        }
    }
}
