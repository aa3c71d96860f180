package dev.tripcount.review.cause;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tripcount.review.Finding;
import dev.tripcount.review.measurement.RunContents;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.source.RunSources;
import java.util.Optional;
import org.springframework.stereotype.Service;

/** Finds each finding's source lines on read, since sources may be uploaded after the check. */
@Service
public class CauseFinder {

    private static final int MOST_KEPT = 500;

    private record Key(
            Finding finding,
            int baseRevision,
            int headRevision,
            Optional<String> baseSources,
            Optional<String> headSources) {}

    private final Runs runs;
    private final RunContents contents;
    private final RunSources sources;
    private final Cache<Key, Cause> known =
            Caffeine.newBuilder().maximumSize(MOST_KEPT).softValues().build();

    CauseFinder(Runs runs, RunContents contents, RunSources sources) {
        this.runs = runs;
        this.contents = contents;
        this.sources = sources;
    }

    public Causes forOneReport() {
        return new Causes(this::find);
    }

    private Cause find(Finding finding) {
        Run head = CauseSearch.mayHaveLines(finding)
                ? runs.find(finding.firstRun()).orElse(null)
                : null;
        if (head == null) {
            return Cause.UNKNOWN;
        }
        Optional<Run> base = runs.find(finding.baseRun());
        Key key = new Key(
                finding,
                base.map(Run::revision).orElse(0),
                head.revision(),
                base.flatMap(sources::version),
                sources.version(head));
        Cause cause = known.getIfPresent(key);
        if (cause != null) {
            return cause;
        }
        Optional<Run> comparable = base.filter(
                run -> key.baseSources().isPresent() && key.headSources().isPresent());
        cause = CauseSearch.find(finding, comparable.orElse(null), head, contents);
        known.put(key, cause);
        return cause;
    }
}
