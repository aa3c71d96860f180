package dev.tripcount.format.archive;

import dev.tripcount.format.Compression;
import dev.tripcount.format.LimitException;
import dev.tripcount.format.Limits;
import dev.tripcount.format.UnpackedStream;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.io.IOUtils;

/** Takes the files out of an archive of profiles, one at a time. The limits hold for it and all that it holds together. */
public final class ProfileArchive implements ArchiveLimits {
    private static final int MOST_FILES = 10_000;

    /** A CI system zips whatever it is given, which may be a tar. */
    private static final int DEEPEST = 2;

    /** These are zips too, of thousands of classes or modules. */
    private static final Pattern PACKAGE = Pattern.compile("(?i).*\\.(?:jar|war|ear|aar|apk|whl|nupkg|docx|xlsx)");

    public interface Visitor {
        /**
         * @param file is deleted afterwards, unless it has been moved
         * @param room the bytes that it may unpack to
         * @return the bytes that it did unpack to, if it was packed itself
         */
        long visit(String name, Path file, long room) throws IOException;

        default void skip(String name, String reason) {}
    }

    private final Visitor visitor;
    private final long mostBytes;
    private int files;
    private long bytes;

    private ProfileArchive(Visitor visitor, long mostBytes) {
        this.visitor = visitor;
        this.mostBytes = mostBytes;
    }

    /** @param start unpacked */
    public static boolean recognises(byte[] start) {
        return ZipEntries.recognises(start) || TarArchiveInputStream.matches(start, start.length);
    }

    public static void walk(Path file, Limits limits, Visitor visitor) throws IOException {
        new ProfileArchive(visitor, limits.unpackedBytes()).walk(file, "", 1);
    }

    private void walk(Path archive, String prefix, int depth) throws IOException {
        if (depth > DEEPEST) {
            throw new LimitException(
                    "The archive " + Words.quoted(prefix)
                            + " is inside two others, and archives may nest only twice. Unpack the outer ones, and send what is inside.");
        }
        Path file = archive.resolveSibling(archive.getFileName() + ".entry");
        Archives.walk(archive, this, entry -> {
            String name = prefix + entry.name().replaceAll("\\p{Cc}", "?");
            if (++files > MOST_FILES) {
                throw tooMany();
            }
            if (entry.kind() != ArchiveEntry.Kind.FILE
                    || entry.size() == 0
                    || PACKAGE.matcher(name).matches()) {
                visitor.skip(
                        name,
                        entry.kind() != ArchiveEntry.Kind.FILE
                                ? "it is not an ordinary file"
                                : entry.size() == 0 ? "it is empty" : "it is no profile");
                return;
            }
            use(entry.size());
            try {
                copy(entry, file);
                if (isArchive(file, name)) {
                    walk(file, name + "/", depth + 1);
                } else {
                    use(visitor.visit(name, file, mostBytes - bytes + entry.size()));
                }
            } finally {
                Files.deleteIfExists(file);
            }
        });
    }

    private void use(long more) {
        bytes += Math.max(0, more);
        if (bytes > mostBytes) {
            throw tooLarge();
        }
    }

    private static void copy(ArchiveEntry entry, Path file) throws IOException {
        try (InputStream in = entry.content().get();
                OutputStream out = Files.newOutputStream(file)) {
            if (IOUtils.copyLarge(in, out, 0, entry.size()) != entry.size() || in.read() >= 0) {
                throw new IOException(Words.quoted(entry.name()) + " is not as long as it says");
            }
        }
    }

    private static boolean isArchive(Path file, String name) throws IOException {
        try (InputStream in = UnpackedStream.open(file, Compression.of(file), Long.MAX_VALUE)) {
            return recognises(in.readNBytes(512));
        } catch (ProfileException damaged) {
            throw damaged.in(name);
        }
    }

    @Override
    public int files() {
        return MOST_FILES;
    }

    @Override
    public long bytes() {
        return mostBytes;
    }

    @Override
    public LimitException tooMany() {
        return new LimitException(
                "The archive has more than " + Words.count(MOST_FILES, "file") + ". Put only the profiles in it.");
    }

    @Override
    public LimitException tooLarge() {
        return new LimitException("The archive unpacks to more than " + Limits.describe(mostBytes), "unpacked-size");
    }
}
