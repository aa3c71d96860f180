package dev.tripcount.review.report;

import static dev.tripcount.review.report.Markdown.MOST_FINDINGS;
import static dev.tripcount.review.report.Markdown.MOST_OTHERS;
import static dev.tripcount.review.report.Markdown.text;
import static java.util.Objects.requireNonNullElse;

import dev.tripcount.commit.Series;
import dev.tripcount.profile.text.Words;
import dev.tripcount.review.Check;
import dev.tripcount.review.cause.Causes;
import dev.tripcount.review.commit.CommitVerdict;
import dev.tripcount.review.commit.MergedFinding;
import dev.tripcount.review.commit.Outcome;
import dev.tripcount.rule.Verdict;
import dev.tripcount.run.Labels;
import dev.tripcount.run.Run;
import dev.tripcount.web.Show;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Renders a check or a commit's verdict as a pull request comment: what changed for the whole, then each cause and its
 * line, then the figures. It is just one line if there is nothing to report.
 */
public final class MarkdownReport {
    /** How every report begins. */
    public static final String OPENING = "**Tripcount";

    private static final int MOST_ROWS = 50;

    private MarkdownReport() {}

    static String of(Run run, Check check, Outcome outcome, CheckLinks links) {
        String workload = run.labels().workload().equals(Labels.DEFAULT)
                ? ""
                : " (" + text(run.labels().workload()) + ")";
        boolean clean = check.verdict() == Verdict.PASS
                && !hasChanges(outcome)
                && check.advisories().isEmpty();
        // The marker is the same for every run of a series, so that a job can find its own comment and update it.
        Markdown report = new Markdown(OPENING + workload + ": " + Show.word(check.verdict()) + ".** "
                + text(outcome.headline(check) + ".") + (clean ? inline(check.notes()) : "") + " [Details]("
                + links.check(run.id()) + ") <!-- tripcount:" + run.series() + " -->");
        if (!clean) {
            addChanges(report, outcome, links);
            // Skip advisories that already appear as a finding's explanation.
            List<String> advisories = check.advisories().stream()
                    .map(advisory -> text(advisory.message()))
                    .filter(line -> !report.contains(line))
                    .toList();
            report.list("Advisories", advisories, MOST_OTHERS, line -> line);
            report.list("Notes", check.notes(), MOST_FINDINGS, Markdown::text);
        }
        return report.toString();
    }

    public static String of(CommitVerdict commit, String baseUrl, Causes causes) {
        CheckLinks links = new CheckLinks(baseUrl, causes);
        Markdown report = new Markdown(OPENING + ": " + Show.word(commit.verdict()) + ".** "
                + text(commit.headline() + ".") + " [Details for "
                + text(commit.contents().title()) + "]("
                + links.commit(commit.contents()) + ")");
        addChanges(report, commit.outcome(), links);
        // The metrics of one upload mostly have the same doubts.
        Set<List<String>> said = new HashSet<>();
        report.list(
                "Inconclusive",
                commit.rows().stream()
                        .filter(row -> row.check().verdict() == Verdict.INCONCLUSIVE
                                && said.add(row.check().notes()))
                        .toList(),
                MOST_OTHERS,
                row -> "[" + text(commit.outcome().titleOf(row.series())) + "]("
                        + links.check(row.run().id()) + "):"
                        + inline(row.check().notes()));
        return report.toString();
    }

    public static String withoutVerdict(String why) {
        return new Markdown(OPENING + ": " + Show.word(Verdict.PENDING) + ".** " + text(why + ".")).toString();
    }

    private static boolean hasChanges(Outcome outcome) {
        return Stream.of(outcome.findings(), outcome.rises(), outcome.muted(), outcome.improvements())
                        .anyMatch(it -> !it.isEmpty())
                || outcome.rows().stream()
                        .map(row -> row.check().total())
                        .anyMatch(total -> total != null && requireNonNullElse(total.heavierTests(), 0) > 0);
    }

    private static void addChanges(Markdown report, Outcome outcome, CheckLinks links) {
        if (!hasChanges(outcome)) {
            return;
        }
        if (!outcome.inProduction().isEmpty()) {
            report.paragraph(outcome.inProduction());
        }
        Function<MergedFinding, String> where = merged -> outcome.rows().size() > 1 ? where(merged, outcome) : "";
        Function<MergedFinding, String> plain =
                merged -> Markdown.message(merged.worst().finding()) + where.apply(merged);
        report.list(
                "Findings",
                outcome.findings(),
                MOST_FINDINGS,
                merged -> Markdown.finding(merged, where.apply(merged), links));
        report.list("Muted", outcome.muted(), MOST_OTHERS, plain);
        report.list("Improvements", outcome.improvements(), MOST_OTHERS, plain);
        report.table(Figures.ofWholes(outcome), MOST_ROWS);
        Figures tests = Figures.ofTests(outcome.rows());
        if (!tests.rows().isEmpty()) {
            report.folded("The tests that changed most", () -> report.table(tests, MOST_ROWS));
        }
        if (!outcome.rises().isEmpty()) {
            report.folded(
                    Words.count(outcome.rises().size(), "rise that fails nothing", "rises that fail nothing"),
                    () -> report.table(Figures.ofEach(outcome.rises()), MOST_FINDINGS));
        }
    }

    private static String where(MergedFinding mergedFinding, Outcome outcome) {
        List<Series> all = mergedFinding.series();
        return " "
                + text("In " + Series.names(all.subList(0, 1), outcome::titleOf)
                        + (all.size() > 1
                                ? "; also in " + Series.names(all.subList(1, all.size()), outcome::titleOf)
                                : "")
                        + ".");
    }

    private static String inline(List<String> notes) {
        return notes.stream().limit(MOST_FINDINGS).map(note -> " " + text(note)).collect(Collectors.joining());
    }
}
