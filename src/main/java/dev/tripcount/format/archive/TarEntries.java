package dev.tripcount.format.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tripcount.format.Limits;
import dev.tripcount.profile.ProfileException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;

/** Walks a tar archive, in one pass. */
final class TarEntries extends TarArchiveInputStream {
    /** The library reads a long name or an extended header into memory, however large it claims to be. */
    private static final long MOST_HEADER_BYTES = Limits.MIB;

    private long headerStart = -1;
    private boolean ended;

    TarEntries(InputStream tar) {
        super(tar, UTF_8.name());
    }

    /** An archive of nothing is only its end, which is zeros. */
    static boolean recognises(byte[] start) {
        return matches(start, start.length) || (start.length >= 512 && Arrays.equals(start, new byte[start.length]));
    }

    void walk(IOConsumer<ArchiveEntry> visitor) throws IOException {
        for (TarArchiveEntry entry = next(); entry != null; entry = next()) {
            visitor.accept(new ArchiveEntry(
                    entry.getName(), kind(entry), entry.getRealSize(), () -> CloseShieldInputStream.wrap(this)));
            transferTo(OutputStream.nullOutputStream());
        }
        // Without this, one that is cut off between two files would pass for whole.
        if (!ended) {
            throw new EOFException();
        }
    }

    private @Nullable TarArchiveEntry next() throws IOException {
        headerStart = getBytesRead();
        TarArchiveEntry entry = getNextEntry();
        headerStart = -1;
        return entry;
    }

    private static ArchiveEntry.Kind kind(TarArchiveEntry entry) {
        if (entry.isSymbolicLink() || entry.isLink()) {
            return ArchiveEntry.Kind.LINK;
        }
        if (entry.isDirectory()) {
            return ArchiveEntry.Kind.FOLDER;
        }
        return entry.isCharacterDevice() || entry.isBlockDevice() || entry.isFIFO()
                ? ArchiveEntry.Kind.OTHER
                : ArchiveEntry.Kind.FILE;
    }

    @Override
    protected void count(long read) {
        super.count(read);
        if (headerStart >= 0 && getBytesRead() - headerStart > MOST_HEADER_BYTES) {
            throw new ProfileException("The archive is damaged: a file's header is longer than "
                    + Limits.describe(MOST_HEADER_BYTES) + ".");
        }
    }

    @Override
    protected boolean isEOFRecord(byte @Nullable [] record) {
        ended |= record != null && super.isEOFRecord(record);
        return super.isEOFRecord(record);
    }
}
