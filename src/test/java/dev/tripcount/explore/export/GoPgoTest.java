package dev.tripcount.explore.export;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Programs;
import dev.tripcount.support.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** In the two profiles, main.run calls main.leaf 100 times from its fourth line, but starts on line 10 and on line 17. */
class GoPgoTest {
    private static final byte[] OLD = Fixtures.bytes("pairs/go-start-line-old.pb");
    private static final byte[] NEW = Fixtures.bytes("pairs/go-start-line-new.pb");

    private final String go = Optional.ofNullable(System.getenv("PGO_GO"))
            .filter(program -> Files.isExecutable(Path.of(program)))
            .orElseThrow(() -> Programs.missing("PGO_GO does not name the go program of Go 1.23 or newer"));
    private final Api api = TestServer.shared().api();
    private final String project = Api.fresh();
    private final Path folder = Fixtures.folder();

    private void assertOneCallSite(Api.Answer download) throws IOException {
        Files.write(folder.resolve("default.pgo"), download.expect(200).body());
        Programs.run(folder, go, "tool", "preprofile", "-i", "default.pgo", "-o", "edges.txt")
                .succeeded();
        assertThat(Files.readAllLines(folder.resolve("edges.txt")))
                .containsExactly("GO PREPROFILE V1", "main.run", "main.leaf", "3 200");
    }

    private Api.Answer export(Api.Answer stored) {
        return api.fetch("/runs/" + stored.expect(201).json().get("id").asString() + "/export", "format", "pprof");
    }

    @Test
    void aMergeInEitherOrder() throws IOException {
        String older = api.upload(project, OLD);
        String newer = api.upload(project, NEW);
        for (List<String> runs : List.of(List.of(older, newer), List.of(newer, older))) {
            assertOneCallSite(export(api.json("POST", "/projects/" + project + "/merges", Map.of("runs", runs))));
        }
    }

    @Test
    void theSumForACompiler() throws IOException {
        api.upload(project, OLD, "commit", "1");
        api.upload(project, NEW, "commit", "2");
        assertOneCallSite(api.fetch("/projects/" + project + "/pgo"));
    }

    @Test
    void shards() throws IOException {
        api.upload(project, OLD, "commit", "1", "shard", "2/2");
        assertOneCallSite(export(api.post(project, NEW, "commit", "1", "shard", "1/2")));
    }

    @Test
    void twoFilesInOneUpload() throws IOException {
        // Latin-1 gives each byte a character of its own, and back.
        String part = "--cut\r\nContent-Disposition: form-data; name=\"file\"; filename=\"cpu.pb\"\r\n\r\n%s\r\n";
        String body = part.formatted(new String(OLD, ISO_8859_1)) + part.formatted(new String(NEW, ISO_8859_1));
        assertOneCallSite(export(api.send(
                "POST",
                "/api/v1/projects/" + project + "/runs",
                "multipart/form-data; boundary=cut",
                (body + "--cut--\r\n").getBytes(ISO_8859_1))));
    }

    @Test
    void aFileThatPprofMerged() throws IOException {
        Files.write(folder.resolve("old.pb"), OLD);
        Files.write(folder.resolve("new.pb"), NEW);
        Programs.run(folder, Programs.need("go"), "tool", "pprof", "-proto", "-output=both.pb.gz", "old.pb", "new.pb")
                .succeeded();
        assertOneCallSite(export(api.post(project, Files.readAllBytes(folder.resolve("both.pb.gz")))));
    }
}
