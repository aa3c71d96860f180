package dev.tripcount.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Sources;
import dev.tripcount.support.TestServer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.simple.JdbcClient;

@Tag("storage")
class UploadTest {
    private static final String FILE = Fixtures.calls("a&b=%41+", 250);

    private final Api api = TestServer.shared().api();
    private final String project = Api.fresh();

    @ParameterizedTest
    @NullSource
    @ValueSource(
            strings = {
                "application/x-www-form-urlencoded",
                "application/json",
                "text/plain; charset=nonsense",
                "multipart/form-data",
                "junk"
            })
    void theBodyIsTheFileWhateverItsType(String type) {
        Api.Answer answer = api.send(
                        "POST", "/api/v1/projects/" + project + "/runs?branch=topic", type, FILE.getBytes(UTF_8))
                .expect(201);
        String id = answer.json().get("id").asString();
        assertThat(answer.header("Location")).endsWith("/api/v1/runs/" + id);
        assertThat(answer.json().get("branch").asString()).isEqualTo("topic");
        assertThat(api.fetch("/runs/" + id + "/original").text()).isEqualTo(FILE);
    }

    @Test
    void severalPartsMakeOneRunAndEachDownloadsAsItWasSent() {
        String run = api.postParts(project, Fixtures.calls("f", 200), Fixtures.calls("f", 50))
                .expect(201)
                .json()
                .get("id")
                .asString();
        assertThat(Api.column(api.get("/runs/" + run + "/functions"), "call_count"))
                .containsExactly("250");
        assertThat(api.fetch("/runs/" + run + "/original", "part", 1).text()).isEqualTo(Fixtures.calls("f", 50));
        assertThat(api.fetch("/runs/" + run + "/original").problem(400)).contains("part");
    }

    @Test
    void oneBadPartIsNamedAndNothingIsStored() {
        assertThat(api.postParts(project, FILE, Fixtures.calls("f", -1)).problem(422))
                .contains("part1.json", "call_count");
        api.fetch("/projects/" + project).problem(404);
    }

    @Test
    void aRetryGivesTheSameRunEvenWhenItRaces() {
        List<Api.Answer> answers = IntStream.range(0, 6)
                .mapToObj(attempt -> CompletableFuture.supplyAsync(
                        () -> api.post(project, FILE, "commit", "c1", "link", "https://ci.example/" + attempt),
                        task -> new Thread(task).start()))
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .toList();
        assertThat(answers).extracting(Api.Answer::status).containsExactlyInAnyOrder(201, 200, 200, 200, 200, 200);
        assertThat(answers.stream().map(answer -> answer.json().get("id")).distinct())
                .hasSize(1);
        api.post(project, FILE, "commit", "c2").expect(201);
    }

    @ParameterizedTest
    @CsvSource({"work,0", "work,NaN", "sampling_rate,1.5", "committed_at,yesterday", "link,javascript:alert(1)"})
    void aBadParameterIsNamed(String name, String value) {
        assertThat(api.post(project, FILE, name, value).problem(400)).contains(name);
    }

    @Test
    void anOriginalOfSeveralChunksOutlivesTheFirstRunThatHeldItAndGoesWithTheLast() {
        byte[] noise = new byte[5 << 20];
        new Random(1).nextBytes(noise);
        String file = Base64.getMimeEncoder()
                .encodeToString(noise)
                .lines()
                .collect(Collectors.joining("\",\"", "{\"functions\": {}, \"noise\": [\"", "\"]}"));
        String first = api.upload(project, file, "commit", "1");
        String second = api.upload(project, file, "commit", "2");
        String sha256 = api.get("/runs/" + second).at("/parts/0/sha256").asString();
        api.delete("/runs/" + first).expect(204);
        api.fetch("/runs/" + first + "/functions").problem(404);
        assertThat(Arrays.equals(api.fetch("/runs/" + second + "/original").body(), file.getBytes(UTF_8)))
                .isTrue();

        api.delete("/projects/" + project).expect(204);
        assertThat(TestServer.shared()
                        .bean(JdbcClient.class)
                        .sql("select count(*) from original_chunk where sha256 = ?")
                        .param(sha256)
                        .query(Long.class)
                        .single())
                .isZero();
    }

    @Test
    void theProfilesOfAnArchiveCanBeRunsOfTheirOwn() {
        String project = Api.fresh();
        byte[] archive =
                Sources.zip("a.json", Fixtures.calls("a", 1), "README", "hello", "b.json", Fixtures.calls("b", 2));

        Api.Answer answer = api.post(project, archive, "archives", "apart").expect(201);

        assertThat(Stream.of(answer.header("Tripcount-Runs").split(","))
                        .map(run -> Api.column(api.get("/runs/" + run + "/functions"), "name")))
                .containsExactly(List.of("a"), List.of("b"));
    }

    @Test
    void anUploadPastTheSizeLimitIsRefusedAndLeavesNoFile() throws IOException {
        Path data = Fixtures.folder();
        try (TestServer small =
                new TestServer(data, "tripcount.limits.upload-size=1KB", "tripcount.limits.unpacked-size=100KB")) {
            String large = FILE + " ".repeat(2_000);
            Api.Answer chunked = small.api()
                    .send(
                            "POST",
                            "/api/v1/projects/p/runs",
                            null,
                            HttpRequest.BodyPublishers.ofInputStream(
                                    () -> new ByteArrayInputStream(large.getBytes(UTF_8))));
            for (Api.Answer answer :
                    List.of(small.api().post("p", large), small.api().postParts("p", large), chunked)) {
                assertThat(answer.problem(413)).contains("tripcount.limits.upload-size");
            }
            byte[] packed = Fixtures.packed(
                    (Fixtures.calls("f", 1) + " ".repeat(70_000)).getBytes(UTF_8), GZIPOutputStream::new);
            assertThat(small.api()
                            .post("p", Sources.zip("a.json.gz", packed, "b.json.gz", packed), "archives", "apart")
                            .problem(413))
                    .contains("b.json.gz", "unpacked-size");
            assertThat(small.api().get("/projects").get("items")).isEmpty();
            assertThat(data.resolve("uploads")).isEmptyDirectory();
        }
    }
}
