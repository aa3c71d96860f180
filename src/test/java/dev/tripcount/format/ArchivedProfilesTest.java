package dev.tripcount.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Sources;
import dev.tripcount.support.TestServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ArchivedProfilesTest {
    private static final String STACKS = "main;work 5\nmain 1\n";

    private final Api api = TestServer.shared().api();
    private final String project = Api.fresh();

    /** Names and contents, in turn. */
    private static byte[] zip(Object... files) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (int i = 0; i < files.length; i += 2) {
                zip.putNextEntry(new ZipEntry((String) files[i]));
                zip.write(files[i + 1] instanceof String text ? text.getBytes(UTF_8) : (byte[]) files[i + 1]);
            }
        }
        return bytes.toByteArray();
    }

    @Test
    void itsProfilesAreOneRunAndItsOtherFilesAreListed() throws IOException {
        byte[] archive = zip(
                "README.md",
                "# Results\nSee the files.\n",
                "../a.folded",
                STACKS,
                "empty",
                "",
                "inner.tar.gz",
                Sources.tar("b.folded", "main;work 7\nmain 2\n"),
                "again.folded",
                STACKS);

        JsonNode run = api.post(project, archive).expect(201).json();

        assertThat(run.get("total_self").asInt()).isEqualTo(21);
        assertThat(run.get("skipped").valueStream().map(JsonNode::asString))
                .containsExactly(
                        "\"README.md\" in the archive: it is no profile.", "\"empty\" in the archive: it is empty.");
        assertThat(run.get("warnings").toString()).contains("again.folded", "both were counted");
        Api.Answer original = api.fetch("/runs/" + run.get("id").asString() + "/original");
        assertThat(original.body()).isEqualTo(archive);
        assertThat(original.header("Content-Disposition")).endsWith("profile.zip");
    }

    @Test
    void listsOfNumbersAreNoStacksAndAMergeBesideItsSourceIsWarnedOf() throws IOException {
        JsonNode run = api.post(
                        project,
                        zip(
                                "a.profraw",
                                Fixtures.bytes("llvm-binary/shapes.profraw"),
                                "a.profdata",
                                Fixtures.bytes("llvm-binary/shapes.profdata"),
                                "version",
                                "Python 3.11\n",
                                "vmstat",
                                "nr_free_pages 12\nnr_dirty 4\n",
                                "counts",
                                "passed 12\nfailed 0\n"))
                .expect(201)
                .json();

        assertThat(run.get("skipped")).hasSize(3);
        assertThat(run.get("warnings").toString()).contains("counted twice");
    }

    @Test
    void aBrokenProfileRefusesTheWhole() throws IOException {
        assertThat(api.post(project, zip("a", STACKS, "cov/b.json", "{\"functions\": {\"f\": {"))
                        .problem(422))
                .contains("In \"cov/b.json\"", "truncated");
        assertThat(api.post(project, zip("a", STACKS, "b", Fixtures.calls("f", 1)))
                        .problem(422))
                .contains("do not add up");
        assertThat(api.post(project, zip("a.gcda", "adcg*22B")).problem(415))
                .contains("no file in a recognised profile format", "gcov -b");
        api.fetch("/projects/" + project).problem(404);
    }

    @Test
    void aCutArchiveIsCalledTruncated() throws IOException {
        for (byte[] whole : List.of(zip("a", STACKS, "b", STACKS), Sources.tar("a", STACKS, "b", STACKS))) {
            assertThat(api.post(project, Arrays.copyOf(whole, whole.length * 2 / 3))
                            .problem(422))
                    .contains("truncated");
        }
    }

    @Test
    void oneThatIsPastALimitIsRefused() throws IOException {
        assertThat(api.post(project, zip("1.zip", zip("2.zip", zip("a", STACKS))))
                        .problem(413))
                .contains("nest only twice");
        assertThat(api.post(
                                project,
                                zip(IntStream.rangeClosed(0, 10_000)
                                        .boxed()
                                        .flatMap(i -> Stream.of("f" + i, ""))
                                        .toArray()))
                        .problem(413))
                .contains("more than 10,000 files");

        Limits small = new Limits(1 << 20, 10_000, 1 << 24, 1_000, 100);
        byte[] packed = Zstd.compress("main;work 1\n".repeat(50_000).getBytes(UTF_8));
        byte[] zeros = new byte[600_000];
        for (byte[] large : List.of(
                zip("a", zeros, "b", zeros),
                zip("a.zst", packed, "b.zst", packed),
                zip("a.zip", zip("a", zeros), "b.zip", zip("b", zeros)))) {
            assertThatThrownBy(() -> Fixtures.read(large, new ReadContext(small, null)))
                    .isInstanceOf(LimitException.class)
                    .hasMessageContaining("unpacks to more than");
        }
    }
}
