package dev.tripcount.review.report;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tripcount.profile.text.Words;
import dev.tripcount.review.commit.Outcome;
import dev.tripcount.review.commit.SeriesCheck;
import dev.tripcount.rule.TestChange;
import dev.tripcount.rule.Total;
import dev.tripcount.rule.Verdict;
import dev.tripcount.web.Show;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What changed in each workload, and in the tests that moved most, as bars from a common middle.
 *
 * @param middle where no change lies, in percent of the width
 */
public record ChangeChart(List<Row> wholes, List<Row> tests, double middle) {

    private static final int MOST_TESTS = 8;

    /** So that a change of no consequence looks small. */
    private static final double LEAST_REACH = 0.05;

    /** @param from in percent of the width, as is {@code width} */
    public record Span(double from, double width) {}

    /**
     * @param bar null if nothing was compared
     * @param noise null if it is unknown or none
     * @param tone bad, good, warn or muted
     */
    public record Row(
            SeriesCheck check,
            String name,
            String before,
            String after,
            String change,
            @Nullable Span bar,
            @Nullable Span noise,
            @Nullable String noiseInWords,
            String tone) {}

    private record Change(
            SeriesCheck check,
            String name,
            @Nullable Double before,
            double after,
            @Nullable Double size,
            double noise,
            String words,
            boolean fails) {}

    static ChangeChart of(Outcome outcome) {
        List<Change> wholes = outcome.rows().stream()
                .sorted(SeriesCheck.MOST_TELLING)
                .filter(row -> !Figures.isWithoutDatabase(row))
                .map(row -> whole(outcome.titleOf(row.series()), row))
                .toList();
        List<Change> tests =
                outcome.rows().stream()
                        .filter(row -> !row.changedTests().isEmpty())
                        .min(SeriesCheck.MOST_TELLING)
                        .stream()
                        .flatMap(row -> row.changedTests().stream().map(test -> test(test, row)))
                        .sorted(Comparator.comparing((Change it) -> !it.fails())
                                .thenComparingDouble(it -> -Math.abs(it.after() - requireNonNull(it.before()))))
                        .limit(MOST_TESTS)
                        .toList();
        List<Change> all = Stream.concat(wholes.stream(), tests.stream()).toList();
        Axis axis = new Axis(reach(all, -1), reach(all, 1));
        return new ChangeChart(
                wholes.stream().map(axis::row).toList(),
                tests.stream().map(axis::row).toList(),
                axis.place(0));
    }

    private static Change whole(String title, SeriesCheck row) {
        Total total = row.check().total();
        boolean fails = row.check().verdict() == Verdict.REGRESSED;
        return total == null
                ? new Change(row, title, null, (double) row.run().totalWeight(), null, 0, "", fails)
                : new Change(
                        row,
                        title,
                        total.before(),
                        total.after(),
                        requireNonNullElse(total.change(), Math.signum(total.after())),
                        requireNonNullElse(total.noise(), 0.0),
                        Figures.change(total, row.run().measure()),
                        fails);
    }

    private static Change test(TestChange test, SeriesCheck row) {
        boolean isNew = test.before() == 0;
        double size = isNew ? 1 : test.after() / test.before() - 1;
        return new Change(
                row,
                test.name(),
                test.before(),
                test.after(),
                size,
                isNew ? 0 : requireNonNullElse(test.noise(), 0.0) / test.before(),
                isNew ? "from 0" : Words.signedPercent(size),
                size > 0 && row.check().verdict() == Verdict.REGRESSED);
    }

    private static double reach(List<Change> all, int sign) {
        return all.stream()
                .mapToDouble(it -> Math.max(sign * requireNonNullElse(it.size(), 0.0), it.noise()))
                .reduce(LEAST_REACH / (sign < 0 ? 4 : 1), Math::max);
    }

    /** Roots, so that one test that rose tenfold does not flatten the rest. */
    private record Axis(double down, double up) {

        double place(double change) {
            return Math.round(1000
                            * (Math.sqrt(down) + Math.copySign(Math.sqrt(Math.abs(change)), change))
                            / (Math.sqrt(down) + Math.sqrt(up)))
                    / 10.0;
        }

        Span span(double one, double other) {
            return new Span(place(Math.min(one, other)), Math.abs(place(other) - place(one)));
        }

        Row row(Change it) {
            String unit = it.check().run().measure().unitInWords();
            double size = requireNonNullElse(it.size(), 0.0);
            return new Row(
                    it.check(),
                    it.name(),
                    Show.cost(it.before(), unit),
                    Show.exact(it.after(), unit),
                    it.words(),
                    it.size() == null ? null : span(0, size),
                    it.noise() > 0 ? span(-it.noise(), it.noise()) : null,
                    it.noise() > 0 ? "noise ±" + Words.percent(it.noise()) : null,
                    Math.abs(size) <= it.noise() ? "muted" : size < 0 ? "good" : it.fails() ? "bad" : "warn");
        }
    }
}
