package dev.tripcount.review.history;

import dev.tripcount.profile.Words;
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
        double scale = share ? 100 : 1;
        Function<@Nullable Double, String> shown = value -> share ? Show.percent(value) : Show.number(value);
        boolean banded = trend.points().stream().anyMatch(point -> point.low() != null);
        Chart.Builder chart = Chart.of("trend", Chart.Kind.LINE, title)
                .caption(caption(trend, banded))
                .axes("", (trend.estimated() ? "estimated " : "") + (share ? "% " : "") + quantity)
                .columns("Commit", StringUtils.capitalize(quantity), "Noise band", "Committed", "Note")
                .legend(Chart.Tone.GOOD, "Last good commit")
                .legend(Chart.Tone.BAD, "First bad commit");
        Trend.Point previous = null;
        for (Trend.Point point : trend.points()) {
            if (point.value() != null) {
                List<Double> values = point.low() == null || point.high() == null
                        ? List.of(point.value() * scale)
                        : List.of(point.value() * scale, point.low() * scale, point.high() * scale);
                String link = previous == null
                        ? Links.to("/runs/" + point.run())
                        : Links.to("/compare", "base", previous.run(), "head", point.run());
                chart.mark(
                        point.title(),
                        values,
                        tone(point.mark()),
                        link,
                        shown.apply(point.value()),
                        point.low() == null ? "" : shown.apply(point.low()) + " to " + shown.apply(point.high()),
                        Show.time(point.committedAt()),
                        point.mark() == null ? "" : Show.word(point.mark()));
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
                + (pinned == null || pinned.drift() == null
                        ? ""
                        : " Drift since " + pinned.label() + ", the dashed line: " + Words.signedPercent(pinned.drift())
                                + ".");
    }

    private static Chart.Tone tone(Trend.@Nullable Mark mark) {
        if (mark == null) {
            return Chart.Tone.MAIN;
        }
        return mark == Trend.Mark.FIRST_BAD ? Chart.Tone.BAD : Chart.Tone.GOOD;
    }
}
