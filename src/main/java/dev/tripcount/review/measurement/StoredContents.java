package dev.tripcount.review.measurement;

import dev.tripcount.diff.source.Edits;
import dev.tripcount.run.Run;
import dev.tripcount.run.metric.RunMetrics;
import dev.tripcount.run.query.RunView;
import dev.tripcount.run.query.RunViews;
import dev.tripcount.source.RunSources;
import dev.tripcount.source.lines.AnnotatedRun;
import dev.tripcount.source.lines.RunLines;
import java.util.Set;
import org.springframework.stereotype.Service;

@Service
record StoredContents(RunViews views, RunMetrics metrics, RunSources sources, RunLines lines) implements RunContents {

    @Override
    public RunView view(Run run) {
        return views.of(run);
    }

    @Override
    public Run narrowed(Run run, Set<String> tests) {
        return metrics.narrowed(run, tests);
    }

    @Override
    public AnnotatedRun annotated(Run run) {
        return lines.of(run);
    }

    @Override
    public Edits edits(Run base, Run head) {
        return sources.edits(base, head);
    }
}
