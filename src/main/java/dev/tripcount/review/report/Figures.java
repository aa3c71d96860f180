package dev.tripcount.review.report;

import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.text.Words;
import dev.tripcount.review.Finding;
import dev.tripcount.review.commit.MergedFinding;
import dev.tripcount.review.commit.Outcome;
import dev.tripcount.review.commit.SeriesCheck;
import dev.tripcount.rule.Quantity;
import dev.tripcount.rule.Total;
import dev.tripcount.web.Show;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;

/**
 * A table of what something cost before and after, as pages and reports show it.
 *
 * @param columns the first names the rows; the rest are numbers
 */
public record Figures(List<String> columns, List<Row> rows) {
    private static final int MOST_CALLEES = 5;

    public record Row(String name, List<String> cells) {}

    /** One row for each check that compared something. */
    static Figures ofWholes(Outcome outcome) {
        return new Figures(
                List.of("The whole", "Before", "After", "Change"),
                outcome.rows().stream()
                        .sorted(SeriesCheck.MOST_TELLING)
                        .flatMap(row -> whole(outcome.titleOf(row.series()), row))
                        .toList());
    }

    private static Stream<Row> whole(String title, SeriesCheck row) {
        Total total = row.check().total();
        Measure measure = row.run().measure();
        return Stream.ofNullable(isWithoutDatabase(row) ? null : total)
                .map(it -> new Row(
                        title,
                        List.of(
                                Show.exact(it.before(), measure.unitInWords()),
                                Show.exact(it.after(), measure.unitInWords()),
                                change(it, measure))));
    }

    /** The agent counts statements in a project that has no database, too. */
    static boolean isWithoutDatabase(SeriesCheck row) {
        Total total = row.check().total();
        return Quantity.of(row.run().measure()) == Quantity.STATEMENTS
                && row.run().totalWeight() == 0
                && (total == null || total.before() == 0);
    }

    /** For samples, what the shares say of the whole. The two measured totals include the machine's speed. */
    public static String change(Total total, Measure measure) {
        Double change = total.change();
        if (change == null) {
            return total.after() == 0 ? "none" : "from 0";
        }
        if (measure.effectiveAccuracy() == Accuracy.EXACT) {
            return change == 0 ? "none" : Words.signedPercent(change);
        }
        return change == 0 ? "none beyond noise" : "about " + Words.signedPercent(change);
    }

    /** The tests that changed most, in the first check that has any, and a failing one if there is one. */
    static Figures ofTests(List<SeriesCheck> checks) {
        return checks.stream()
                .filter(row -> !row.changedTests().isEmpty())
                .min(SeriesCheck.MOST_TELLING)
                .map(row -> {
                    String unit = row.run().measure().unitInWords();
                    return new Figures(
                            List.of("Test, in " + unit, "Before", "After", "Change"),
                            row.changedTests().stream()
                                    .map(test -> new Row(
                                            test.title(),
                                            List.of(
                                                    Show.cost(test.before(), unit),
                                                    Show.cost(test.after(), unit),
                                                    change(test.before(), test.after()))))
                                    .toList());
                })
                .orElse(new Figures(List.of(), List.of()));
    }

    /** A finding's function, and the callees that rose most under it. */
    public static Figures of(MergedFinding merged) {
        MergedFinding.Sighting seen = merged.worst();
        Finding top = seen.finding();
        String heading = !seen.estimated()
                ? "Own " + Show.quantity(seen.measure().unitInWords())
                : "Estimated share of the run" + (top.inclusive() ? ", with callees" : "");
        return new Figures(
                List.of(
                        heading
                                + (top.tests() == null
                                        ? ""
                                        : ", in " + Words.count(top.tests().size(), "test")),
                        "Before",
                        "After",
                        "Change"),
                Stream.concat(Stream.of(top), top.callees().stream().limit(MOST_CALLEES))
                        .filter(it -> it.kind() != Finding.Kind.ADVISORY)
                        .map(it -> row(it, seen))
                        .toList());
    }

    /** One row for each function that rose or fell. */
    static Figures ofEach(List<MergedFinding> all) {
        boolean inProduction =
                all.stream().anyMatch(merged -> merged.worst().finding().productionShare() != null);
        return new Figures(
                Stream.of("Function", "Before", "After", "Change", "Of the whole", "Of production's CPU")
                        .limit(inProduction ? 6 : 5)
                        .toList(),
                all.stream()
                        .map(MergedFinding::worst)
                        .map(seen -> new Row(
                                seen.finding().title(),
                                Stream.concat(
                                                row(seen.finding(), seen).cells().stream(),
                                                Stream.of(
                                                                (seen.estimated() ? "about " : "")
                                                                        + Words.signedPercent(seen.finding()
                                                                                .share()),
                                                                Show.percent(seen.finding()
                                                                        .productionShare()))
                                                        .limit(inProduction ? 2 : 1))
                                        .toList()))
                        .toList());
    }

    private static Row row(Finding finding, MergedFinding.Sighting seen) {
        boolean shares = seen.estimated() && finding.kind() == Finding.Kind.FUNCTION;
        DoubleFunction<String> shown = value ->
                shares ? Words.percent(value) : Show.cost(value, seen.measure().unitInWords());
        // A share says little of a function that is most of the run, so its change is that of its estimated cost.
        double after =
                shares && finding.effect() != null ? Math.max(0, finding.before() + finding.share()) : finding.after();
        return new Row(
                finding.function() == null ? "Total" : finding.title(),
                List.of(
                        shown.apply(finding.before()),
                        shown.apply(finding.after()),
                        (seen.estimated() ? "cost " : "") + change(finding.before(), after)));
    }

    private static String change(double before, double after) {
        if (before == after) {
            return "none";
        }
        return before == 0 ? "new" : Words.signedPercent(after / before - 1);
    }

    /** For a report without tables. */
    Stream<String> lines() {
        return rows.stream()
                .map(row -> row.name() + ": " + row.cells().get(0) + " → "
                        + row.cells().get(1) + ", " + row.cells().get(2));
    }
}
