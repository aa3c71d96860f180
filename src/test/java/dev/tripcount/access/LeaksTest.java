package dev.tripcount.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Programs;
import dev.tripcount.support.Sources;
import dev.tripcount.support.TestServer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What a profiler records of the job, and what a project keeps for its members. */
class LeaksTest {

    private static final String SECRET = "hunter2";

    private static TestServer server;
    private static Api admin;

    private final Api stranger = server.api();
    private final String project = Api.fresh();

    @BeforeAll
    static void start() {
        server = TestServer.withSignIn();
        admin = server.api().basic("admin", TestServer.PASSWORD);
    }

    private Api token(String scope) {
        String secret = admin.json("POST", "/projects/" + project + "/tokens", Map.of("name", scope, "scope", scope))
                .expect(201)
                .json()
                .get("token")
                .asString();
        return server.api().with("Authorization", "Bearer " + secret);
    }

    private static byte[] recording(String option) throws IOException {
        Path folder = Fixtures.folder();
        Files.writeString(
                folder.resolve("Spin.java"),
                "class Spin { public static void main(String[] arguments) {} }"); // Compiling it gives the samples.
        ProcessBuilder java = new ProcessBuilder(Programs.java(), option, "-Dkey=" + SECRET, "Spin.java", SECRET)
                .directory(folder.toFile());
        java.environment().put("DEPLOY_KEY", SECRET);
        Programs.run(java).succeeded();
        return Files.readAllBytes(folder.resolve("profile.jfr"));
    }

    @Test
    void theManualsRecipeForJfrRecordsNothingOfTheJobAndAnyOtherRecordingIsForMaintainers() throws IOException {
        String recipe = Files.readString(Path.of("docs/reference/formats.md"))
                .replaceFirst("(?s).*?(-XX:StartFlightRecording\\S+).*", "$1");
        byte[] clean = recording(recipe);
        byte[] usual = recording("-XX:StartFlightRecording:settings=profile,filename=profile.jfr");
        String cleanRoute = "/runs/" + admin.upload(project, clean) + "/original";
        String usualRoute = "/runs/" + admin.upload(project, usual) + "/original";

        assertThat(new String(clean, StandardCharsets.ISO_8859_1)).doesNotContain(SECRET);
        token("read").fetch(cleanRoute).expect(200);
        assertThat(token("upload").fetch(usualRoute).problem(403)).contains("only a maintainer");
        assertThat(admin.fetch(usualRoute).expect(200).text()).contains(SECRET);
    }

    static Stream<Object> withCommandLines() {
        return Stream.of(
                "cmd: ./app --key hunter2\nevents: Ir\nfn=main\n1 5\n",
                "# cmdline : perf record ./app hunter2\n# event : name = cycles\napp 1 1.0: 5 cycles:\n\t40 main (/app)\n\n",
                """
                {"name": "app.py hunter2", "shared": {"frames": [{"name": "a"}]}, "profiles": [
                  {"name": "app.py hunter2", "type": "sampled", "unit": "none", "samples": [[0]], "weights": [1]}]}""",
                Sources.zip("a.folded", "a;b 1\n", ".env", "KEY=hunter2"));
    }

    @ParameterizedTest
    @MethodSource("withCommandLines")
    void soIsAnyOtherFileThatMayHoldACommandLine(Object file) {
        String run = "/runs/"
                + (file instanceof String text ? admin.upload(project, text) : admin.upload(project, (byte[]) file));
        Api reader = token("read");

        assertThat(reader.fetch(run + "/original").problem(403)).contains("command lines");
        assertThat(List.of("", "/export", "/labels"))
                .allSatisfy(part ->
                        assertThat(reader.fetch(run + part).expect(200).text()).doesNotContain(SECRET));
        admin.fetch(run + "/original").expect(200);
    }

    @Test
    void aStrangerSeesNeitherTheSettingsNorTheMetadataOfAPublicProject() {

        admin.json(
                        "PUT",
                        "/projects/" + project,
                        Map.of("visibility", "public", "regression", Map.of("watch", List.of(SECRET))))
                .expect(201);
        String run = "/runs/" + admin.upload(project, """
                {"metadata": {"host": "hunter2"}, "functions": {"f": {"call_count": 1}}}""", "commit", "c");
        Api reader = token("read");

        assertThat(List.of(
                        "/api/v1" + run + "/check",
                        "/api/v1" + run + "/export",
                        "/api/v1" + run + "/export?format=machine-dialect",
                        run + "/details"))
                .allSatisfy(page -> {
                    assertThat(stranger.page(page).expect(200).text()).doesNotContain(SECRET);
                    assertThat(admin.page(page).expect(200).text()).contains(SECRET);
                });
        assertThat(reader.get(run + "/check").get("thresholds").isObject()).isTrue();
        assertThat(token("ci").get(run + "/check").get("thresholds").isObject()).isTrue();
        admin.delete("/projects/" + project).expect(204);
    }
}
