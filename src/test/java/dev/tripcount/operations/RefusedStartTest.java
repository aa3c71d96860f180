package dev.tripcount.operations;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.TestServer;
import dev.tripcount.web.StartRefused;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class RefusedStartTest {
    private static final String SIGN_IN = "tripcount.admin-password=correct horse";

    private static Path data;
    private static byte[] backup;

    @BeforeAll
    static void makeABackup() {
        data = Fixtures.folder();
        try (TestServer server = new TestServer(data, SIGN_IN)) {
            Api admin = server.api().basic("admin", "correct horse");
            admin.upload("p", Fixtures.calls("f", 1));
            admin.json("PUT", "/users/dana", Map.of("password", "correct horse"))
                    .expect(204);
            backup = admin.fetch("/backup").expect(200).body();
        }
    }

    /** The sentence that it is refused with, in place of a stack trace. */
    private static String refusal(Path folder, String... settings) {
        return Stream.iterate(
                        catchThrowable(() -> new TestServer(folder, settings).close()),
                        Objects::nonNull,
                        Throwable::getCause)
                .filter(StartRefused.class::isInstance)
                .findFirst()
                .orElseThrow()
                .getMessage();
    }

    private static String restore(byte[] file) throws IOException {
        return "tripcount.restore=" + Files.write(Fixtures.folder().resolve("backup.zip"), file);
    }

    /** @param content null to leave it out */
    private static byte[] with(String name, String content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipInputStream in = new ZipInputStream(new ByteArrayInputStream(backup));
                ZipOutputStream out = new ZipOutputStream(bytes)) {
            for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                if (content != null || !entry.getName().equals(name)) {
                    out.putNextEntry(new ZipEntry(entry.getName()));
                    out.write(entry.getName().equals(name) ? content.getBytes(UTF_8) : in.readAllBytes());
                }
            }
        }
        return bytes.toByteArray();
    }

    @Test
    void signInIsNeverOffByAccident() throws IOException {
        Path blank = Files.writeString(Fixtures.folder().resolve("password"), " \n");

        assertThat(refusal(Fixtures.folder(), "tripcount.admin-password-file=" + blank))
                .contains("is empty");
        assertThat(refusal(data)).contains("This database has users");
        try (TestServer server = new TestServer(data, "tripcount.allow-anonymous=true")) {
            server.api().get("/projects/p");
        }
    }

    @Test
    void aBackupThatCannotBeUsedGetsOneSentenceAndRestoresNothing() throws IOException {
        Path folder = Fixtures.folder();
        byte[] flipped = backup.clone();
        flipped[new String(backup, ISO_8859_1).indexOf("run.jsonl") + 60] ^= 4;

        assertThat(refusal(folder, restore(backup))).contains("Nothing was restored: the backup has users");
        assertThat(refusal(folder, SIGN_IN, restore(flipped))).contains("it is damaged");
        assertThat(refusal(folder, SIGN_IN, restore(with("schema-version", "999"))))
                .contains("a newer release");
        assertThat(refusal(folder, SIGN_IN, restore(with("token.jsonl", null)))).contains("lacks the table token");
        try (TestServer server = new TestServer(folder, SIGN_IN, restore(backup))) {
            server.api().basic("dana", "correct horse").get("/projects");
        }
    }
}
