package dev.tripcount.format.archive;

import dev.tripcount.format.Compression;
import dev.tripcount.format.Limits;
import dev.tripcount.format.UnpackedStream;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.text.Words;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.input.BoundedInputStream;

/** Walks a zip or tar archive, compressed or not, within limits. */
final class Archives {
    private final ArchiveLimits limits;
    private final IOConsumer<ArchiveEntry> visitor;
    private int files;
    private long bytes;

    private Archives(ArchiveLimits limits, IOConsumer<ArchiveEntry> visitor) {
        this.limits = limits;
        this.visitor = visitor;
    }

    /**
     * @param file a packed zip is unpacked beside it
     * @param visitor is given all entries but folders
     * @return false if it is no archive
     */
    static boolean walk(Path file, ArchiveLimits limits, IOConsumer<ArchiveEntry> visitor) throws IOException {
        Archives archive = new Archives(limits, visitor);
        Compression packing = Compression.of(file);
        try (InputStream in = archive.unpacked(file, packing)) {
            byte[] start = in.readNBytes(512);
            InputStream whole = new SequenceInputStream(new ByteArrayInputStream(start), in);
            if (TarEntries.recognises(start)) {
                explained(() -> new TarEntries(whole).walk(archive::visit));
                // The packing's checksum comes last.
                whole.transferTo(OutputStream.nullOutputStream());
            } else if (ZipEntries.recognises(start) && packing == Compression.NONE) {
                explained(() -> ZipEntries.walk(file, limits, archive::visit));
            } else if (ZipEntries.recognises(start)) {
                Path zip = file.resolveSibling(file.getFileName() + ".zip");
                try {
                    Files.copy(whole, zip);
                    explained(() -> ZipEntries.walk(zip, limits, archive::visit));
                } finally {
                    Files.deleteIfExists(zip);
                }
            } else {
                return false;
            }
        }
        return true;
    }

    /** Headers and padding take up to 1.5 KiB for each file, and are not held against the limit. */
    private InputStream unpacked(Path file, Compression packing) throws IOException {
        return BoundedInputStream.builder()
                .setInputStream(UnpackedStream.open(file, packing, Long.MAX_VALUE))
                .setMaxCount(limits.bytes() + limits.files() * 2_048L + Limits.MIB)
                .setOnMaxCount((most, count) -> {
                    throw limits.tooLarge();
                })
                .get();
    }

    private void visit(ArchiveEntry entry) throws IOException {
        bytes += Math.min(Math.max(0, entry.size()), limits.bytes() + 1);
        if (bytes > limits.bytes()) {
            throw limits.tooLarge();
        }
        if (entry.kind() != ArchiveEntry.Kind.FOLDER) {
            if (++files > limits.files()) {
                throw limits.tooMany();
            }
            visitor.accept(entry);
        }
    }

    /** The cause is left out, since an IOException would be taken for a fault of the disk. */
    private static void explained(IORunnable context) {
        try {
            context.run();
        } catch (IOException | IllegalArgumentException broken) {
            throw new ProfileException("The archive is truncated or damaged"
                    + (broken.getMessage() == null ? "" : " (" + Words.shortened(innermost(broken), 200) + ")")
                    + ". Make or copy it again.");
        }
    }

    private static String innermost(Throwable failure) {
        return failure.getCause() == null ? String.valueOf(failure.getMessage()) : innermost(failure.getCause());
    }
}
