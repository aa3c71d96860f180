package dev.tripcount.format.archive;

import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.input.ChecksumInputStream;

/** Walks a zip archive by its directory, which alone says what is a link. */
final class ZipEntries {
    private static final int DIRECTORY_HEADER = 0x504b0102;

    /** Folders have entries too, and so have the files of a jar that is stored as it is. */
    private static final int MOST_ENTRIES_FOR_A_FILE = 2;

    private ZipEntries() {}

    static boolean recognises(byte[] start) {
        return start.length >= 4 && start[0] == 'P' && start[1] == 'K' && start[2] < 8 && start[3] < 8;
    }

    static void walk(Path file, ArchiveLimits limits, IOConsumer<ArchiveEntry> visitor) throws IOException {
        // Opening it puts the whole directory on the heap, and the number of entries that it states may be a lie.
        if (directoryHeaders(file) > (long) limits.files() * MOST_ENTRIES_FOR_A_FILE + 1_000) {
            throw limits.tooMany();
        }
        try (ZipFile zip = ZipFile.builder().setPath(file).get()) {
            List<ZipArchiveEntry> entries = Collections.list(zip.getEntries());
            if (entries.stream().mapToDouble(ZipArchiveEntry::getSize).sum() > (double) limits.bytes()) {
                throw limits.tooLarge();
            }
            for (ZipArchiveEntry entry : entries) {
                visitor.accept(new ArchiveEntry(entry.getName(), kind(entry), entry.getSize(), () -> open(zip, entry)));
            }
        }
    }

    private static InputStream open(ZipFile zip, ZipArchiveEntry entry) throws IOException {
        if (!zip.canReadEntryData(entry)) {
            throw new ProfileException(Words.quoted(entry.getName())
                    + " is encrypted, or compressed by an unusual method. Make the archive again, without a password.");
        }
        return ChecksumInputStream.builder()
                .setInputStream(zip.getInputStream(entry))
                .setChecksum(new CRC32())
                .setExpectedChecksumValue(entry.getCrc())
                .get();
    }

    private static long directoryHeaders(Path file) throws IOException {
        long found = 0;
        int last = 0;
        byte[] buffer = new byte[1 << 16];
        try (InputStream in = Files.newInputStream(file)) {
            for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
                for (int i = 0; i < read; i++) {
                    last = last << 8 | (buffer[i] & 0xff);
                    found += last == DIRECTORY_HEADER ? 1 : 0;
                }
            }
        }
        return found;
    }

    private static ArchiveEntry.Kind kind(ZipArchiveEntry entry) {
        if (entry.isUnixSymlink()) {
            return ArchiveEntry.Kind.LINK;
        }
        return entry.isDirectory() ? ArchiveEntry.Kind.FOLDER : ArchiveEntry.Kind.FILE;
    }
}
