package dev.tripcount.run.store;

import com.github.luben.zstd.EndDirective;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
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
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** The files that were sent, packed, and stored once for each SHA-256. */
@Repository
public class Originals {
    private static final int CHUNK_BYTES = 4 << 20;
    private static final int LEVEL = 1;
    private static final int BUFFER = 1 << 17;

    private final JdbcClient jdbc;

    Originals(JdbcClient jdbc) {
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

    /** Stores what {@link #pack} made, unless the same file is stored already. */
    public void keep(String sha256, Path packed) {
        if (jdbc.sql("select count(*) from original where sha256 = ?")
                        .param(sha256)
                        .query(Long.class)
                        .single()
                > 0) {
            return;
        }
        jdbc.sql("insert into original (sha256) values (?)").param(sha256).update();
        try (InputStream in = Files.newInputStream(packed)) {
            int ordinal = 0;
            for (byte[] chunk = in.readNBytes(CHUNK_BYTES); chunk.length > 0; chunk = in.readNBytes(CHUNK_BYTES)) {
                jdbc.sql("insert into original_chunk (sha256, ordinal, data) values (?, ?, ?)")
                        .params(sha256, ordinal++, chunk)
                        .update();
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
                return new ByteArrayInputStream(
                        jdbc.sql("select data from original_chunk where sha256 = ? and ordinal = ?")
                                .params(sha256, ordinal)
                                .query((row, number) -> row.getBytes(1))
                                .single());
            }

            @Override
            public int size() {
                return count;
            }
        };
        return new ZstdInputStreamNoFinalizer(new SequenceInputStream(Collections.enumeration(chunks)));
    }

    /** Deletes those of some originals that no run holds any more. */
    public void release(Collection<String> sha256s) {
        for (String sha256 : new HashSet<>(sha256s)) {
            jdbc.sql("delete from original where sha256 = ? and not exists (select 1 from run_part where sha256 = ?)")
                    .params(sha256, sha256)
                    .update();
        }
    }
}
