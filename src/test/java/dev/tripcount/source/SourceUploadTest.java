package dev.tripcount.source;

import static dev.tripcount.support.Sources.tar;
import static dev.tripcount.support.Sources.zip;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdOutputStream;
import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Programs;
import dev.tripcount.support.Sources;
import dev.tripcount.support.TestServer;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.io.function.IOFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;
import tools.jackson.databind.JsonNode;

@Tag("storage")
class SourceUploadTest {
    private static final String TEXT = "int größe() {\n  return 1;\n}\n";

    private final Api api = TestServer.shared().api();
    private final String project = Api.fresh();

    private String run(String commit, String... files) {
        return api.upload(project, Sources.profileOf(files), "commit", commit);
    }

    private JsonNode send(String commit, byte[] archive) {
        return Sources.send(api, project, commit, archive).expect(201).json();
    }

    private List<String> text(String run, String path) {
        return Api.column(api.get("/runs/" + run + "/lines", "path", path), "text");
    }

    private long objects() {
        return TestServer.shared()
                .bean(JdbcClient.class)
                .sql("select count(*) from source_object where project = ?")
                .param(project)
                .query(Long.class)
                .single();
    }

    private void sweep(Instant expiry) {
        TestServer.shared().bean(SourceSweep.class).sweep(project, expiry);
    }

    @ParameterizedTest
    @ValueSource(strings = {"tar", "tar.gz", "zip"})
    void whatGitArchiveMakesIsReadWithoutItsLinksAndBinaries(String format) throws IOException {
        Path repository = Fixtures.folder();
        String deep = "with space/" + "long/".repeat(30) + "a.c";
        Files.createDirectories(repository.resolve(deep).getParent());
        Files.writeString(repository.resolve(deep), TEXT);
        Files.write(repository.resolve("logo.png"), new byte[] {1, 0, 2});
        Files.createSymbolicLink(repository.resolve("link.c"), Path.of("logo.png"));
        Programs.run(
                        repository,
                        "sh",
                        "-c",
                        "git init -q && git add . && git -c user.name=t -c user.email=t@example.com commit -qm t && git archive -o out."
                                + format + " HEAD")
                .succeeded();

        JsonNode receipt = send("c", Files.readAllBytes(repository.resolve("out." + format)));
        assertThat(receipt.get("files").asInt()).isEqualTo(1);
        assertThat(receipt.get("skipped").valueStream().map(JsonNode::asString))
                .containsExactly("\"link.c\": it is a link.", "\"logo.png\": it is binary.");
        assertThat(text(run("c", "/ci/long/a.c"), "/ci/long/a.c"))
                .isEqualTo(TEXT.lines().toList());
    }

    @Test
    void anyPackingOfEitherKindIsRead() {
        String run = run("c", "a.c");
        List<IOFunction<OutputStream, OutputStream>> packers = List.of(
                GZIPOutputStream::new, ZstdOutputStream::new, out -> new XZOutputStream(out, new LZMA2Options()));
        for (int i = 0; i < packers.size(); i++) {
            send("c", Fixtures.packed(tar("a.c", "tar\n" + i), packers.get(i)));
            assertThat(text(run, "a.c")).containsExactly("tar", "" + i);
            send("c", Fixtures.packed(zip("a.c", "zip\n" + i), packers.get(i)));
            assertThat(text(run, "a.c")).containsExactly("zip", "" + i);
        }
    }

    @Test
    void aFileAsEditorsSaveItReadsLikeACleanOne() {
        String run = run("c", "a.c");
        for (byte[] saved : List.of(
                ("\uFEFF" + TEXT).getBytes(UTF_8),
                TEXT.replace("\n", "\r\n").getBytes(UTF_8),
                TEXT.strip().getBytes(UTF_8),
                ("\uFEFF" + TEXT).getBytes(StandardCharsets.UTF_16LE))) {
            send("c", zip("./a.c", saved));
            assertThat(text(run, "a.c")).isEqualTo(TEXT.lines().toList());
        }
        send("c", zip("a.c", TEXT.getBytes(StandardCharsets.ISO_8859_1)));
        assertThat(text(run, "a.c")).hasSize(3).contains("  return 1;");
    }

    @Test
    void aRunsOwnSourcesComeBeforeItsCommitsWhicheverCameFirst() {
        send("c", tar("src/a.c", "of the\ncommit"));
        String first = run("c", "/ci/src/a.c");
        String second = run("c", "/ci/src/a.c", "/usr/lib/b.c");
        Sources.send(api, second, tar("src/a.c", "its\nown")).expect(201);
        assertThat(text(first, "src/a.c")).containsExactly("of the", "commit");
        assertThat(text(second, "/ci/src/a.c")).containsExactly("its", "own");
        assertThat(Api.column(api.get("/runs/" + second + "/files"), "path")).containsExactly("src/a.c", "");
        assertThat(api.get("/runs/" + second + "/lines", "path", "/usr/lib/b.c")
                        .get("items")
                        .toString())
                .isEqualTo(Fixtures.json("[{'line':2,'text':null,'self_cost':10,'count':null,'total_cost':10}]"));
        assertThat(api.fetch("/runs/" + second + "/lines", "path", "../a.c").problem(404))
                .contains("\"../a.c\"");
        assertThat(api.fetch("/runs/" + second + "/lines").problem(400)).contains("path");
    }

    @Test
    void whatLeadsElsewhereOrIsHugeIsSkippedAndListed() {
        TarArchiveEntry link = new TarArchiveEntry("hard.c", TarConstants.LF_LINK);
        link.setLinkName("a.c");
        JsonNode receipt = send(
                "c",
                tar(
                        "a.c",
                        TEXT,
                        "../up.c",
                        TEXT,
                        "src/../../up.c",
                        TEXT,
                        "/root.c",
                        TEXT,
                        link,
                        "",
                        new TarArchiveEntry("pipe", TarConstants.LF_FIFO),
                        "",
                        "new\nline.c",
                        TEXT,
                        ".git/config",
                        "secret",
                        "huge.c",
                        "x".repeat((10 << 20) + 1)));
        assertThat(receipt.get("files").asInt()).isEqualTo(1);
        assertThat(receipt.get("skipped_count").asInt()).isEqualTo(8);
        assertThat(receipt.get("skipped").toString())
                .contains(
                        "up.c\\\": its path leads outside",
                        "hard.c\\\": it is a link",
                        "not an ordinary file",
                        "larger than 10 MiB",
                        "git's own");
        assertThat(Sources.send(api, project, "c", tar()).problem(422)).contains("are kept");
        assertThat(send("other", zip("..\\up.c", TEXT, "C:\\a.c", TEXT))
                        .get("warnings")
                        .toString())
                .contains("no text file");
    }

    @Test
    void aBrokenArchiveIsRefusedAndLeavesTheEarlierOne() {
        String run = run("c", "a.c");
        send("c", tar("a.c", TEXT));
        long stored = objects();
        byte[] tar = tar("a.c", "x\n".repeat(400), "b.c", "y");
        byte[] zip = zip("a.c", "other text ".repeat(50));
        byte[] flipped = zip.clone();
        flipped[40] ^= 1;
        for (byte[] broken : List.of(
                Arrays.copyOf(tar, 700),
                Arrays.copyOf(tar, 1536),
                Arrays.copyOf(tar, 1700),
                Arrays.copyOf(Fixtures.packed(tar, GZIPOutputStream::new), 90),
                Arrays.copyOf(zip, zip.length - 30),
                flipped)) {
            assertThat(Sources.send(api, project, "c", broken).problem(422)).containsAnyOf("truncated", "damaged");
        }
        assertThat(Sources.send(api, project, "c", TEXT.getBytes(UTF_8)).problem(415))
                .contains("git archive");
        assertThat(Sources.send(api, project, "c", new byte[0]).problem(422)).contains("empty");
        assertThat(Sources.send(api, project, null, tar).problem(400)).contains("commit");
        Sources.send(api, "gone", tar).problem(404);
        assertThat(text(run, "a.c")).isEqualTo(TEXT.lines().toList());
        assertThat(objects()).isEqualTo(stored);
    }

    @Test
    void anArchivePastALimitIsRefusedAndMakesNoProject() {
        try (TestServer strict = new TestServer(
                Fixtures.folder(), "tripcount.limits.source-files=3", "tripcount.limits.source-size=1MB")) {
            Object[] many = IntStream.range(0, 4)
                    .boxed()
                    .flatMap(i -> Stream.of(i + ".c", TEXT))
                    .toArray();
            Object[] folders = IntStream.range(0, 2_000)
                    .boxed()
                    .flatMap(i -> Stream.of(i + "/", ""))
                    .toArray();
            Object[] large = {"a.c", " ".repeat(2 << 20)};
            for (byte[] archive : List.of(tar(many), zip(many), zip(folders))) {
                assertThat(Sources.send(strict.api(), "p", "c", archive).problem(413))
                        .contains("3 files", "tripcount.limits.source-files");
            }
            for (byte[] archive : List.of(
                    Fixtures.packed(tar(large), GZIPOutputStream::new),
                    zip(large),
                    Fixtures.packed(new byte[8 << 20], GZIPOutputStream::new))) {
                assertThat(Sources.send(strict.api(), "p", "c", archive).problem(413))
                        .contains("1 MiB", "tripcount.limits.source-size");
            }
            assertThat(Sources.send(
                                    strict.api(),
                                    "p",
                                    "c",
                                    tar(
                                            new TarArchiveEntry("name", TarConstants.LF_GNUTYPE_LONGNAME),
                                            "n".repeat(1_500_000),
                                            "a.c",
                                            TEXT))
                            .problem(422))
                    .contains("header");
            strict.api().fetch("/projects/p").problem(404);
        }
    }

    @Test
    void sourcesThatCannotBeTheProfilesGetAWarning() {
        String run = run("c", "/ci/a.c", "util.c");
        assertThat(send("c", tar("a.c", "one line", "x/util.c", TEXT, "y/util.c", TEXT))
                        .get("warnings")
                        .toString())
                .contains("past the end of \\\"a.c", "ambiguous");
        assertThat(api.get("/runs/" + run).get("warnings").toString()).contains("past the end");
        JsonNode files = api.get("/runs/" + run + "/files");
        assertThat(files.at("/items/0/fits").asBoolean(true)).isFalse();
        assertThat(files.at("/items/1/path").isNull()).isTrue();
        assertThat(files.at("/items/1/candidates").toString()).isEqualTo("[\"x/util.c\",\"y/util.c\"]");
        assertThat(Sources.figures(api, run, "a.c", "self_cost")).isEqualTo(Map.of(2, 10L));
        assertThat(api.page("/runs/" + run + "/source", "path", "util.c")
                        .expect(200)
                        .text())
                .contains("none is guessed", "y/util.c");
        assertThat(send("c", tar("other.c", TEXT)).get("warnings").toString()).contains("none of the profile's files");
    }

    @Test
    void aCommitAddsOnlyWhatChangedAndItsSourcesGoWithItsLastRun() {
        Object[] tree = IntStream.range(0, 2_000)
                .boxed()
                .flatMap(i -> Stream.of("src/" + i + ".c", "int\nf" + i + ";"))
                .toArray();
        send("first", tar(tree));
        long one = objects();
        tree[1] = "int\nchanged;";
        assertThat(send("second", tar(tree)).get("new_files").asInt()).isEqualTo(1);
        assertThat(objects()).as("a file, a page of the list and its root").isEqualTo(one + 3);

        List<String> firsts = List.of(run("first", "0.c"), run("first", "0.c", "1.c"));
        String second = run("second", "0.c", "7.c");
        api.delete("/runs/" + firsts.get(0)).expect(204);
        sweep(null);
        assertThat(text(firsts.get(1), "src/0.c")).containsExactly("int", "f0;");
        api.delete("/runs/" + firsts.get(1)).expect(204);
        sweep(null);
        assertThat(objects()).isEqualTo(one);
        assertThat(text(second, "src/7.c")).containsExactly("int", "f7;");

        send("never profiled", tar("a.c", TEXT));
        sweep(Instant.now().minusSeconds(60));
        assertThat(objects()).isEqualTo(one + 3);
        sweep(Instant.now().plusSeconds(60));
        assertThat(objects()).isEqualTo(one);
        api.delete("/projects/" + project).expect(204);
        assertThat(objects()).isZero();
    }
}
