package dev.tripcount.trend;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.profile.text.Scale;
import dev.tripcount.profile.text.Words;
import dev.tripcount.web.Chart;
import dev.tripcount.web.Links;
import dev.tripcount.web.Show;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

public final class TrendChart {
    private TrendChart() {}

    /** @param quantity what a point's value is, in words */
    public static Chart of(Trend trend, String title, String quantity) {
        boolean share = trend.unit().equals(Trend.SHARE);
        Scale unit = Scale.of(
                plainUnit(trend),
                trend.points().stream()
                        .mapToDouble(point -> requireNonNullElse(point.value(), 0.0))
                        .max()
                        .orElse(0));
        double scale = share ? 100 : 1 / unit.divisor();
        Function<@Nullable Double, String> shown = value -> shown(trend, value);
        boolean banded = trend.points().stream().anyMatch(point -> point.low() != null);
        Chart.Builder chart = Chart.of("trend", Chart.Kind.LINE, title)
                .caption(caption(trend, banded))
                .axes(
                        "",
                        (trend.estimated() ? "estimated " : "")
                                + (share ? "% " : "")
                                + quantity.replace(plainUnit(trend), unit.unit()))
                .columns(
                        "Commit",
                        StringUtils.capitalize(quantity.replace(plainUnit(trend), Show.quantity(plainUnit(trend)))),
                        "Noise band",
                        "Committed",
                        "Note")
                .legend(Chart.Tone.GOOD, "Last good commit")
                .legend(Chart.Tone.BAD, "First bad commit")
                .legend(Chart.Tone.WARN, "Change point");
        Trend.Point previous = null;
        for (Trend.Point point : trend.points()) {
            if (point.value() != null) {
                List<Double> values = point.low() == null || point.high() == null
                        ? List.of(point.value() * scale)
                        : List.of(point.value() * scale, point.low() * scale, point.high() * scale);
                String link = previous == null
                        ? Links.to("/runs/" + point.run())
                        : Links.to("/compare", "base", previous.run(), "head", point.run());
                Trend.ChangePoint change = trend.changeAt(point);
                if (change != null) {
                    chart.divider(size(change));
                }
                chart.mark(
                        point.title(),
                        values,
                        tone(point.mark(), change != null),
                        link,
                        shown.apply(point.value()),
                        point.low() == null ? "" : shown.apply(point.low()) + " to " + shown.apply(point.high()),
                        Show.time(point.committedAt()),
                        note(trend, point.mark(), change));
                previous = point;
            }
        }
        if (trend.pinned() != null) {
            chart.band(
                    trend.pinned().value() * scale,
                    trend.pinned().value() * scale,
                    "pinned: " + trend.pinned().label());
        }
        return chart.build();
    }

    private static String shown(Trend trend, @Nullable Double value) {
        return trend.unit().equals(Trend.SHARE) ? Show.percent(value) : Show.cost(value, plainUnit(trend));
    }

    /** The unit without any "for each unit of work". */
    private static String plainUnit(Trend trend) {
        return trend.unit().replaceFirst(" for each .*", "");
    }

    private static String size(Trend.ChangePoint change) {
        return change.before() == 0 ? "from 0" : Words.signedPercent(change.after() / change.before() - 1);
    }

    /** Such as "+16% over 10 commits: 100 to 116". */
    static String describe(Trend trend, Trend.ChangePoint change) {
        return size(change) + (change.commits() == 1 ? "" : " over " + change.commits() + " commits") + ": "
                + (trend.estimated() ? "an estimated " : "") + shown(trend, change.before()) + " to "
                + shown(trend, change.after());
    }

    private static String note(Trend trend, Trend.@Nullable Mark mark, Trend.@Nullable ChangePoint change) {
        String marked = mark == null ? "" : Show.word(mark);
        return change == null
                ? marked
                : (mark == null ? "" : marked + "; ") + "change point, " + describe(trend, change);
    }

    private static String caption(Trend trend, boolean banded) {
        Trend.Pinned pinned = trend.pinned();
        String elsewhere = trend.points().stream()
                .map(Trend.Point::branch)
                .filter(branch -> !branch.equals(trend.branch()))
                .findFirst()
                .map(branch -> "; the last point is on " + branch)
                .orElse("");
        return "In commit order, on " + trend.branch() + elsewhere
                + ". Click a point to compare it with the one before."
                + (banded ? " The shaded band is what the runs before each point allow." : "")
                + (trend.changePoints().isEmpty() ? "" : " Dotted lines are change points.")
                + (pinned == null || pinned.drift() == null
                        ? ""
                        : " Drift since " + pinned.label() + ", the dashed line: " + Words.signedPercent(pinned.drift())
                                + ".");
    }

    private static Chart.Tone tone(Trend.@Nullable Mark mark, boolean changed) {
        if (mark == null) {
            return changed ? Chart.Tone.WARN : Chart.Tone.MAIN;
        }
        return mark == Trend.Mark.FIRST_BAD ? Chart.Tone.BAD : Chart.Tone.GOOD;
    }
}
