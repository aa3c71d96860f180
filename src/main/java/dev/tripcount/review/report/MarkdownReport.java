package dev.tripcount.review.report;

import static dev.tripcount.review.report.Markdown.MOST_FINDINGS;
import static dev.tripcount.review.report.Markdown.MOST_OTHERS;
import static dev.tripcount.review.report.Markdown.text;

import dev.tripcount.review.Check;
import dev.tripcount.review.Verdict;
import dev.tripcount.review.cause.Causes;
import dev.tripcount.review.commit.CommitVerdict;
import dev.tripcount.review.commit.MergedFinding;
import dev.tripcount.review.commit.Series;
import dev.tripcount.run.Labels;
import dev.tripcount.run.Run;
import dev.tripcount.web.Show;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Renders a check or a commit's verdict as a pull request comment: just one line if there is nothing to report. */
public final class MarkdownReport {
    /** How every report begins. */
    public static final String OPENING = "**Tripcount";

    private static final int MOST_WORKLOADS = 50;

    private MarkdownReport() {}

    static String of(Run run, Check check, CheckLinks links) {
        String workload = run.labels().workload().equals(Labels.DEFAULT)
                ? ""
                : " (" + text(run.labels().workload()) + ")";
        boolean clean = check.verdict() == Verdict.PASS
                && Stream.of(check.findings(), check.muted(), check.improvements(), check.advisories())
                        .allMatch(List::isEmpty);
        // The marker is the same for every run of a series, so that a job can find its own comment and update it.
        Markdown report =
                new Markdown(OPENING + workload + ": " + Show.word(check.verdict()) + ".** " + check.headline()
                        + "." + (clean ? inline(check.notes()) : "") + " [Details](" + links.check(run.id())
                        + ") <!-- tripcount:" + run.series() + " -->");
        if (!clean) {
            report.list("Findings", check.findings(), MOST_FINDINGS, finding -> Markdown.finding(finding, "", links));
            report.list("Muted", check.muted(), MOST_OTHERS, finding -> text(finding.message()));
            // Skip advisories that already appear as a finding's explanation.
            List<String> advisories = check.advisories().stream()
                    .map(advisory -> text(advisory.message()))
                    .filter(line -> !report.contains(line))
                    .toList();
            report.list("Advisories", advisories, MOST_OTHERS, line -> line);
            report.list("Improvements", check.improvements(), MOST_OTHERS, finding -> text(finding.message()));
            report.list("Notes", check.notes(), MOST_FINDINGS, Markdown::text);
        }
        return report.toString();
    }

    public static String of(CommitVerdict commit, String baseUrl, Causes causes) {
        CheckLinks links = new CheckLinks(baseUrl, causes);
        Markdown report = new Markdown(OPENING + ": " + Show.word(commit.verdict()) + ".** "
                + text(commit.headline() + ".") + " [Details for "
                + text(commit.contents().title()) + "](" + links.commit(commit.contents()) + ")");
        boolean several = commit.rows().size() > 1;
        report.list(
                "Findings",
                commit.findings(),
                MOST_FINDINGS,
                mergedFinding ->
                        Markdown.finding(mergedFinding.worst().finding(), several ? where(mergedFinding) : "", links));
        report.list(
                "Improvements",
                commit.improvements(),
                MOST_OTHERS,
                mergedFinding ->
                        text(mergedFinding.worst().finding().message()) + (several ? where(mergedFinding) : ""));
        if (several && (!commit.findings().isEmpty() || commit.verdict() == Verdict.INCONCLUSIVE)) {
            report.table(
                    List.of("Workload", "Verdict", "Check"),
                    commit.rows(),
                    MOST_WORKLOADS,
                    row -> Stream.of(
                            text(row.series().title()),
                            Show.word(row.check().verdict()),
                            "[" + row.check().headline() + "]("
                                    + links.check(row.run().id()) + ")"));
        }
        return report.toString();
    }

    private static String where(MergedFinding mergedFinding) {
        List<Series> all = mergedFinding.series();
        return " "
                + text("In " + Series.names(all.subList(0, 1))
                        + (all.size() > 1 ? "; also in " + Series.names(all.subList(1, all.size())) : "") + ".");
    }

    private static String inline(List<String> notes) {
        return notes.stream().limit(MOST_FINDINGS).map(note -> " " + text(note)).collect(Collectors.joining());
    }
}
