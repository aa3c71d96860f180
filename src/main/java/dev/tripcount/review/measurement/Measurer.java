package dev.tripcount.review.measurement;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.diff.Comparison;
import dev.tripcount.diff.regression.CostChange;
import dev.tripcount.diff.regression.DetectedChanges;
import dev.tripcount.diff.regression.Evidence;
import dev.tripcount.diff.regression.RegressionRules;
import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.text.Words;
import dev.tripcount.review.Finding;
import dev.tripcount.review.Verdict;
import dev.tripcount.review.baseline.Baseline;
import dev.tripcount.review.baseline.Commit;
import dev.tripcount.review.baseline.SeriesRun;
import dev.tripcount.review.baseline.Upload;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.run.metric.RunMetrics;
import dev.tripcount.run.query.RunViews;
import dev.tripcount.run.source.RunSources;
import dev.tripcount.storage.Ids;
import dev.tripcount.web.Problem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.stereotype.Service;

/** Compares a commit's repeats with their baseline to produce a measurement. Stores nothing. */
@Service
class Measurer {
    private static final int MOST_REPEATS = 50;
    /** One line added to a JavaScript bundle moves thousands of anonymous functions, few of which can be a finding. */
    private static final int MOST_RENAMES = 200;

    private final Runs runs;
    private final RunViews views;
    private final RunMetrics metrics;
    private final RunSources sources;
    private final TestFindings tests;
    private final EvidenceLoader loader;

    Measurer(
            Runs runs,
            RunViews views,
            RunMetrics metrics,
            RunSources sources,
            TestFindings tests,
            EvidenceLoader loader) {
        this.tests = tests;
        this.metrics = metrics;
        this.sources = sources;
        this.runs = runs;
        this.views = views;
        this.loader = loader;
    }

    DetailedMeasurement measure(Commit commit, Baseline baseline, String mainBranch, RegressionRules rules) {
        List<String> repeats = commit.runs().stream()
                .sorted(Comparator.comparing(Upload::createdAt).reversed())
                .limit(MOST_REPEATS)
                .map(Upload::run)
                .toList();
        // One repeat supplies names, call edges and sites. The choice must not depend on the order of uploads.
        Run head = present(commit.runs().stream()
                .map(Upload::run)
                .filter(repeats::contains)
                .findFirst()
                .flatMap(runs::find));
        if (baseline.runs().isEmpty()) {
            return new DetailedMeasurement(
                    new Measurement(
                            commit.id(),
                            null,
                            commit.onMain(),
                            commit.committedAt(),
                            Verdict.NO_BASELINE,
                            false,
                            Changes.NONE),
                    MeasurementDetails.without(Ids.now(), repeats, rules, noBaseline(head, mainBranch)));
        }
        Run base = present(runs.find(baseline.runs().get(0).run()));
        return views.withRoomFor(base, head, () -> compare(commit, baseline, base, head, repeats, mainBranch, rules));
    }

    private DetailedMeasurement compare(
            Commit commit,
            Baseline baseline,
            Run base,
            Run head,
            List<String> repeats,
            String mainBranch,
            RegressionRules rules) {
        ComparedRuns compared = ComparedRuns.of(base, head, null, views, metrics);
        Evidence evidence = loader.load(compared, repeats, baseline.ids());
        Comparison.Side after = side(compared.head());
        Comparison.Side before = side(compared.base()).inKeysOf(after);
        DetectedChanges detected = DetectedChanges.of(
                evidence,
                rules,
                before,
                after,
                new DetectedChanges.Circumstances(
                        head.labels().work() != null, commit.onMain(), sources.edits(base, head)));
        Finding.Source source = Finding.Source.of(head, base);
        TestFindings.Judged inTests = tests.judgeChangedTests(compared, base, head, repeats, baseline, rules, detected);
        List<Finding> rises = Stream.of(
                        tests.withTests(
                                detected.regressions().stream()
                                        .map(change -> Finding.of(change, source))
                                        .toList(),
                                compared),
                        inTests.rises().stream(),
                        detected.drifts().stream().map(drift -> drift(drift, head, baseline)),
                        detected.advisories().stream()
                                .filter(rules::fails)
                                .map(advisory -> Finding.of(advisory, source)))
                .flatMap(Function.identity())
                .toList();
        List<Finding> falls = Stream.concat(
                        detected.improvements().stream().map(change -> Finding.of(change, source)),
                        inTests.falls().stream())
                .toList();
        return new DetailedMeasurement(
                new Measurement(
                        commit.id(),
                        baseline.runs().get(0).commit(),
                        commit.onMain(),
                        commit.committedAt(),
                        detected.conclusive()
                                        && (compared.tests().areAll()
                                                || !compared.tests().baseNames().isEmpty())
                                ? Verdict.PASS
                                : Verdict.INCONCLUSIVE,
                        false,
                        new Changes(
                                rises,
                                lows(Stream.concat(rises.stream(), falls.stream()), evidence, base),
                                owners(rises, head),
                                before.heaviestRenames(MOST_RENAMES),
                                estimated(head))),
                new MeasurementDetails(
                        Ids.now(),
                        repeats,
                        baseline.ids(),
                        rules,
                        falls,
                        detected.advisories().stream()
                                .filter(it -> !rules.fails(it))
                                .toList(),
                        Stream.concat(
                                        compared.tests().notes().stream(),
                                        notes(detected, baseline, base, head, mainBranch).stream())
                                .toList(),
                        detected.smallestVisible()));
    }

    /** The versions of the sources through which a commit's sites are matched. */
    List<Optional<String>> sourceVersions(Commit commit, Baseline baseline) {
        return Stream.concat(
                        commit.runs().stream().limit(1),
                        baseline.runs().stream().limit(1))
                .map(upload -> runs.find(upload.run()).flatMap(sources::version))
                .toList();
    }

    private static Finding drift(DetectedChanges.SlowRise drift, Run head, Baseline baseline) {
        int fromNewest = baseline.runs().size() - 1 - drift.began();
        Upload began = baseline.runs().get(fromNewest);
        String commit = began.commit().equals(began.run()) ? null : began.commit();
        return Finding.of(
                drift.change(),
                new Finding.Source(
                        head.id(), commit, baseline.runs().get(fromNewest + 1).run(), began.run()));
    }

    private static Map<String, Double> lows(Stream<Finding> changed, Evidence evidence, Run base) {
        Map<String, Double> lows = new TreeMap<>();
        changed.filter(finding -> finding.kind() != Finding.Kind.ADVISORY).forEach(finding -> {
            double total = SeriesRun.of(base).runTotals(base.measure()).totalPerWork();
            lows.put(CostChange.TOTAL, Math.min(total, evidence.head().totalPerWork()));
            finding.withCallees()
                    .filter(each -> each.kind() == Finding.Kind.FUNCTION)
                    .forEach(each -> lows.put(each.cost().id(), Math.min(each.after(), evidence.newest(each.cost()))));
        });
        return lows;
    }

    private Map<String, Changes.Owner> owners(List<Finding> rises, Run head) {
        Map<String, Changes.Owner> owners = new TreeMap<>();
        for (Finding rise : rises) {
            if ((rise.kind() == Finding.Kind.ADVISORY || estimated(head)) && rise.functionKey() != null) {
                FunctionCounts owner = views.of(head).counts(rise.functionKey());
                owners.put(
                        rise.functionKey(),
                        new Changes.Owner(owner.name(), views.of(head).key(owner)));
            }
        }
        return owners;
    }

    private static boolean estimated(Run run) {
        return run.measure().effectiveAccuracy() != Accuracy.EXACT;
    }

    private static List<String> notes(
            DetectedChanges detected, Baseline baseline, Run base, Run head, String mainBranch) {
        List<String> notes = new ArrayList<>();
        if (!baseline.byAncestry()) {
            notes.add((head.labels().ancestors().isEmpty()
                            ? "The upload names no ancestors"
                            : "None of this commit's ancestors has a run")
                    + ", so the baseline is the newest runs on " + mainBranch
                    + " that were committed before it, and a change made there may show here.");
        }
        notes.addAll(detected.notes());
        if (!detected.regressions().isEmpty()
                && head.parts().size() > base.parts().size()) {
            notes.add("This run is the sum of " + head.parts().size() + " files, and the baseline's newest of "
                    + base.parts().size() + ". Check that none is left over from an earlier build.");
        }
        return notes;
    }

    private static String noBaseline(Run run, String mainBranch) {
        long rate = run.measure().samplingRate();
        return "The first run of this kind on " + mainBranch + " becomes the baseline. It must have the same metric,"
                + " the format " + run.measure().format() + (rate == 1 ? "" : " at sampling rate " + rate)
                + ", the workload " + Words.quoted(run.labels().workload())
                + " and the environment " + Words.quoted(run.labels().environment())
                + ", and be sent " + (run.labels().work() == null ? "without" : "with") + " the parameter work.";
    }

    static <T> T present(Optional<T> ofRun) {
        return ofRun.orElseThrow(() -> Problem.unavailable("A run was deleted during the check."));
    }

    private Comparison.Side side(Run run) {
        return views.of(run).side(requireNonNullElse(run.labels().work(), 1.0));
    }
}
