package dev.tripcount.format.archive;

import dev.tripcount.format.Limits;
import dev.tripcount.format.Source;
import dev.tripcount.format.UnknownFormatException;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.text.Words;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Takes the text files out of a zip or tar archive of sources, packed or not. */
public final class SourceArchive {
    /** Showing and comparing a file takes memory for each line, however short. SQLite's single file has 260,000. */
    public static final int MOST_LINES = 300_000;

    /** The archive's other entries are only counted. */
    private static final int MOST_LISTED = 1_000;

    private static final int LONGEST_PATH = 1_024;
    private static final Pattern ABSOLUTE = Pattern.compile("[/\\\\]|[A-Za-z]:[/\\\\]");

    /** @param listed a sentence for each of the first */
    public record Skipped(int count, List<String> listed) {}

    private final SourceLimits limits;
    private final BiConsumer<String, String> sink;
    private final List<String> listed = new ArrayList<>();

    private int skipped;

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
        if (Files.size(file) == 0) {
            throw new ProfileException("The archive is empty.");
        }
        if (!Archives.walk(file, limits, archive::visit)) {
            throw new UnknownFormatException(
                    "The file is not a zip or tar archive, plain or compressed with gzip, zstd or xz. Make one with: git archive --format=tar.gz HEAD.");
        }
        return new Skipped(archive.skipped, archive.listed);
    }

    private void visit(ArchiveEntry entry) throws IOException {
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
        } else if (text.lines().skip(MOST_LINES).findAny().isPresent()) {
            skip(entry, "it has more than " + Words.count(MOST_LINES, "line"));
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
