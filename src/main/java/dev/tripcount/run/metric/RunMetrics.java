package dev.tripcount.run.metric;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.Metric;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.Thresholds;
import dev.tripcount.profile.text.Words;
import dev.tripcount.run.Receipt;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.run.query.RunViews;
import dev.tripcount.run.upload.Merges;
import dev.tripcount.run.upload.OriginalReader;
import dev.tripcount.web.Problem;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Service;

/** Gives a run in any of its metrics. One that is judged is stored; any other is read from the original. */
@Service
public class RunMetrics {

    private static final Logger LOG = LoggerFactory.getLogger(RunMetrics.class);
    private static final int MOST_KEPT = 8;

    private record Key(
            String id,
            int revision,
            String metric,
            @Nullable Set<String> tests) {}

    private final Runs runs;
    private final RunViews views;
    private final OriginalReader originals;
    private final Merges merges;
    private final Cache<Key, Run> unstored =
            Caffeine.newBuilder().maximumSize(MOST_KEPT).softValues().build();

    RunMetrics(Runs runs, RunViews views, OriginalReader originals, Merges merges) {
        this.merges = merges;
        this.runs = runs;
        this.views = views;
        this.originals = originals;
    }

    /** The run itself, unless an earlier version stored it and this is the first look at it. */
    public Run withMetricsListed(Run run) {
        if (run.metrics() != null) {
            return run;
        }
        try {
            OriginalReader.Read read = originals.read(run, run.measure().metric(), false);
            Run completed = runs.complete(run, read.metrics(), read.profile().inlinedSites());
            views.forget(List.of(run.id()));
            return completed;
        } catch (ProfileException refused) {
            LOG.warn("The original of the run {} can no longer be read: {}", run.id(), refused.getMessage());
            return runs.complete(run, List.of(Metric.of(run.measure())), Map.of());
        } catch (Problem busy) {
            return run;
        }
    }

    public Run in(Run stored, @Nullable String metric) {
        Run run = withMetricsListed(stored);
        if (metric == null || metric.equals(run.metricName())) {
            return run;
        }
        List<Metric> metrics = run.metrics();
        if (metrics != null && metrics.stream().noneMatch(one -> one.name().equals(metric))) {
            throw Problem.badRequest(
                    "The run " + run.uploadId() + " has no metric " + Words.quoted(metric) + ". Set metric to one of: "
                            + metrics.stream().map(Metric::name).collect(Collectors.joining(", ")) + ".");
        }
        return runs.checkedWith(run).stream()
                .filter(other -> other.metricName().equals(metric))
                .findFirst()
                .orElseGet(() -> unstored(run, metric));
    }

    /** Not within the cache, since a merge asks it for its runs. */
    private Run unstored(Run run, String metric) {
        Key key = new Key(run.id(), run.revision(), metric, null);
        Run found = unstored.getIfPresent(key);
        if (found == null) {
            found = run.merged() ? summed(run, metric) : read(run, metric);
            unstored.put(key, found);
        }
        return found;
    }

    private Run summed(Run merge, String metric) {
        List<String> ids = merge.receipt().sources();
        if (runs.findAll(ids).size() < ids.size()) {
            throw Problem.unprocessable(
                    "A merge has its other metrics only while its runs are there, and one has been deleted.");
        }
        Merges.Sum sum = merges.sum(ids.stream().map(id -> in(runs.get(id), metric)));
        return new Run(
                merge,
                new Analysis(sum.profile(), Thresholds.DEFAULTS),
                new Receipt.Remarks(sum.warnings(), List.of(), ids),
                null);
    }

    private Run read(Run run, String metric) {
        OriginalReader.Read read = originals.read(run, metric, false);
        return new Run(run, new Analysis(read.profile(), Thresholds.DEFAULTS), read.remarks(), null);
    }

    /** A run with only some of its tests, threads or labels, which is read from the original. */
    public Run narrowed(Run run, Set<String> tests) {
        return unstored.get(new Key(run.id(), run.revision(), run.metricName(), tests), key -> {
            OriginalReader.Read read = originals.read(run, run.measure().metric(), tests, false);
            return new Run(run, new Analysis(read.profile(), Thresholds.DEFAULTS), read.remarks(), tests);
        });
    }
}
