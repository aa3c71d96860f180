package dev.tripcount.explore.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.TestServer;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** What was doubtful about a run stays attached to whatever is made of it. */
class WarningsTest {
    private final Api api = TestServer.shared().api();
    private final String project = Api.fresh();

    private String upload(int samples, String warning) {
        String file = "{'total_samples': %d, 'metadata': {'warnings': ['%s']}, 'functions': {'f': {'call_count': 1}}}";
        return api.upload(project, Fixtures.json(file.formatted(samples, warning)));
    }

    private JsonNode merge(List<String> runs) {
        return api.json("POST", "/projects/" + project + "/merges", Map.of("runs", runs))
                .expect(201)
                .json();
    }

    private static List<String> warnings(JsonNode run) {
        return run.get("warnings").valueStream().map(JsonNode::asString).toList();
    }

    @Test
    void aMergeKeepsEachWarningOnceAndSaysWhichHoldOnlyForAPart() {
        assertThat(warnings(merge(List.of(upload(0, "One."), upload(5, "Two."), upload(6, "One.")))))
                .containsExactly(
                        "One.", "Two.", "In one of the merged runs: The profile has no samples: its total is 0.");
    }

    @Test
    void aMergeOfManyCountsTheWarningsThatItDoesNotList() {
        List<String> runs =
                IntStream.range(0, 42).mapToObj(n -> upload(1, "No. " + n)).toList();
        assertThat(warnings(merge(runs))).hasSize(41).endsWith("The merged runs have 2 more warnings.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"native", "pprof"})
    void anExportThatIsUploadedAgainWarnsAsItsSourceDid(String format) {
        JsonNode run = api.post(project, "main;a 1.5\nmain;b 2\n").expect(201).json();
        byte[] export = api.fetch("/runs/" + run.get("id").asString() + "/export", "format", format)
                .body();
        assertThat(warnings(api.post(project, export).expect(201).json()))
                .isNotEmpty()
                .isEqualTo(warnings(run));
    }

    @ParameterizedTest
    @ValueSource(strings = {"native", "machine-dialect", "csv", "text"})
    void theSumForACompilerCarriesTheWarningsOfEveryRun(String format) {
        upload(1, "The first is doubtful.");
        upload(1, "So is the second.");
        assertThat(api.fetch("/projects/" + project + "/pgo", "format", format)
                        .expect(200)
                        .text())
                .contains("The first is doubtful.", "So is the second.");
    }
}
