package dev.tripcount.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tripcount.storage.Sha256;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.io.function.Uncheck;

/** Stages the texts of one archive in a file on disk, until the archive is known to be complete. */
final class StagedObjects implements Closeable {
    private static final int BATCH_BYTES = 8 << 20;
    private static final int BATCH_OBJECTS = 2_000;

    private record Extent(long offset, int length) {}

    private final RandomAccessFile file;
    private final Map<String, Extent> extents = new LinkedHashMap<>();
    private long size;

    StagedObjects(Path path) throws IOException {
        this.file = new RandomAccessFile(path.toFile(), "rw");
    }

    /** @return the text's digest */
    String add(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        String digest = Sha256.ofBytes(utf8);
        if (extents.putIfAbsent(digest, new Extent(size, utf8.length)) == null) {
            Uncheck.run(() -> file.write(utf8));
            size += utf8.length;
        }
        return digest;
    }

    List<String> digests() {
        return List.copyOf(extents.keySet());
    }

    int length(String digest) {
        return requireNonNull(extents.get(digest)).length();
    }

    /** Compresses the given objects, and passes them on a few megabytes at a time. Nothing may be added afterwards. */
    void inBatches(List<String> digests, Consumer<Map<String, byte[]>> store) {
        Map<String, byte[]> batch = new HashMap<>();
        long bytes = 0;
        for (String digest : digests) {
            batch.put(digest, SourceObjects.pack(Uncheck.get(() -> read(digest))));
            bytes += length(digest);
            if (bytes >= BATCH_BYTES || batch.size() == BATCH_OBJECTS) {
                store.accept(batch);
                batch = new HashMap<>();
                bytes = 0;
            }
        }
        if (!batch.isEmpty()) {
            store.accept(batch);
        }
    }

    private byte[] read(String digest) throws IOException {
        byte[] utf8 = new byte[length(digest)];
        file.seek(requireNonNull(extents.get(digest)).offset());
        file.readFully(utf8);
        return utf8;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
