package dev.tripcount.review.measurement;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.diff.Comparison;
import dev.tripcount.diff.regression.DetectedChanges;
import dev.tripcount.diff.regression.RegressionRules;
import dev.tripcount.diff.source.Edits;
import dev.tripcount.review.Finding;
import dev.tripcount.review.baseline.Baseline;
import dev.tripcount.run.Run;
import dev.tripcount.run.metric.RunMetrics;
import dev.tripcount.run.query.RunViews;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Service;

/** Adds per-test results to a check: which tests show a finding, and findings that only light tests show. */
@Service
class TestFindings {
    /** A smaller rise in a single test may be a cache, which is filled by whichever test runs first. */
    private static final double LEAST_IN_ONE_TEST = 100_000;

    private final RunViews views;
    private final RunMetrics metrics;
    private final EvidenceLoader loader;

    TestFindings(RunViews views, RunMetrics metrics, EvidenceLoader loader) {
        this.views = views;
        this.metrics = metrics;
        this.loader = loader;
    }

    record Judged(List<Finding> rises, List<Finding> falls) {}

    /**
     * Checks the {@link ChangedTests} as a program of their own, for functions that the whole run's check did not
     * report.
     */
    Judged judgeChangedTests(
            ComparedRuns all,
            Run base,
            Run head,
            List<String> repeats,
            Baseline baseline,
            RegressionRules rules,
            DetectedChanges whole) {
        List<String> changed = loader.changedTests(all, baseline.ids());
        if (changed.isEmpty()) {
            return new Judged(List.of(), List.of());
        }
        ComparedRuns some = ComparedRuns.of(base, head, changed, views, metrics);
        Comparison.Side after = side(some.head());
        DetectedChanges detected = DetectedChanges.of(
                loader.load(some, repeats, baseline.ids()),
                rules,
                side(some.base()).inKeysOf(after),
                after,
                new DetectedChanges.Circumstances(head.labels().work() != null, false, Edits.UNKNOWN));
        Set<String> named = Stream.concat(whole.regressions().stream(), whole.improvements().stream())
                .flatMap(top -> Stream.concat(Stream.of(top), top.callees().stream()))
                .map(change -> change.shift().key())
                .collect(Collectors.toSet());
        Function<List<DetectedChanges.Change>, List<Finding>> findings = changes -> changes.stream()
                .filter(change -> change.function() != null
                        && !named.contains(change.shift().key())
                        && Math.abs(change.shift().change()) >= ChangedTests.LEAST_AMOUNT / 2.0 / after.work())
                .map(change -> Finding.of(change, Finding.Source.of(head, base)).inTests(changed))
                .toList();
        TestEvidence before = loader.tests(some, some.wholeBase());
        TestEvidence now = loader.tests(some, some.wholeHead());
        return new Judged(
                withTests(
                                findings.apply(detected.regressions()).stream()
                                        .filter(rise ->
                                                now.showing(rise, before).size() > 1
                                                        || (rise.after() - rise.before()) * after.work()
                                                                >= LEAST_IN_ONE_TEST)
                                        .toList(),
                                some)
                        .toList(),
                findings.apply(detected.improvements()));
    }

    Stream<Finding> withTests(List<Finding> findings, ComparedRuns compared) {
        if (findings.isEmpty() || compared.tests().baseNames().isEmpty()) {
            return findings.stream();
        }
        TestEvidence before = loader.tests(compared, compared.wholeBase());
        TestEvidence after = loader.tests(compared, compared.wholeHead());
        return findings.stream()
                .map(finding -> after.explain(
                                finding, before, compared.head().measure().weightUnit())
                        .map(finding::withReason)
                        .orElse(finding));
    }

    private Comparison.Side side(Run run) {
        return views.of(run).side(requireNonNullElse(run.labels().work(), 1.0));
    }
}
