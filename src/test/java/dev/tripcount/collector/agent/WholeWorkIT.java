package dev.tripcount.collector.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Jvm;
import dev.tripcount.support.Programs;
import dev.tripcount.support.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** What the agent counts of the JDK, of allocation and of call paths, and that its host does not notice. */
class WholeWorkIT {
    private final Api api = TestServer.shared().api();

    private static Path compiled(Jvm jvm, String name) throws IOException {
        return jvm.compile(name, Files.readString(Path.of("src/test/resources/agent", name + ".java")), 17);
    }

    private static byte[] profile(Jvm jvm, Path folder, String name, String flag) throws IOException {
        Programs.run(jvm.java(folder, flag, Jvm.agent("include=app.*"), "-cp", "classes", "app." + name))
                .succeeded();
        return Files.readAllBytes(folder.resolve("profile.json"));
    }

    private long own(String run, String metric, String function) {
        return api.get("/runs/" + run + "/functions", "metric", metric, "q", function)
                .at("/items/0/self_cost")
                .asLong();
    }

    @Test
    void bulkWorkIsChargedByItsLengthAndTheJitChangesNoCount() throws IOException {
        assertBulkWork(Jvm.OWN);
    }

    @Test
    void theSameHoldsOnJdk25() throws IOException {
        assertBulkWork(Jvm.jdk25());
    }

    private void assertBulkWork(Jvm jvm) throws IOException {
        Path folder = compiled(jvm, "Bulk");
        // The first has each method fully compiled as soon as it is hot; the second has almost no intrinsics.
        byte[] file = profile(jvm, folder, "Bulk", "-Xbatch");
        JsonNode work = Api.JSON.readTree(file).at("/work/tests");
        assertThat(Api.JSON
                        .readTree(profile(jvm, folder, "Bulk", "-XX:TieredStopAtLevel=1"))
                        .at("/work/tests"))
                .isEqualTo(work);

        String run = api.upload(Api.fresh(), file);
        assertThat(api.get("/runs/" + run).get("warnings")).isEmpty();
        assertThat(own(run, "work", "Bulk.copy")).isEqualTo(20_000L * (8 + 300));
        assertThat(own(run, "work", "Bulk.search") / 20_000).isBetween(500L, 600L);
        assertThat(own(run, "allocated_bytes", "Bulk.buffer")).isEqualTo(20_000L * 1_016);
        assertThat(own(run, "allocated_bytes", "Bulk.point")).isEqualTo(20_000L * 24);
        assertThat(own(run, "allocated_objects", "Bulk.point")).isEqualTo(20_000);
        assertThat(api.get("/runs/" + run + "/functions", "q", "Bulk.main")
                        .at("/items/0/total_cost")
                        .asLong())
                .isEqualTo(api.get("/runs/" + run).get("total_weight").asLong());
        assertThat(Api.column(
                        api.get(
                                "/runs/" + run + "/callers",
                                "function",
                                "app.Bulk.lambda$collections$0(int,java.lang.Integer)"),
                        "call_count"))
                .containsExactly("240000");
        assertThat(api.page("/runs/" + run + "/paths").expect(200).text()).contains("Flame graph", "Bulk.strings");
    }

    @ParameterizedTest
    @ValueSource(strings = {"all", "project"})
    void thousandsOfLoadersComeAndGoInASmallHeap(String count) throws IOException {
        Path folder = compiled(Jvm.OWN, "Loaders");
        assertThat(Programs.run(Jvm.OWN.java(
                                folder,
                                Jvm.QUICK_JIT,
                                "-Xmx96m",
                                Jvm.agent("count=" + count),
                                "-cp",
                                "classes",
                                "app.Loaders"))
                        .succeeded())
                .isEqualToIgnoringNewLines("" + (3_000L << 20));
        assertThat(Fixtures.read(Files.readAllBytes(folder.resolve("profile.json")))
                        .function("app.Loaders$Plugin.get()")
                        .calls())
                .isEqualTo(3_000);
    }

    @Test
    void aRegionIsAWorkloadOfItsOwnAndPathsPastTheBoundLoseNoCost() throws IOException {
        Path folder = Fixtures.folder();
        Files.writeString(
                folder.resolve("Fan.java"),
                "public class Fan { static int n;"
                        + IntStream.range(0, 18)
                                .mapToObj(i -> "static void f%d() { f%d(); f%2$d(); }".formatted(i, i + 1))
                                .collect(Collectors.joining())
                        + "static void f18() { n++; } public static void main(String[] a) {"
                        + " dev.tripcount.collector.Region.run(\"wide\", Fan::f0); dev.tripcount.collector.Region.run(\"narrow\", Fan::f17); } }");
        Programs.run(folder, Jvm.OWN.home().resolve("bin/javac").toString(), "-cp", Jvm.AGENT.toString(), "Fan.java")
                .succeeded();
        Programs.run(Jvm.OWN.java(folder, Jvm.QUICK_JIT, "-Xmx128m", Jvm.agent("include=Fan"), "Fan"))
                .succeeded();
        JsonNode run = api.post(Api.fresh(), Files.readAllBytes(folder.resolve("profile.json")))
                .json();
        assertThat(run.get("warnings").toString()).contains("too many call paths");
        JsonNode tests = api.get("/runs/" + run.get("id").asString() + "/tests");
        assertThat(Api.column(tests, "name")).containsExactly("wide", "narrow");
        assertThat(Api.column(tests, "weight"))
                .containsExactly("" + (((1 << 18) - 1) * 3 + (1 << 18) * 5), "" + (3 + 2 * 5));
    }

    @Test
    void theServerServesTheJarThatTheBuildMakes() throws IOException {
        Path served = Files.write(
                Fixtures.folder().resolve("agent.jar"),
                api.page("/tripcount-agent.jar").expect(200).body());
        try (ZipFile ours = new ZipFile(served.toFile());
                ZipFile built = new ZipFile(Jvm.AGENT.toFile())) {
            assertThat(ours.stream().map(entry -> entry.getName() + entry.getCrc()))
                    .containsAll(built.stream()
                            .map(entry -> entry.getName() + entry.getCrc())
                            .toList());
        }
    }
}
