package dev.tripcount.review.report;

import dev.tripcount.review.cause.Cause;
import dev.tripcount.review.cause.Causes;
import dev.tripcount.review.commit.MergedFinding;
import dev.tripcount.review.commit.Outcome;
import dev.tripcount.review.commit.SeriesCheck;
import dev.tripcount.rule.Total;
import java.util.List;

/** An outcome as the pages of a check and of a commit show it. */
public record OutcomeView(Outcome outcome, List<Shown> findings, Figures wholes, Figures tests, Figures rises) {
    public record Shown(MergedFinding merged, Cause cause, Figures figures) {}

    static OutcomeView of(Outcome outcome, Causes causes) {
        return new OutcomeView(
                outcome,
                outcome.findings().stream()
                        .limit(Causes.MOST_FINDINGS)
                        .map(merged ->
                                new Shown(merged, causes.of(merged.worst().finding()), Figures.of(merged)))
                        .toList(),
                Figures.ofWholes(outcome),
                Figures.ofTests(outcome.rows()),
                Figures.ofEach(outcome.rises()));
    }

    /** Empty for a check that compared nothing. */
    public String change(SeriesCheck row) {
        Total total = row.check().total();
        return total == null ? "" : Figures.change(total, row.run().measure());
    }

    public boolean hasLines() {
        return findings.stream().anyMatch(it -> it.cause().first() != null);
    }
}
