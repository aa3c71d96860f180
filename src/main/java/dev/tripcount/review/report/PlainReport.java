package dev.tripcount.review.report;

import dev.tripcount.profile.text.Words;
import dev.tripcount.review.Finding;
import dev.tripcount.review.cause.Cause;
import dev.tripcount.review.cause.Causes;
import dev.tripcount.review.cause.Excerpt;
import dev.tripcount.review.commit.MergedFinding;
import dev.tripcount.review.commit.Outcome;
import dev.tripcount.rule.Verdict;
import dev.tripcount.web.Show;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Renders an outcome as plain text, for a terminal or a model: the verdict, then each cause with its lines, then the figures. */
public final class PlainReport {

    /** Marks some text as good, bad, warn, strong or quiet. */
    public interface Style {
        Style NONE = (tone, text) -> text;

        String of(String tone, String text);
    }

    private static final int MOST_FINDINGS = 5;
    private static final int MOST_ROWS = 5;
    private static final int MOST_LINES = 14;
    private static final int LONGEST_SENTENCE = 500;
    private static final int LONGEST_LINE = 120;

    private final StringBuilder out = new StringBuilder();
    private final Style style;
    private final boolean withSource;

    private PlainReport(Style style, boolean withSource) {
        this.style = style;
        this.withSource = withSource;
    }

    /** @param withSource whether the reader may see source text */
    public static String of(
            Verdict verdict, String headline, Outcome outcome, Causes causes, Style style, boolean withSource) {
        PlainReport report = new PlainReport(style, withSource);
        report.out
                .append(style.of(verdict.tone(), "Tripcount: " + Show.word(verdict) + "."))
                .append(' ');
        report.line("", "strong", headline + ".");
        if (!outcome.inProduction().isEmpty()) {
            report.line("", "", outcome.inProduction());
        }
        outcome.findings().stream()
                .limit(MOST_FINDINGS)
                .forEach(merged ->
                        report.finding(merged, causes.of(merged.worst().finding())));
        if (outcome.findings().size() > MOST_FINDINGS) {
            report.line(
                    "\n",
                    "quiet",
                    "And " + Words.count(outcome.findings().size() - (long) MOST_FINDINGS, "more finding") + ".");
        }
        report.list("The whole", Figures.ofWholes(outcome).lines());
        report.list(
                "The tests that changed most", Figures.ofTests(outcome.rows()).lines());
        report.list(
                "Rises that fail nothing",
                outcome.rises().stream().map(merged -> merged.worst().finding().message()));
        report.list(
                "Improvements",
                outcome.improvements().stream()
                        .map(merged -> merged.worst().finding().message()));
        report.list(
                "Notes",
                outcome.rows().stream()
                        .flatMap(row -> row.check().notes().stream())
                        .distinct());
        return report.out.toString();
    }

    private void finding(MergedFinding merged, Cause cause) {
        Finding finding = merged.worst().finding();
        line(
                "\n",
                merged.open() ? "bad" : "strong",
                (merged.open() ? "" : "(" + Words.id(Objects.requireNonNull(finding.state())) + ") ")
                        + finding.message());
        if (finding.productionShare() != null) {
            line("  ", "", "It is " + finding.inProductionInWords() + ".");
        }
        if (!cause.advice().isEmpty()) {
            line("  ", "strong", cause.advice());
        }
        cause.excerpts().stream().limit(withSource ? 1 : 0).forEach(excerpt -> excerpt(excerpt, cause));
        finding.explanations().stream().limit(MOST_ROWS).forEach(reason -> line("  ", "", reason.message()));
    }

    private void excerpt(Excerpt excerpt, Cause cause) {
        List<Excerpt.Row> rows =
                excerpt.rows().stream().filter(row -> row.text() != null).toList();
        int first = cause.first() == null ? 0 : cause.first().line();
        int middle = IntStream.range(0, rows.size())
                .filter(i -> rows.get(i).line() == first)
                .findFirst()
                .orElse(0);
        if (!rows.isEmpty()) {
            line("", "quiet", "%14s %14s %6s".formatted("before", "after", "line"));
        }
        rows.stream()
                .skip(Math.max(0, middle - MOST_LINES / 2))
                .limit(MOST_LINES)
                .forEach(row -> line(
                        "",
                        row.heat() > 2 ? "bad" : row.kind() == Excerpt.Kind.SAME ? "quiet" : "",
                        "%14s %14s %6s %s %s"
                                .formatted(
                                        cause.amount(row.before()),
                                        cause.amount(row.after()),
                                        row.line() == 0 ? "" : row.line(),
                                        row.kind() == Excerpt.Kind.ADDED
                                                ? "+"
                                                : row.kind() == Excerpt.Kind.REMOVED ? "-" : " ",
                                        Words.shortened(
                                                String.valueOf(row.text()).replace("\t", "    "), LONGEST_LINE))));
    }

    private void list(String title, Stream<String> all) {
        List<String> items = all.toList();
        if (!items.isEmpty()) {
            line("\n", "strong", title);
            items.stream().limit(MOST_ROWS).forEach(item -> line("  ", "", item));
        }
        if (items.size() > MOST_ROWS) {
            line("  ", "quiet", "And others.");
        }
    }

    private void line(String before, String tone, String text) {
        out.append(before)
                .append(style.of(
                        tone,
                        Words.oneLine(Words.shortened(text, LONGEST_SENTENCE)).stripTrailing()))
                .append('\n');
    }
}
