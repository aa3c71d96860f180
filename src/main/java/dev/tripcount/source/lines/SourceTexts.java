package dev.tripcount.source.lines;

import dev.tripcount.profile.location.SourceLine;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The text of single lines of a run's sources, for one request. */
public final class SourceTexts {

    private final @Nullable AnnotatedRun run;
    private final Map<String, List<String>> files = new HashMap<>();

    /** @param run null if it has no sources */
    SourceTexts(@Nullable AnnotatedRun run) {
        this.run = run;
    }

    /** Null unless the sources have it, and the caller may read them. */
    public @Nullable String at(@Nullable SourceLine place) {
        if (run == null || place == null || place.line() < 1 || !Boolean.TRUE.equals(run.fits(place.file()))) {
            return null;
        }
        List<String> lines = files.computeIfAbsent(run.name(place.file()), Objects.requireNonNull(run.sources())::text);
        return place.line() > lines.size() ? null : lines.get(place.line() - 1).strip();
    }
}
