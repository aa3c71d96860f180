package dev.tripcount.review.cause;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tripcount.review.Finding;
import dev.tripcount.review.measurement.ComparedRuns;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.run.metric.RunMetrics;
import dev.tripcount.run.query.RunViews;
import dev.tripcount.source.RunSources;
import dev.tripcount.source.lines.RunLines;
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
    private final RunViews views;
    private final RunMetrics metrics;
    private final RunLines lines;
    private final RunSources sources;
    private final Cache<Key, Cause> known =
            Caffeine.newBuilder().maximumSize(MOST_KEPT).softValues().build();

    CauseFinder(Runs runs, RunViews views, RunMetrics metrics, RunLines lines, RunSources sources) {
        this.metrics = metrics;
        this.runs = runs;
        this.views = views;
        this.lines = lines;
        this.sources = sources;
    }

    public Causes forOneReport() {
        return new Causes(this::find);
    }

    private Cause find(Finding finding) {
        Run head = finding.kind() == Finding.Kind.TOTAL
                        || (finding.kind() == Finding.Kind.FUNCTION && finding.functionKey() != null)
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
        if (comparable.isEmpty() && finding.kind() == Finding.Kind.TOTAL) {
            return Cause.UNKNOWN;
        }
        Optional<ComparedRuns> compared =
                comparable.map(run -> ComparedRuns.of(run, head, finding.tests(), views, metrics));
        cause = new CauseSearch(
                        finding,
                        compared.map(both -> side(both.base())).orElse(null),
                        side(compared.map(ComparedRuns::head).orElse(head)))
                .cause();

        known.put(key, cause);
        return cause;
    }

    private CauseSearch.Side side(Run run) {
        return new CauseSearch.Side(run, views.of(run), lines.of(run));
    }
}
