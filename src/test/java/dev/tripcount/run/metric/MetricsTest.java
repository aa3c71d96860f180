package dev.tripcount.run.metric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

@Tag("storage")
class MetricsTest {
    private static final byte[] HEAP = Fixtures.bytes("pprof/json-heap.pb.gz");

    private final Api api = TestServer.shared().api();
    private final Team team = new Team(api);

    /** Callgrind's instructions and reads, in f and in a steady g. */
    private static String profile(int instructions, int reads) {
        return "events: Ir Dr\nfl=a.c\nfn=f\n1 " + instructions + " " + reads + "\nfn=g\n2 90000 90000\n";
    }

    @Test
    void eachMetricOfAnUploadReadsAsAnUploadOfThatMetricDoes() {
        String run = api.upload(team.project, HEAP);
        JsonNode metrics = api.get("/runs/" + run).get("metrics");
        assertThat(Api.column(metrics, "name"))
                .containsExactly("alloc_objects", "alloc_space", "inuse_objects", "inuse_space");
        assertThat(Api.column(metrics, "unit")).containsExactly("count", "bytes", "count", "bytes");
        String judged = api.upload(team.project, HEAP, "metric", "all");
        for (String metric : Api.column(metrics, "name")) {
            String alone = api.upload(Api.fresh(), HEAP, "metric", metric);
            for (String route : List.of("/functions", "/paths", "/summary", "/files", "/export")) {
                assertThat(List.of(run, judged))
                        .as(metric + route)
                        .allSatisfy(id -> assertThat(api.get("/runs/" + id + route, "metric", metric))
                                .isEqualTo(api.get("/runs/" + alone + route)));
            }
        }
        assertThat(api.fetch("/runs/" + run + "/functions", "metric", "cpu").problem(400))
                .contains("alloc_objects, alloc_space");
        assertThat(api.get("/projects/" + team.project + "/runs").get("total").asInt())
                .isEqualTo(2);
    }

    @Test
    void aRecordingsAllocationsAndWaitsAreThoseThatTheJdkReads() throws IOException {
        Path file = Fixtures.folder().resolve("own.jfr");
        try (Recording recording = new Recording()) {
            recording
                    .enable("jdk.ObjectAllocationSample")
                    .with("throttle", "1000/s")
                    .withStackTrace();
            recording.enable("jdk.ThreadPark").withoutThreshold().withStackTrace();
            recording.start();
            for (int i = 0; i < 20; i++) {
                assertThat(new byte[1 << 20]).isNotEmpty();
                LockSupport.parkNanos(1_000_000);
            }
            recording.stop();
            recording.dump(file);
        }
        String run = api.upload(team.project, Files.readAllBytes(file));
        Map<String, List<RecordedEvent>> events = RecordingFile.readAllEvents(file).stream()
                .collect(Collectors.groupingBy(event -> event.getEventType().getName()));
        JsonNode allocated = api.get("/runs/" + run, "metric", "jdk.ObjectAllocationSample");
        assertThat(allocated.get("unit").asString()).isEqualTo("bytes");
        assertThat(allocated.get("total_self").asLong())
                .isEqualTo(events.get("jdk.ObjectAllocationSample").stream()
                        .mapToLong(event -> event.getLong("weight"))
                        .sum());
        List<RecordedEvent> waits = events.get("jdk.ThreadPark");
        assertThat(api.get("/runs/" + run, "metric", "jdk.ThreadPark")
                        .get("total_self")
                        .asLong())
                .isCloseTo(
                        waits.stream()
                                .mapToLong(event -> event.getDuration().toNanos())
                                .sum(),
                        within(2L * waits.size()));
    }

    @Test
    void aRiseInAnyMetricFailsAnUploadOfAllAndOneAcceptanceCoversThem() {
        team.commit("main", profile(10_000, 10_000), "metric", "all");
        assertThat(team.outcome(team.commit("unasked", profile(10_000, 20_000))))
                .isEqualTo("pass");

        String run = team.commit("topic", profile(10_000, 20_000), "metric", "all");
        Api.Answer check = api.fetch("/runs/" + run + "/check");
        assertThat(check.header("Tripcount-Verdict")).isEqualTo("regressed");
        assertThat(Api.column(check.json().get("findings"), "metric")).containsExactly("Dr");
        assertThat(api.fetch("/runs/" + run + "/check", "format", "markdown").text())
                .contains("f does 2 times the work", "In data reads.");
        assertThat(team.listedVerdicts()).hasSize(3).containsEntry(run, "regressed");
        assertThat(api.get("/runs/" + run, "metric", "Ir").get("verdict").asString())
                .isEqualTo("pass");
        assertThat(api.get("/runs/" + run, "metric", "Dr").get("verdict").asString())
                .isEqualTo("regressed");
        assertThat(api.page("/projects/" + team.project).text()).contains("f does 2 times the work");
        assertThat(api.get("/projects/" + team.project + "/commits/c3")
                        .get("headline")
                        .asString())
                .isEqualTo("The program does 10% more work. 1 regression in 1 workload");
        assertThat(api.get("/projects/" + team.project + "/trend"))
                .isEqualTo(api.get("/projects/" + team.project + "/trend", "metric", "Ir"));

        String both = team.commit("both", profile(20_000, 20_000), "metric", "all");
        assertThat(Api.column(
                        api.get("/projects/" + team.project + "/commits/c4").get("checks"), "run"))
                .containsExactly(both, both);
        api.json("POST", "/runs/" + both + "/acceptances?metric=Ir", Map.of("reason", "only these"))
                .expect(201);
        assertThat(team.outcome(both)).isEqualTo("regressed open:f accepted:f");
        team.accept(both);
        assertThat(team.outcome(both)).isEqualTo("pass accepted:f accepted:f");
    }

    @Test
    void aMergeHasItsRunsMetricsAlsoOnceTheyAreGone() {
        List<String> runs = List.of(api.upload(team.project, profile(1, 2)), api.upload(team.project, profile(10, 20)));
        Supplier<String> merge = () -> "/runs/"
                + api.json("POST", "/projects/" + team.project + "/merges", Map.of("runs", runs))
                        .json()
                        .get("id")
                        .asString();
        assertThat(api.get(merge.get() + "/lines", "metric", "Dr", "path", "a.c")
                        .at("/items/0/self_cost")
                        .asInt())
                .isEqualTo(22);
        String orphan = merge.get();
        api.delete("/runs/" + runs.get(0)).expect(204);
        assertThat(api.get(orphan + "/lines", "metric", "Dr", "path", "a.c")
                        .at("/items/0/self_cost")
                        .asInt())
                .isEqualTo(22);
    }

    @Test
    void aMetricThatIsNotJudgedSaysSo() {
        String run = team.history(profile(1, 1)).commit("topic", profile(1, 50_000));
        JsonNode check = api.get("/runs/" + run + "/check", "metric", "Dr");
        assertThat(check.get("verdict").asString()).isEqualTo("no_baseline");
        assertThat(check.get("notes").toString()).contains("metric=all");
        assertThat(api.get("/runs/" + run, "metric", "Dr").get("verdict").isNull())
                .isTrue();
    }

    @Test
    void aCommitDoesNotWaitForAMetricOfWhichItsFileHasNoEvent() {
        team.commit("main", profile(10_000, 10_000), "metric", "all");
        team.commit("topic", "events: Ir\nfl=a.c\nfn=f\n1 10000\nfn=g\n2 90000\n", "metric", "all");
        assertThat(api.get("/projects/" + team.project + "/commits/c2")
                        .get("verdict")
                        .asString())
                .isEqualTo("pass");
    }

    @Test
    void shardsRetriesPinsAndDeletionTakeAllMetricsTogether() {
        String run = team.commit("main", profile(1, 2), "metric", "all", "shard", "1/2");
        team.send("main", "c1", profile(10, 20), "metric", "all", "shard", "2/2");
        assertThat(api.get("/runs/" + run, "metric", "Dr").get("total_self").asInt())
                .isEqualTo(180_022);
        String whole = api.upload(team.project, profile(3, 4), "metric", "all");
        assertThat(api.post(team.project, profile(3, 4), "metric", "all")
                        .expect(200)
                        .json()
                        .get("id")
                        .asString())
                .isEqualTo(whole);
        api.json("PUT", "/runs/" + run + "/pin", Map.of()).expect(204);
        assertThat(api.get("/projects/" + team.project + "/trend", "metric", "Dr")
                        .at("/pinned/value")
                        .asInt())
                .isEqualTo(180_022);
        Stream.of(run, whole).forEach(id -> api.delete("/runs/" + id).expect(204));
        assertThat(TestServer.shared()
                        .bean(JdbcClient.class)
                        .sql("select count(*) from run where project = ?")
                        .param(team.project)
                        .query(Long.class)
                        .single())
                .isZero();
    }
}
