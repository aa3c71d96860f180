package dev.tripcount.review.report;

import dev.tripcount.review.Acceptance;
import dev.tripcount.review.Finding;
import dev.tripcount.review.cause.Cause;
import dev.tripcount.review.cause.Causes;
import dev.tripcount.review.commit.MergedFinding;
import dev.tripcount.review.commit.Outcome;
import dev.tripcount.review.signoff.Acceptances;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An outcome as the pages of a check and of a commit show it.
 *
 * @param present the runs that its findings name, and that still exist: a check outlives them
 * @param acceptances those that cover its findings, by id
 */
public record OutcomeView(
        Outcome outcome,
        ChangeChart chart,
        List<Shown> findings,
        Figures rises,
        Map<String, Run> present,
        Map<String, Acceptance.Json> acceptances) {

    public record Shown(MergedFinding merged, Cause cause, Figures figures, CeilingField ceiling) {}

    static OutcomeView of(String project, Outcome outcome, Causes causes, Runs runs, Acceptances acceptances) {
        List<Shown> findings = outcome.findings().stream()
                .limit(Causes.MOST_FINDINGS)
                .map(merged -> {
                    Finding finding = merged.worst().finding();
                    return new Shown(
                            merged,
                            causes.of(finding),
                            Figures.of(merged),
                            CeilingField.of(merged.worst().measure(), finding.function() != null, finding.after()));
                })
                .toList();
        List<String> named = findings.stream()
                .map(shown -> shown.merged().worst().finding())
                .flatMap(it -> Stream.of(it.firstRun(), it.baseRun(), it.driftRun()))
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        return new OutcomeView(
                outcome,
                ChangeChart.of(outcome),
                findings,
                Figures.ofEach(outcome.rises()),
                runs.findAll(named).stream().collect(Collectors.toMap(Run::id, run -> run)),
                acceptances.covering(
                        project,
                        findings.stream()
                                .flatMap(shown -> shown.merged().sightings().stream())
                                .map(MergedFinding.Sighting::finding)));
    }

    public boolean hasLines() {
        return findings.stream().anyMatch(it -> it.cause().first() != null);
    }
}
