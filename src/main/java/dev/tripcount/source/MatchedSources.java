package dev.tripcount.source;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tripcount.profile.location.PathMatcher;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A run's source tree, with each of the profile's files matched to a path in it. */
public final class MatchedSources {
    private final Manifest manifest;
    private final Map<String, PathMatcher.Match> matches;
    private final Map<String, List<String>> filesByPath = new HashMap<>();
    private final UnaryOperator<String> load;

    MatchedSources(Manifest manifest, Map<String, PathMatcher.Match> matches, UnaryOperator<String> load) {
        this.manifest = manifest;
        this.matches = matches;
        this.load = load;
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
        return manifest.files().containsKey(path);
    }

    /** The names that the profile has for a path. */
    public List<String> filesAt(String path) {
        return filesByPath.getOrDefault(path, List.of());
    }

    public int lineCount(String path) {
        return file(path).lines();
    }

    public List<String> text(String path) {
        return new TextLines(load.apply(digest(path)));
    }

    String digest(String path) {
        return file(path).digest();
    }

    Set<String> paths() {
        return manifest.files().keySet();
    }

    private Manifest.File file(String path) {
        return requireNonNull(manifest.files().get(path));
    }
}
