package dev.tripcount.explore.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Sources;
import dev.tripcount.support.TestServer;
import dev.tripcount.web.Links;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The native export is recommended for uploading again, so the run that it makes must answer as the first does. */
class NativeExportKeepsTest {

    private final Api api = TestServer.shared().api();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "spelling.json.gz",
                "shapes-agent.json.gz",
                "highlight-after.callgrind.gz",
                "lua.callgrind.gz",
                "go-after.pb.gz"
            })
    void linesMetricsTestsAndTheFilesOfInlinedLoops(String sample) {
        String first = "/runs/" + api.upload(Api.fresh(), Sources.sample(sample));
        String again = "/runs/"
                + api.upload(
                        Api.fresh(), api.fetch(first + "/export").expect(200).body());
        Consumer<String> same =
                route -> assertThat(api.get(again + route)).as(route).isEqualTo(api.get(first + route));

        assertThat(api.get(again).get("metrics"))
                .containsExactlyInAnyOrderElementsOf(api.get(first).get("metrics"));
        Stream.of("/tests", "/loops?size=1000", "/branches?size=1000").forEach(same);
        for (String metric : Api.column(api.get(first).get("metrics"), "name")) {
            same.accept(Links.path("/functions", "metric", metric, "size", 1_000));
            Api.column(api.get(first + "/files", "metric", metric, "size", 3), "file")
                    .forEach(file -> same.accept(Links.path("/lines", "metric", metric, "path", file, "size", 1_000)));
        }
        Api.column(api.get(first + "/tests"), "name")
                .forEach(test -> same.accept(Links.path("/functions", "test", test)));
    }
}
