package dev.tripcount.source;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.profile.location.PathMatcher;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A run's source tree, with each of the profile's files matched to a path in it. */
public final class MatchedSources {
    private final SourceTree tree;
    private final Map<String, PathMatcher.Match> matches;
    private final Map<String, List<String>> filesByPath = new HashMap<>();

    MatchedSources(SourceTree tree, Map<String, PathMatcher.Match> matches) {
        this.tree = tree;
        this.matches = matches;
        matches.forEach((file, match) -> filesByPath
                .computeIfAbsent(requireNonNullElse(match.path(), ""), path -> new ArrayList<>())
                .add(file));
    }

    public PathMatcher.Match match(String file) {
        return matches.getOrDefault(file, PathMatcher.Match.NONE);
    }

    public @Nullable String path(String file) {
        return match(file).path();
    }

    public boolean has(String path) {
        return tree.paths().contains(path);
    }

    /** The names that the profile has for a path. */
    public List<String> filesAt(String path) {
        return filesByPath.getOrDefault(path, List.of());
    }

    public int lineCount(String path) {
        return tree.lineCount(path);
    }

    public List<String> text(String path) {
        return new TextLines(tree.text(path));
    }

    String digest(String path) {
        return tree.digest(path);
    }

    Set<String> paths() {
        return tree.paths();
    }
}
