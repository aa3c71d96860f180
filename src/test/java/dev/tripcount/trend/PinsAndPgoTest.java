package dev.tripcount.trend;

import static dev.tripcount.support.Team.program;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("storage")
class PinsAndPgoTest {
    private final Api api = TestServer.shared().api();
    private final Team team = new Team(api);
    private final String project = "/projects/" + team.project;

    private String merge(String... runs) {
        return api.json("POST", project + "/merges", Map.of("runs", List.of(runs)))
                .expect(201)
                .json()
                .get("id")
                .asString();
    }

    @Test
    void aPinnedMergeStandsForTheMeanOfItsRuns() {
        String pair = merge(team.commit("main", program()), team.commit("main", program()));
        String three = merge(pair, team.commit("main", program()));
        api.delete("/runs/" + pair).expect(204);
        api.json("PUT", "/runs/" + three + "/pin", Map.of()).expect(204);
        team.commit("main", program("f1", 20_000));
        assertThat(api.get(project + "/trend").at("/pinned/drift").asDouble()).isEqualTo(0.125);
        assertThat(api.get(project + "/trend", "function", "f1")
                        .at("/pinned/drift")
                        .asDouble())
                .isEqualTo(1);
    }

    @Test
    void aSeriesIsFoundBehindAnyNumberOfNewerOnes() {
        String run = api.upload(team.project, Fixtures.bytes("pprof/json-cpu.pb.gz"), "workload", "old");
        String series = api.get("/runs/" + run).get("series").asString();
        IntStream.range(0, 55).forEach(i -> api.upload(team.project, program(), "workload", "w" + i));
        for (Object[] query : new Object[][] {{"series", series}, {"workload", "old"}, {"format", "pprof"}}) {
            assertThat(api.fetch(project + "/pgo", query).expect(200).header("Tripcount-Runs"))
                    .isEqualTo(run);
        }
        assertThat(api.get(project + "/trend", "workload", "old").get("series").asString())
                .isEqualTo(series);
        assertThat(api.fetch(project + "/pgo").problem(400)).contains("Several series", "36 more");
        api.fetch(project + "/pgo", "workload", "a\0b").problem(404);
    }

    @Test
    void aHeapProfileIsNeverServedToACompiler() {
        byte[] heap = Fixtures.bytes("pprof/json-heap.pb.gz");
        api.upload(team.project, heap);
        api.upload(team.project, heap, "metric", "alloc_objects");
        assertThat(api.fetch(project + "/pgo").problem(404)).contains("no CPU profile");
        assertThat(api.fetch(project + "/pgo", "format", "pprof", "metric", "alloc_objects")
                        .problem(404))
                .contains("alloc_objects");
        String cpu = api.upload(team.project, Fixtures.bytes("pprof/json-cpu.pb.gz"));
        assertThat(api.fetch(project + "/pgo").expect(200).header("Tripcount-Runs"))
                .isEqualTo(cpu);
    }
}
