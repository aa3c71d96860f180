package dev.tripcount.format.archive;

import dev.tripcount.format.Compression;
import dev.tripcount.format.Limits;
import dev.tripcount.format.Source;
import dev.tripcount.format.UnknownFormatException;
import dev.tripcount.format.UnpackedStream;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.text.Words;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/** Takes the text files out of a zip or tar archive of sources, packed or not. */
public final class SourceArchive {
    /** The archive's other entries are only counted. */
    private static final int MOST_LISTED = 1_000;

    private static final int LONGEST_PATH = 1_024;
    private static final Pattern ABSOLUTE = Pattern.compile("[/\\\\]|[A-Za-z]:[/\\\\]");

    /** @param listed a sentence for each of the first */
    public record Skipped(int count, List<String> listed) {}

    private final SourceLimits limits;
    private final BiConsumer<String, String> sink;
    private final List<String> listed = new ArrayList<>();
    private int files;
    private int skipped;
    private long bytes;

    private SourceArchive(SourceLimits limits, BiConsumer<String, String> sink) {
        this.limits = limits;
        this.sink = sink;
    }

    /**
     * @param file a packed zip is unpacked beside it
     * @param sink takes each file's path and text
     * @throws ProfileException if it is no archive, is broken, or is past a limit
     */
    public static Skipped read(Path file, SourceLimits limits, BiConsumer<String, String> sink) throws IOException {
        SourceArchive archive = new SourceArchive(limits, sink);
        Compression packing = Compression.of(file);
        try (InputStream in = archive.unpacked(file, packing)) {
            byte[] start = in.readNBytes(512);
            InputStream whole = new SequenceInputStream(new ByteArrayInputStream(start), in);
            if (TarEntries.recognises(start)) {
                explained(() -> new TarEntries(whole).walk(archive::visit));
                // The packing's checksum comes last.
                whole.transferTo(OutputStream.nullOutputStream());
            } else if (ZipEntries.recognises(start)) {
                Path zip = packing == Compression.NONE
                        ? file
                        : copied(whole, file.resolveSibling(file.getFileName() + ".zip"));
                explained(() -> ZipEntries.walk(zip, limits, archive::visit));
            } else {
                throw notAnArchive(start);
            }
        }
        return new Skipped(archive.skipped, archive.listed);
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

    private static Path copied(InputStream content, Path file) throws IOException {
        Files.copy(content, file);
        return file;
    }

    /** The cause is left out, since an IOException would be taken for a fault of the disk. */
    private static void explained(IORunnable reading) {
        try {
            reading.run();
        } catch (IOException | IllegalArgumentException broken) {
            throw new ProfileException("The archive is truncated or damaged"
                    + (broken.getMessage() == null ? "" : " (" + Words.shortened(innermost(broken), 200) + ")")
                    + ". Make it again, with git archive.");
        }
    }

    private static String innermost(Throwable failure) {
        return failure.getCause() == null ? String.valueOf(failure.getMessage()) : innermost(failure.getCause());
    }

    private static ProfileException notAnArchive(byte[] start) {
        return start.length == 0
                ? new ProfileException(
                        "The archive is empty. Check that curl has an @ before its name: --data-binary @FILE.")
                : new UnknownFormatException(
                        "The file is not a zip or tar archive, plain or packed with gzip, zstd or xz. Make one with: git archive --format=tar.gz HEAD.");
    }

    private void visit(ArchiveEntry entry) throws IOException {
        bytes += Math.min(Math.max(0, entry.size()), limits.bytes() + 1);
        if (bytes > limits.bytes()) {
            throw limits.tooLarge();
        }
        if (entry.kind() == ArchiveEntry.Kind.FOLDER) {
            return;
        }
        if (++files > limits.files()) {
            throw limits.tooMany();
        }
        List<String> steps = Stream.of(entry.name().split("[/\\\\]"))
                .filter(step -> !step.isEmpty() && !step.equals("."))
                .toList();
        String fault = fault(entry, steps);
        if (fault != null) {
            skip(entry, fault);
            return;
        }
        String text = text(entry);
        if (text.indexOf('\0') >= 0) {
            skip(entry, "it is binary");
        } else {
            sink.accept(String.join("/", steps), text);
        }
    }

    private @Nullable String fault(ArchiveEntry entry, List<String> steps) {
        if (entry.kind() != ArchiveEntry.Kind.FILE) {
            return entry.kind() == ArchiveEntry.Kind.LINK ? "it is a link" : "it is not an ordinary file";
        }
        if (steps.contains("..") || ABSOLUTE.matcher(entry.name()).lookingAt()) {
            return "its path leads outside the archive";
        }
        if (steps.isEmpty()
                || entry.name().length() > LONGEST_PATH
                || entry.name().chars().anyMatch(Character::isISOControl)) {
            return "its path is empty, too long, or holds a control character";
        }
        if (steps.contains(".git")) {
            return "it is git's own";
        }
        return entry.size() > limits.fileBytes() ? "it is larger than " + Limits.describe(limits.fileBytes()) : null;
    }

    private static String text(ArchiveEntry entry) throws IOException {
        try (InputStream in = entry.content().get()) {
            byte[] content = in.readNBytes(Math.toIntExact(entry.size()));
            if (in.read() >= 0) {
                throw new IOException(Words.quoted(entry.name()) + " is longer than it says");
            }
            return IOUtils.toString(Source.decode(new ByteArrayInputStream(content), CodingErrorAction.REPLACE));
        }
    }

    private void skip(ArchiveEntry entry, String reason) {
        if (skipped++ < MOST_LISTED) {
            listed.add(Words.quoted(entry.name().replaceAll("\\p{Cc}", "?")) + ": " + reason + ".");
        }
    }
}
