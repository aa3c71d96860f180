package dev.tripcount.run.upload;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.format.Limits;
import dev.tripcount.profile.text.Words;
import dev.tripcount.run.RunPart;
import dev.tripcount.storage.Sha256;
import dev.tripcount.web.Problem;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.util.FileSystemUtils;

/** The files of one upload, on disk until it is closed. */
public final class Spool implements Closeable {
    private static final int BUFFER = 1 << 16;
    private static final int LONGEST_NAME = 120;

    record Received(RunPart part, Path path) {
        Path packed() {
            return path.resolveSibling(path.getFileName() + ".zst");
        }
    }

    private final Path folder;
    private final LimitSettings limits;
    private final List<Received> files = new ArrayList<>();
    private long bytes;

    Spool(Path folder, LimitSettings limits) {
        this.folder = folder;
        this.limits = limits;
    }

    public void add(@Nullable String name, InputStream content) throws IOException {
        Path path = folder.resolve(String.valueOf(files.size()));
        MessageDigest digest = Sha256.digest();
        long before = bytes;
        try (OutputStream out = Files.newOutputStream(path)) {
            byte[] buffer = new byte[BUFFER];
            for (int read = fill(buffer, content); read > 0; read = fill(buffer, content)) {
                bytes += read;
                if (bytes > limits.uploadSize().toBytes()) {
                    throw limits.tooLarge();
                }
                digest.update(buffer, 0, read);
                out.write(buffer, 0, read);
            }
        }
        files.add(new Received(
                new RunPart(plainName(name), bytes - before, HexFormat.of().formatHex(digest.digest())), path));
    }

    private int fill(byte[] buffer, InputStream content) {
        try {
            return content.readNBytes(buffer, 0, buffer.length);
        } catch (IOException stopped) {
            throw new Problem(
                    HttpStatus.REQUEST_TIMEOUT,
                    "The upload stopped after " + Limits.describe(bytes) + ". Send it again.");
        }
    }

    private static String plainName(@Nullable String name) {
        String plain = requireNonNullElse(name, "")
                .replaceAll("\\p{Cc}", "")
                .replaceFirst("(?s).*[/\\\\]", "")
                .strip();
        return plain.isEmpty() ? RunPart.UNNAMED : Words.shortened(plain, LONGEST_NAME);
    }

    /** Further files may be made beside them, and go when they do. */
    public List<Path> paths() {
        return files.stream().map(Received::path).toList();
    }

    /** Of all its files, as they were sent. */
    public long bytes() {
        return bytes;
    }

    List<Received> files() {
        return files;
    }

    List<RunPart> parts() {
        return files.stream().map(Received::part).toList();
    }

    @Override
    public void close() throws IOException {
        FileSystemUtils.deleteRecursively(folder);
    }
}
