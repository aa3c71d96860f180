package dev.tripcount.review;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.diff.Comparison;
import dev.tripcount.diff.Weights;
import dev.tripcount.diff.regression.Evidence;
import dev.tripcount.diff.regression.Judgement;
import dev.tripcount.diff.regression.RegressionRules;
import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.Words;
import dev.tripcount.project.ProjectSettings;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.run.ShardSet;
import dev.tripcount.run.Verdict;
import dev.tripcount.run.query.RunViews;
import dev.tripcount.run.store.WeightIndex;
import dev.tripcount.storage.Ids;
import dev.tripcount.web.Problem;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Service;

/** Judges a run, with the repeats of its commit, against their baseline. It stores nothing. */
@Service
class Assessor {
    private static final int MOST_REPEATS = 50;

    private final Runs runs;
    private final RunViews views;
    private final SeriesRuns series;
    private final WeightIndex weights;
    private final StoredChecks checks;

    Assessor(Runs runs, RunViews views, SeriesRuns series, WeightIndex weights, StoredChecks checks) {
        this.runs = runs;
        this.views = views;
        this.series = series;
        this.weights = weights;
        this.checks = checks;
    }

    Check assess(Run run, ProjectSettings settings) {
        RegressionRules rules = settings.regression();
        ShardSet shards = run.shards();
        if (shards != null && !shards.missing().isEmpty()) {
            return Check.without(
                    run,
                    Verdict.INCOMPLETE,
                    rules,
                    "There is no verdict until all " + shards.count() + " shards are in. Missing: "
                            + shards.missing().stream().map(String::valueOf).collect(Collectors.joining(", ")) + ".");
        }
        if (run.merged()) {
            return Check.without(
                    run, Verdict.NO_BASELINE, rules, "A merged run is not judged, and is never a baseline.");
        }
        List<SeriesRun> repeats = Stream.concat(
                        series.repeats(run, MOST_REPEATS).stream(), Stream.of(SeriesRun.of(run)))
                .distinct()
                .toList();
        Baseline baseline = Baseline.of(run, repeats, settings.mainBranch(), rules.historyRuns(), series);
        if (baseline.runs().isEmpty()) {
            return Check.without(
                    run,
                    Verdict.NO_BASELINE,
                    rules,
                    "No earlier run on " + settings.mainBranch() + " is like this one: "
                            + run.measure().describe()
                            + ", with the workload " + Words.quoted(run.labels().workload()) + " and the environment "
                            + Words.quoted(run.labels().environment())
                            + ", sent " + (run.labels().work() == null ? "without" : "with")
                            + " the parameter work. The first such run there becomes the baseline.");
        }
        return judge(run, repeats, baseline, settings);
    }

    private Check judge(Run run, List<SeriesRun> repeats, Baseline baseline, ProjectSettings settings) {
        RegressionRules rules = settings.regression();
        Evidence evidence =
                new Evidence(run.measure().effectiveAccuracy(), baseline.runs().size());
        for (int i = baseline.runs().size() - 1; i >= 0; i--) {
            SeriesRun earlier = baseline.runs().get(i);
            evidence.addBaseline(earlier.exposure(run.measure()), weightsOf(earlier));
        }
        repeats.forEach(repeat -> evidence.addHead(repeat.exposure(run.measure()), weightsOf(repeat)));
        Run base = runs.get(baseline.runs().get(0).id());
        Judgement judgement = Judgement.of(
                evidence, rules, side(base), side(run), run.labels().work() != null);

        List<Finding> inherited = inherited(baseline, evidence);
        List<Finding> findings = Stream.of(
                        judgement.regressions().stream()
                                .map(change -> Finding.of(change, Finding.State.OPEN, run, base.id()))
                                .filter(finding ->
                                        evidence.accuracy() == Accuracy.EXACT || !foundBefore(finding, inherited)),
                        judgement.advisories().stream()
                                .filter(rules::fails)
                                .map(advisory -> Finding.of(advisory, run, base.id())),
                        inherited.stream())
                .flatMap(Function.identity())
                .toList();
        List<String> notes = new ArrayList<>(judgement.notes());
        if (!baseline.byAncestry()) {
            notes.add(
                    0,
                    (run.labels().ancestors().isEmpty()
                                    ? "The upload names no ancestors"
                                    : "None of this commit's ancestors has a run")
                            + ", so the baseline is the newest runs on " + settings.mainBranch()
                            + " that were uploaded before it, and a change made there may show here.");
        }
        if (!judgement.regressions().isEmpty()
                && run.parts().size() > base.parts().size()) {
            notes.add("This run is the sum of " + run.parts().size() + " files, and the baseline's newest of "
                    + base.parts().size() + ". Check that none is left over from an earlier build.");
        }
        return new Check(
                run.id(),
                Verdict.PASS,
                Ids.now(),
                repeats.stream().map(SeriesRun::id).toList(),
                baseline.ids(),
                rules,
                findings,
                List.of(),
                judgement.improvements().stream()
                        .map(change -> Finding.of(change, null, run, base.id()))
                        .toList(),
                judgement.advisories(),
                notes,
                judgement.smallestVisible(),
                judgement.conclusive());
    }

    /** The baseline's findings that have not been mended: the head is still nearer their after than their before. */
    private List<Finding> inherited(Baseline baseline, Evidence evidence) {
        Map<String, Finding> standing = new LinkedHashMap<>();
        checks.find(baseline.runs().get(0).id()).stream()
                .flatMap(Check::all)
                .filter(finding -> finding.kind() != Finding.Kind.ADVISORY)
                .forEach(finding -> {
                    double now = finding.kind() == Finding.Kind.TOTAL
                            ? evidence.head().totalPerWork()
                            : evidence.after(finding.match());
                    if (finding.state() != Finding.State.ACCEPTED && now >= (finding.before() + finding.after()) / 2) {
                        standing.putIfAbsent(
                                finding.origin() + "\n" + finding.match(), finding.in(Finding.State.INHERITED, null));
                    }
                });
        return List.copyOf(standing.values());
    }

    /** A sampled step can be too small for the level to follow at once, and would be found again by the next commit. */
    private static boolean foundBefore(Finding finding, List<Finding> inherited) {
        return inherited.stream()
                .anyMatch(
                        old -> old.match().equals(finding.match()) && finding.after() <= old.after() + finding.least());
    }

    private Weights weightsOf(SeriesRun run) {
        return weights.of(run.id())
                .orElseThrow(() -> Problem.unavailable("A run of the baseline was deleted during the check."));
    }

    private Comparison.Side side(Run run) {
        return views.of(run).side(requireNonNullElse(run.labels().work(), 1.0));
    }
}
