package dev.tripcount.format;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.tukaani.xz.XZ;
import org.tukaani.xz.XZInputStream;

/** The packings that are told by a file's first bytes. */
public enum Compression {
    GZIP("1f8b"),
    ZSTD("28b52ffd"),
    XZ("fd377a585a00"),
    NONE("");

    private static final int BUFFER = 1 << 16;
    /** Enough for xz -9, whose dictionary is 64 MiB. */
    private static final int XZ_MEMORY_KIB = 80 * 1024;

    private final String magic;

    Compression(String magic) {
        this.magic = magic;
    }

    public static Compression of(Path file) throws IOException {
        try (BufferedInputStream in = new BufferedInputStream(Files.newInputStream(file))) {
            return of(in);
        }
    }

    /** Leaves the stream where it was. */
    public static Compression of(BufferedInputStream in) throws IOException {
        in.mark(Long.BYTES);
        byte[] first = in.readNBytes(Long.BYTES);
        in.reset();
        String start = HexFormat.of().formatHex(first);
        // A file may be cut off inside the magic number itself.
        return Arrays.stream(values())
                .filter(kind -> start.startsWith(kind.magic) || (!start.isEmpty() && kind.magic.startsWith(start)))
                .findFirst()
                .orElseThrow();
    }

    public InputStream unpack(InputStream packed) throws IOException {
        return switch (this) {
            case GZIP ->
                GzipCompressorInputStream.builder()
                        .setInputStream(new BufferedInputStream(packed, BUFFER))
                        .setDecompressConcatenated(true)
                        .get();
            case ZSTD -> new ZstdInputStreamNoFinalizer(packed);
            case XZ -> new XZInputStream(new BufferedInputStream(packed, BUFFER), XZ_MEMORY_KIB);
            case NONE -> packed;
        };
    }
}
