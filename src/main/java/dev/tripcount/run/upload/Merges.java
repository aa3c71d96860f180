package dev.tripcount.run.upload;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.format.Limits;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.Reading;
import dev.tripcount.profile.Metric;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.merge.Merge;
import dev.tripcount.profile.merge.MergedWarnings;
import dev.tripcount.project.ProjectSettings;
import dev.tripcount.project.Projects;
import dev.tripcount.run.Labels;
import dev.tripcount.run.MetricRow;
import dev.tripcount.run.OtherMetrics;
import dev.tripcount.run.PreparedRun;
import dev.tripcount.run.Receipt;
import dev.tripcount.run.Run;
import dev.tripcount.run.RunPreparer;
import dev.tripcount.run.Runs;
import dev.tripcount.run.memory.MemoryBudget;
import dev.tripcount.run.metric.RunMetrics;
import dev.tripcount.run.query.RunViews;
import dev.tripcount.storage.Ids;
import dev.tripcount.web.Problem;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Makes a run that is the sum of others. */
@Service
public class Merges {
    /** @param warnings those of the sources, which hold for whatever is made of the sum */
    public record Sum(Profile profile, List<String> warnings) {}

    private static final int MOST_RUNS = 1_000;

    private final Runs runs;
    private final RunViews views;
    private final Projects projects;
    private final Limits limits;

    private final RunPreparer preparer;
    private final MemoryBudget budget;
    private final RunMetrics metrics;

    Merges(
            RunPreparer preparer,
            MemoryBudget budget,
            Runs runs,
            RunViews views,
            Projects projects,
            RunMetrics metrics,
            LimitSettings limits) {
        this.metrics = metrics;
        this.preparer = preparer;
        this.budget = budget;
        this.runs = runs;
        this.views = views;
        this.projects = projects;
        this.limits = limits.forReading();
    }

    /** @param inMetric gives a run in the metric that is to be summed */
    public Run merge(String project, List<String> ids, UnaryOperator<Run> inMetric) {
        ProjectSettings settings = projects.get(project).settings();
        if (ids.size() < 2 || ids.size() > MOST_RUNS) {
            throw Problem.badRequest("A merge takes from 2 to 1,000 runs, not " + ids.size() + ".");
        }
        if (ids.stream().distinct().count() < ids.size()) {
            throw Problem.badRequest("A run is named twice, which would count it twice. Name each once.");
        }
        List<Run> sources = runs.getAll(project, ids).stream().map(inMetric).toList();
        Sum sum = sum(sources.stream());
        Receipt.Remarks remarks = new Receipt.Remarks(sum.warnings(), List.of(), ids);
        PreparedRun prepared = preparer.of(
                sum.profile(),
                settings.thresholds(),
                remarks,
                List.of(),
                OtherMetrics.of(inEveryMetric(sources, sum.profile()), new ReadContext(limits, null)));
        Run run = runs.add(project, labels(sources, settings), null, prepared, MetricRow.ONE_METRIC);
        views.remember(run, prepared);
        return run;
    }

    /** The sum of some runs, in its own metric and in any other that they all have. */
    public Reading inEveryMetric(List<Run> sources, Profile sum) {
        List<Metric> shared = new ArrayList<>(sources.get(0).metrics());
        sources.forEach(source -> shared.retainAll(source.metrics()));
        return shared.contains(Metric.of(sum.measure()))
                ? new Reading(
                        shared,
                        sum,
                        metric -> sum(sources.stream().map(source -> metrics.in(source.row(), metric.name())))
                                .profile())
                : Reading.of(sum);
    }

    /** Holds only the sum so far and one more profile at a time. */
    public Sum sum(Stream<Run> all) {
        Iterator<Run> sources = all.iterator();
        Run first = sources.next();
        try (MemoryBudget.Lease memory = budget.lease()) {
            ReadContext account = new ReadContext(limits, null, memory::growTo);
            MergedWarnings warnings = new MergedWarnings();
            Profile sum = views.of(first).profile();
            warnings.add(sum, first.receipt().warnings());
            while (sources.hasNext()) {
                Run source = sources.next();
                Profile part = views.of(source).profile();
                warnings.add(part, source.receipt().warnings());
                sum = Merge.of(sum, part);
                account.keepOnly(sum);
            }
            return new Sum(sum, warnings.of(sum));
        }
    }

    /** A merge keeps each label on which its sources agree. */
    private static Labels labels(List<Run> sources, ProjectSettings settings) {
        List<Labels> all = sources.stream().map(Run::labels).toList();

        return new Labels(
                requireNonNullElse(shared(all, Labels::branch), settings.mainBranch()),
                shared(all, Labels::commit),
                null,
                Ids.now(),
                requireNonNullElse(shared(all, Labels::workload), "mixed"),
                requireNonNullElse(shared(all, Labels::environment), "mixed"),
                Labels.totalWork(all.stream().map(Labels::work)),
                null,
                null,
                null,
                "",
                "",
                false);
    }

    private static @Nullable String shared(List<Labels> all, Function<Labels, @Nullable String> label) {
        return all.stream().map(label).distinct().count() == 1 ? label.apply(all.get(0)) : null;
    }
}
