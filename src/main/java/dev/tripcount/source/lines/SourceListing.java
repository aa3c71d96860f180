package dev.tripcount.source.lines;

import static dev.tripcount.profile.Counts.known;

import dev.tripcount.profile.Counts;
import dev.tripcount.profile.lines.LineCost;
import dev.tripcount.profile.text.Scale;
import dev.tripcount.profile.text.Words;
import dev.tripcount.run.Run;
import dev.tripcount.web.Html;
import dev.tripcount.web.Show;
import java.util.Arrays;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Renders the code of a source page, with its gutter. A template takes several times as long for thousands of lines.
 */
final class SourceListing {
    /** Lines are grouped in blocks, since a browser lays out only the visible ones. */
    private static final int BLOCK = 20;

    private static final int LONGEST_LINE = 2_000;

    private final AnnotatedFile file;
    private final Heat heat;
    private final LineMarks marks;
    private final String unit;
    private final long total;
    private final @Nullable String repositoryUrl;
    private final boolean costs;
    private final boolean totals;
    private final boolean counts;
    private final Html html = new Html();

    /** @param repositoryUrl where a file without text can be read */
    SourceListing(AnnotatedFile file, Run run, LineMarks marks, @Nullable String repositoryUrl) {
        this.file = file;
        this.heat = new Heat(file.costs().values());
        this.marks = marks;
        this.unit = run.measure().unitInWords();
        this.total = run.totalWeight();
        this.repositoryUrl = repositoryUrl;
        this.costs = has(LineCost::selfCost);
        this.totals = has(LineCost::totalCost);
        this.counts = has(LineCost::count);
    }

    private boolean has(ToLongFunction<LineCost> figure) {
        return file.costs().values().stream().mapToLong(figure).anyMatch(Counts::known);
    }

    String of(int[] lines) {
        heading();
        for (LineRange stretch : LineRange.of(lines.length, at -> heat.isCold(file.cost(lines[at])))) {
            if (stretch.folded()) {
                html.open("details", "class", "fold")
                        .element(
                                "summary",
                                Words.count(stretch.to() - stretch.from(), "cold line") + ", " + lines[stretch.from()]
                                        + " to " + lines[stretch.to() - 1]);
            }
            for (int from = stretch.from(); from < stretch.to(); from += BLOCK) {
                html.open("div", "class", from + BLOCK <= stretch.to() ? "block" : null);
                Arrays.stream(lines, from, Math.min(from + BLOCK, stretch.to())).forEach(this::line);
                html.close("div");
            }
            if (stretch.folded()) {
                html.close("details");
            }
        }
        return html.toString();
    }

    private void heading() {
        html.open("div", "class", "line legend-row");
        if (costs) {
            html.element("span", "Share", "class", "part")
                    .element("span", "Own", "title", "The line's own " + Show.quantity(unit));
        }
        if (totals) {
            html.element("span", "With calls");
        }
        if (counts) {
            html.element("span", "Times run");
        }
        html.element("span", "Line", "class", "at")
                .element("span", costs && !Scale.adapts(unit) ? "Costs are in " + unit : "", "class", "about")
                .close("div");
    }

    private void line(int line) {
        LineCost cost = file.cost(line);
        boolean hot = heat.isHot(cost);
        String own = tone(heat.own(cost));
        html.open("div", "id", "L" + line, "class", hot ? "line hot" : "line");
        if (costs) {
            html.element(
                            "span",
                            cost.selfCost() > 0 ? Show.percent(Counts.ratio(cost.selfCost(), total)) : "",
                            "class",
                            own == null ? "part" : "part " + own)
                    .element("span", amount(cost.selfCost()), "class", own);
        }
        if (totals) {
            boolean calls = cost.totalCost() > cost.selfCost();
            html.element(
                    "span",
                    calls ? amount(cost.totalCost()) : "",
                    "class",
                    calls ? "calls " + tone(heat.withCalls(cost)) : null);
        }
        if (counts) {
            html.element("span", known(cost.count()) ? Words.count(cost.count()) : "", "class", costs ? null : own);
        }
        html.element("a", String.valueOf(line), "class", "at", "href", "#L" + line, "tabindex", hot ? null : -1)
                .open("div");
        String text = file.text(line);
        if (text != null) {
            html.element("code", Words.shortened(text, LONGEST_LINE));
        } else if (repositoryUrl != null) {
            html.element("a", "In the repository", "class", "elsewhere", "href", repositoryUrl + "#L" + line);
        }
        marks.write(line, text, html);
        html.close("div").close("div");
    }

    private String amount(long cost) {
        return cost > 0 ? Show.cost(cost, unit) : "";
    }

    private static @Nullable String tone(int step) {
        return step == 0 ? null : "heat-" + step;
    }
}
