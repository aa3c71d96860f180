package dev.tripcount.review.measurement;

import dev.tripcount.diff.CommonTests;
import dev.tripcount.diff.Comparison;
import dev.tripcount.profile.Profile;
import dev.tripcount.review.Check;
import dev.tripcount.review.Finding;
import dev.tripcount.rule.Evidence;
import dev.tripcount.rule.Judgement;
import dev.tripcount.rule.RegressionRules;
import dev.tripcount.rule.Rule;
import dev.tripcount.rule.TestEvidence;
import dev.tripcount.rule.Verdict;
import dev.tripcount.run.Run;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Checks one run against one other, with no history, no sign-offs and the default settings. */
public final class PairCheck {
    private PairCheck() {}

    /** @param notes what else its reader should know */
    public static Check of(Run base, Run head, RunContents contents, List<String> notes) {
        CheckedProfiles full = new CheckedProfiles(contents, base, head, List.of());
        Comparison both = full.newest();
        Profile before = contents.view(base).profile();
        Profile after = contents.view(head).profile();
        CommonTests common = EvidenceLoader.commonTests(before, after);
        TestEvidence tests = common == null ? null : new TestEvidence(both.head(), common, 1);
        Evidence evidence = tests == null ? new Evidence(head.measure(), 1) : tests.sum();
        if (tests == null) {
            evidence.addBaseline(
                    base.inHistory().runTotals(head.measure()), both.base().weights());
            evidence.addHead(
                    head.inHistory().runTotals(head.measure()), both.head().weights());
        } else {
            tests.addBaseline(before, 1);
            tests.addHead(after, 1);
        }
        Judgement judgement = Rule.judge(evidence, tests, full, RegressionRules.DEFAULTS, false);
        Finding.Source source = Finding.Source.of(head, base);
        Judged judged = new Judged(judgement, RegressionRules.DEFAULTS, source, change -> source);
        MeasurementDetails details = judged.details(
                List.of(head.id()),
                List.of(base.id()),
                Stream.concat(judgement.notes().stream(), notes.stream()).toList());
        List<Finding> findings = judged.findings().stream()
                .map(finding -> finding.in(Finding.State.OPEN, null))
                .toList();
        Verdict verdict = findings.isEmpty() ? judged.outcome() : Verdict.REGRESSED;
        return details.check(
                head.id(), verdict, findings, List.of(), List.of(), judgement.conclusive(), UnaryOperator.identity());
    }
}
