package dev.tripcount.advice.web;

import dev.tripcount.advice.Advisor;
import dev.tripcount.advice.Payoff;
import dev.tripcount.advice.RuntimeFacts;
import dev.tripcount.diff.Comparison;
import dev.tripcount.format.nativejson.Metadata;
import dev.tripcount.production.Production;
import dev.tripcount.production.ProductionShares;
import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.lines.LineProfile;
import dev.tripcount.profile.location.LibraryCode;
import dev.tripcount.profile.location.SourceLine;
import dev.tripcount.profile.text.Words;
import dev.tripcount.project.Projects;
import dev.tripcount.run.Run;
import dev.tripcount.run.metric.RunMetrics;
import dev.tripcount.run.query.RunView;
import dev.tripcount.run.query.RunViews;
import dev.tripcount.source.RunSources;
import dev.tripcount.source.lines.RunLines;
import dev.tripcount.web.Problem;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Provides a run's advice, using its project's settings. */
@Service
public class RunAdvice {
    /** Callgrind's event for conditional branches that its simulation mispredicted. */
    private static final String MISSES = "Bcm";

    private final RunViews views;
    private final RunMetrics metrics;
    private final RunLines lines;
    private final RunSources sources;
    private final Projects projects;
    private final Dismissals dismissals;
    private final Production production;

    RunAdvice(
            RunViews views,
            RunMetrics metrics,
            RunLines lines,
            RunSources sources,
            Projects projects,
            Dismissals dismissals,
            Production production) {
        this.production = production;
        this.sources = sources;
        this.views = views;
        this.metrics = metrics;
        this.lines = lines;
        this.projects = projects;
        this.dismissals = dismissals;
    }

    /** Sources may come after the run, so only the advice without them is kept. */
    Advisor advisor(Run run) {
        RunView view = views.of(run);
        Advisor plain = view.digest(Advisor.class, analysis -> advisor(run, analysis, Map.of()));
        Map<SourceLine, String> text = sources.lines(run, plain.callLines());
        return text.isEmpty() ? plain : advisor(run, view.analysis(), text);
    }

    private Advisor advisor(Run run, Analysis analysis, Map<SourceLine, String> text) {
        Profile profile = analysis.profile();
        return new Advisor(
                analysis,
                new RuntimeFacts(Metadata.largeMethods(profile.header().metadata()), misses(run, profile), text));
    }

    private @Nullable LineProfile misses(Run run, Profile profile) {
        boolean simulated =
                run.metrics().stream().anyMatch(metric -> metric.name().equals(MISSES));
        return simulated && !run.merged() && run.metricName().equals("Ir") && profile.records(Section.LOOPS)
                ? lines.of(metrics.in(run, MISSES)).lines()
                : null;
    }

    private LibraryCode libraries(Run run) {
        return new LibraryCode(
                run.measure(), projects.settings(run.project()).regression().ownCode());
    }

    /** By their shares of production, and then by saving, including dismissed items. */
    private Stream<AdviceItem> all(Run run) {
        Advisor advisor = advisor(run);
        RunView view = views.of(run);
        ProductionShares shares = production.of(run.project());
        return advisor.advice(libraries(run))
                .map(advice -> AdviceItem.of(advice, advisor, view, shares))
                .sorted(Comparator.comparing(
                        AdviceItem::productionShare, Comparator.nullsLast(Comparator.reverseOrder())));
    }

    List<AdviceItem> items(Run run, boolean dismissed) {
        Set<String> ids = dismissals.of(run.project()).stream()
                .map(Dismissals.Dismissal::advice)
                .collect(Collectors.toSet());
        return all(run).filter(item -> ids.contains(item.id()) == dismissed).toList();
    }

    Dismissals.Dismissal dismiss(Run run, Dismissals.DismissalRequest request) {
        String id = request.advice();
        if (id == null) {
            throw Problem.badRequest("Give advice: the id of an item in this run's advice.");
        }
        AdviceItem item = all(run).filter(one -> one.id().equals(id))
                .findFirst()
                .orElseThrow(() -> Problem.notFound(
                        "This run has no advice " + Words.quoted(id) + ". Take an id from its list of advice."));
        return dismissals.dismiss(run.project(), item, request);
    }

    public List<Payoff> payoffs(Run base, Run head, Comparison comparison) {
        Advisor before = advisor(base);
        return before.candidates().isEmpty()
                ? List.of()
                : Payoff.of(comparison, before, advisor(head), libraries(base));
    }
}
