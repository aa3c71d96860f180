package dev.tripcount.source.lines;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A source file in a run's list of files.
 *
 * @param file as the profile names it
 * @param path in the sources
 * @param candidates the paths that fit equally well, if the match is ambiguous
 * @param fits false if the profile has lines past the end of that path; null without a path
 */
public record FileRow(
        String file,
        @Nullable String path,
        @Nullable Long weight,
        List<String> candidates,
        @Nullable Boolean fits) {}
