package dev.tripcount.format;

import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.text.Words;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.input.ProxyInputStream;

/** A file's unpacked bytes, up to a limit. A fault in the packing becomes a message for the user. */
public final class UnpackedStream extends ProxyInputStream {
    private static final int BUFFER = 1 << 16;

    /** A decoder that fails after it has asked for more than there is has met a file that was cut off. */
    private static final class Packed extends ProxyInputStream {
        boolean exhausted;

        Packed(InputStream file) {
            super(file);
        }

        @Override
        protected void afterRead(int count) {
            exhausted |= count < 0;
        }
    }

    private final Packed packed;
    private final Compression compression;
    private final long limit;
    private long offset;

    private UnpackedStream(Packed packed, Compression compression, long limit) throws IOException {
        super(compression.unpack(packed));
        this.packed = packed;
        this.compression = compression;
        this.limit = limit;
    }

    public static InputStream open(Path file, Compression compression, long limit) throws IOException {
        Packed packed = new Packed(Files.newInputStream(file));
        try {
            return new BufferedInputStream(new UnpackedStream(packed, compression, limit), BUFFER);
        } catch (IOException broken) {
            packed.close();
            throw explain(broken, packed, compression, 0);
        }
    }

    /** Decoders ask before each small read, and a file answers with two system calls. */
    @Override
    public int available() {
        return 0;
    }

    @Override
    protected void afterRead(int count) {
        offset += Math.max(count, 0);
        if (offset > limit) {
            throw new LimitException("The file unpacks to more than " + Limits.describe(limit), "unpacked-size");
        }
    }

    @Override
    protected void handleIOException(IOException failure) throws IOException {
        if (compression == Compression.NONE) {
            throw failure;
        }
        throw explain(failure, packed, compression, offset);
    }

    private static ProfileException explain(IOException failure, Packed packed, Compression compression, long offset) {
        boolean cut = failure instanceof EOFException || packed.exhausted;
        return new ProfileException(
                "The " + Words.id(compression) + " data is "
                        + (cut ? "truncated" : "damaged (" + failure.getMessage() + ")") + " near unpacked byte "
                        + Words.count(offset) + ". Pack or copy the file again.",
                failure);
    }
}
