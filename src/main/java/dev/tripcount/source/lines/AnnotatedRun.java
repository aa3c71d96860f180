package dev.tripcount.source.lines;

import static dev.tripcount.profile.Counts.orNull;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tripcount.profile.lines.LineProfile;
import dev.tripcount.profile.text.Words;
import dev.tripcount.source.MatchedSources;
import dev.tripcount.web.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A run's figures for each line, with its sources.
 *
 * @param sources null if it has none
 */
public record AnnotatedRun(LineProfile lines, @Nullable MatchedSources sources) {
    private static final int MOST_NAMED = 3;

    public @Nullable String path(String file) {
        return sources == null ? null : sources.path(file);
    }

    /** A file's path in the sources; failing that, the profile's name for it. */
    public String name(String file) {
        return requireNonNullElse(path(file), file);
    }

    /** The run's files, the heaviest first. */
    List<FileRow> files() {
        return lines.files().entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
                .map(file -> new FileRow(
                        file.getKey(),
                        path(file.getKey()),
                        orNull(file.getValue()),
                        candidates(file.getKey()),
                        fits(file.getKey())))
                .toList();
    }

    private List<String> candidates(String file) {
        return sources == null ? List.of() : sources.match(file).candidates();
    }

    /** Whether the sources have all of a file's lines. Null if they do not have the file. */
    public @Nullable Boolean fits(String file) {
        String path = path(file);
        return path == null
                ? null
                : lines.lastLine(file) <= requireNonNull(sources).lineCount(path);
    }

    boolean has(String name) {
        return lines.files().containsKey(name) || (sources != null && sources.has(name));
    }

    /** @param name a path in the sources, or one of the profile's files */
    AnnotatedFile file(String name) {
        String path = sources != null
                        && sources.has(name)
                        && (path(name) == null || !sources.filesAt(name).isEmpty())
                        && candidates(name).isEmpty()
                ? name
                : path(name);
        if (path != null) {
            List<String> files = requireNonNull(sources).filesAt(path);
            return new AnnotatedFile(path, files, sources.text(path), lines.in(files), List.of());
        }
        if (!lines.files().containsKey(name)) {
            throw Problem.notFound("Neither this run nor its sources have a file " + Words.quoted(name)
                    + ". Take a file or a path from the run's list of files.");
        }
        return new AnnotatedFile(name, List.of(name), null, lines.in(List.of(name)), candidates(name));
    }

    public List<String> warnings() {
        if (sources == null) {
            return List.of();
        }
        List<FileRow> files = files();
        List<String> warnings = new ArrayList<>();
        List<FileRow> tooShort =
                files.stream().filter(file -> Boolean.FALSE.equals(file.fits())).toList();
        if (!tooShort.isEmpty()) {
            warnings.add("The sources cannot be those that were profiled: the profile has lines past the end of "
                    + named(tooShort) + ". Send those of the commit that was built.");
        }
        List<FileRow> ambiguous =
                files.stream().filter(file -> !file.candidates().isEmpty()).toList();
        if (!ambiguous.isEmpty()) {
            warnings.add("It is ambiguous which file of the sources is meant by " + named(ambiguous)
                    + ", so none is shown. Build from the repository's root, so that the profile has whole paths.");
        } else if (!files.isEmpty() && files.stream().allMatch(file -> file.path() == null)) {
            warnings.add("The sources have none of the profile's files, such as "
                    + Words.quoted(files.get(0).file()) + ".");
        }
        return warnings;
    }

    private String named(List<FileRow> files) {
        return files.stream()
                        .limit(MOST_NAMED)
                        .map(file -> Words.quoted(name(file.file())))
                        .collect(Collectors.joining(", "))
                + (files.size() > MOST_NAMED ? " and " + Words.count(files.size() - MOST_NAMED) + " more" : "");
    }
}
