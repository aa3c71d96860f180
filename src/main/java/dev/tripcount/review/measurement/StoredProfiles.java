package dev.tripcount.review.measurement;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.diff.CommonTests;
import dev.tripcount.diff.Comparison;
import dev.tripcount.diff.source.Edits;
import dev.tripcount.diff.source.LineMap;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.rule.Profiles;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.run.metric.RunMetrics;
import dev.tripcount.run.query.RunViews;
import dev.tripcount.source.RunSources;
import dev.tripcount.source.lines.RunLines;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.springframework.stereotype.Service;

/** Gives the rule the full profiles of a check's runs, and their sources. */
@Service
class StoredProfiles {
    private final Runs runs;
    private final RunViews views;
    private final RunMetrics metrics;
    private final RunSources sources;
    private final RunLines lines;

    StoredProfiles(Runs runs, RunViews views, RunMetrics metrics, RunSources sources, RunLines lines) {
        this.runs = runs;
        this.views = views;
        this.metrics = metrics;
        this.sources = sources;
        this.lines = lines;
    }

    /** @param baseline the newest first, which is the base */
    OfCheck of(Run base, Run head, List<String> baseline) {
        return new OfCheck(base, head, baseline);
    }

    final class OfCheck implements Profiles {
        private final Run base;
        private final Run head;
        private final List<String> baseline;
        private final Edits edits;
        private final Comparison newest;

        private OfCheck(Run base, Run head, List<String> baseline) {
            this.base = base;
            this.head = head;
            this.baseline = baseline;
            this.edits = sources.edits(base, head);
            this.newest = new Comparison(side(base), side(head), edits);
        }

        Comparison newest() {
            return newest;
        }

        @Override
        public Comparison withHead(int baselineRun) {
            if (baselineRun == baseline.size() - 1) {
                return newest;
            }
            Run earlier = Measurer.present(runs.find(baseline.get(baseline.size() - 1 - baselineRun)));
            return new Comparison(side(earlier), side(head), sources.edits(earlier, head));
        }

        @Override
        public Optional<Comparison> narrowedTo(CommonTests tests) {
            return ComparedRuns.of(base, head, tests, views, metrics)
                    .map(both -> new Comparison(side(both.base()), side(both.head()), edits));
        }

        @Override
        public List<String> changedPaths() {
            return edits.changedPaths();
        }

        @Override
        public String workload() {
            return head.labels().workload();
        }

        @Override
        public Optional<Boolean> isEdited(FunctionCounts function) {
            String file = function.symbol().file();
            LineMap diff = file == null ? null : edits.between(null, file);
            if (diff == null || diff.equals(LineMap.SAME)) {
                return Optional.ofNullable(diff).map(same -> false);
            }
            return Optional.of(lines.of(head).lines().of(function.key()).stream()
                    .flatMapToInt(ran -> IntStream.rangeClosed(
                            ran.lines().get(0).line(),
                            ran.lines().get(ran.lines().size() - 1).line()))
                    .anyMatch(line -> diff.hasNewCode(line) || diff.lostCodeAbove(line)));
        }
    }

    private Comparison.Side side(Run run) {
        return views.of(run).side(requireNonNullElse(run.labels().work(), 1.0));
    }
}
