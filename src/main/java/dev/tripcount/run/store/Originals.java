package dev.tripcount.run.store;

import com.github.luben.zstd.EndDirective;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.tripcount.storage.Ids;
import dev.tripcount.storage.Locks;
import dev.tripcount.storage.Writes;
import dev.tripcount.storage.blob.Blob;
import dev.tripcount.storage.blob.BlobStore;
import dev.tripcount.web.Problem;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** The files that were sent, packed, and stored once for each SHA-256. */
@Repository
public class Originals {
    private static final int CHUNK_BYTES = 4 << 20;
    private static final int DELETED_AT_ONCE = 50;
    private static final int LEVEL = 3;
    private static final int BUFFER = 1 << 17;

    private final JdbcClient jdbc;

    private final BlobStore store;
    private final Writes writes;

    Originals(JdbcClient jdbc, BlobStore store, Writes writes) {
        this.store = store;
        this.writes = writes;
        this.jdbc = jdbc;
    }

    /** Uses direct buffers: packing an array holds off the garbage collector, which the parser beside it needs. */
    public static void pack(Path file, Path packed) throws IOException {
        ByteBuffer plain = ByteBuffer.allocateDirect(BUFFER);
        ByteBuffer output = ByteBuffer.allocateDirect(BUFFER);
        try (FileChannel in = FileChannel.open(file);
                FileChannel out = FileChannel.open(packed, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
                ZstdCompressCtx zstd = new ZstdCompressCtx()) {
            zstd.setLevel(LEVEL).setChecksum(true);
            boolean ended = false;
            while (!ended) {
                boolean last = in.read(plain) < 0;
                boolean flushed = zstd.compressDirectByteBufferStream(
                        output.clear(), plain.flip(), last ? EndDirective.END : EndDirective.CONTINUE);
                for (output.flip(); output.hasRemaining(); ) {
                    out.write(output);
                }
                plain.compact();
                ended = last && flushed;
            }
        }
    }

    /**
     * Makes a file ready to be kept, before the write that keeps it.
     *
     * @param packed what {@link #pack} made of it
     */
    public Pending prepare(String sha256, Path packed) {
        boolean known = has(sha256);
        // Chunks for S3 go now, outside the lock. Those for rows wait on disk, so that only one is in memory at a time.
        List<Blob> chunks = new ArrayList<>();
        if (!known && !store.inRows()) {
            forEachChunk(packed, (chunk, ordinal) -> chunks.add(store.put(chunk)));
        }
        return new Pending(sha256, packed, known, chunks);
    }

    /** @param known whether it was stored already when it was prepared */
    public record Pending(String sha256, Path packed, boolean known, List<Blob> chunks) {
        public Locks locks() {
            return Locks.originals(List.of(sha256), known);
        }
    }

    private boolean has(String sha256) {
        return jdbc.sql("select count(*) from original where sha256 = ?")
                        .param(sha256)
                        .query(Long.class)
                        .single()
                > 0;
    }

    /** Must be called within a write that has its locks. A file that is stored already is left alone. */
    public void keep(Pending file) {
        if (has(file.sha256())) {
            return;
        }
        if (file.known()) {
            throw Problem.unavailable("A run with the same file was deleted while this one was being stored.");
        }
        jdbc.sql("insert into original (sha256) values (?)")
                .param(file.sha256())
                .update();
        ObjIntConsumer<Blob> insert = (chunk, ordinal) -> jdbc.sql(
                        "insert into original_chunk (sha256, ordinal, " + Blob.COLUMNS + ") values (?, ?, ?, ?)")
                .params(file.sha256(), ordinal, chunk.data())
                .param(store.checked(chunk).key())
                .update();
        if (store.inRows()) {
            forEachChunk(file.packed(), (chunk, ordinal) -> insert.accept(store.put(chunk), ordinal));
        } else {
            IntStream.range(0, file.chunks().size())
                    .forEach(ordinal -> insert.accept(file.chunks().get(ordinal), ordinal));
        }
    }

    private static void forEachChunk(Path packed, ObjIntConsumer<byte[]> use) {
        try (InputStream in = Files.newInputStream(packed)) {
            int ordinal = 0;
            for (byte[] chunk = in.readNBytes(CHUNK_BYTES); chunk.length > 0; chunk = in.readNBytes(CHUNK_BYTES)) {
                use.accept(chunk, ordinal++);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Fetches a chunk at a time, so that a slow download holds no connection. */
    public InputStream open(String sha256) throws IOException {
        int count = jdbc.sql("select count(*) from original_chunk where sha256 = ?")
                .param(sha256)
                .query(Integer.class)
                .single();
        List<InputStream> chunks = new AbstractList<>() {
            @Override
            public InputStream get(int ordinal) {
                return new ByteArrayInputStream(store.get(
                        jdbc.sql("select " + Blob.COLUMNS + " from original_chunk where sha256 = ? and ordinal = ?")
                                .params(sha256, ordinal)
                                .query((row, number) -> Blob.of(row))
                                .single()));
            }

            @Override
            public int size() {
                return count;
            }
        };
        return new ZstdInputStreamNoFinalizer(new SequenceInputStream(Collections.enumeration(chunks)));
    }

    /** Once the write that is under way is over, deletes those of some originals that no run holds any more. */
    public void release(Collection<String> sha256s) {
        writes.afterwards(() -> delete(unused(List.copyOf(new HashSet<>(sha256s)))));
    }

    /** Deletes those that a kill kept from being released. */
    public void sweep() {
        delete(jdbc.sql(
                        "select sha256 from original o where not exists (select 1 from run_part p where p.sha256 = o.sha256)")
                .query((row, number) -> row.getString(1))
                .list());
    }

    private List<String> unused(List<String> sha256s) {
        return Ids.inBatches(
                sha256s,
                batch -> jdbc.sql("select ids.id from " + Ids.TABLE
                                + " where not exists (select 1 from run_part where sha256 = ids.id)")
                        .param(batch)
                        .query((row, number) -> row.getString(1))
                        .list());
    }

    private void delete(List<String> sha256s) {
        for (int from = 0; from < sha256s.size(); from += DELETED_AT_ONCE) {
            List<String> batch = sha256s.subList(from, Math.min(from + DELETED_AT_ONCE, sha256s.size()));
            writes.run(
                    Locks.originals(batch, false),
                    () -> unused(batch)
                            .forEach(sha256 -> jdbc.sql("delete from original where sha256 = ?")
                                    .param(sha256)
                                    .update()));
        }
    }
}
