package dev.tripcount.source.lines;

import static dev.tripcount.profile.Counts.known;
import static java.util.Objects.requireNonNull;

import dev.tripcount.profile.Bias;
import dev.tripcount.profile.Branch;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.IndirectCall;
import dev.tripcount.profile.Loop;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Tally;
import dev.tripcount.profile.location.Locations;
import dev.tripcount.profile.text.Words;
import dev.tripcount.run.query.RunView;
import dev.tripcount.web.Html;
import dev.tripcount.web.Links;
import dev.tripcount.web.Show;
import dev.tripcount.web.TripScale;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Renders the annotations beside a line's code: a function's start, a loop's trips, a site's targets, a branch's bias.
 */
final class LineMarks {
    private static final int MOST_ON_A_LINE = 4;
    private static final int MOST_TARGETS = 3;

    private static final int LONGEST_NAME = 40;

    private final String runId;
    private final Profile profile;
    private final TripScale trips;
    private final Map<Integer, List<SitesByFile.Placed>> byLine;
    private final Map<String, String> links = new HashMap<>();

    LineMarks(String runId, RunView view, List<String> files) {
        this.runId = runId;
        this.profile = view.profile();
        this.trips = view.digest(TripScale.class, analysis -> TripScale.of(profile.loops()));
        this.byLine = view.digest(SitesByFile.class, SitesByFile::new).in(files);
    }

    Set<Integer> lines() {
        return byLine.keySet();
    }

    void write(int line, @Nullable String text, Html html) {
        List<SitesByFile.Placed> all = byLine.get(line);
        if (all == null) {
            return;
        }
        html.open("span", "class", "marks");
        for (SitesByFile.Placed placed : all.subList(0, Math.min(all.size(), MOST_ON_A_LINE))) {
            if (placed.site() instanceof Branch branch) {
                branch(
                        Bias.of(
                                profile.measure(),
                                branch,
                                new Locations(profile)
                                        .of(branch, placed.function())
                                        .file(),
                                text),
                        html);
            } else if (placed.site() instanceof Loop loop) {
                loop(loop, html);
            } else if (placed.site() instanceof IndirectCall call) {
                targets(call, html);
            } else {
                function(placed.function(), html);
            }
        }
        if (all.size() > MOST_ON_A_LINE) {
            html.element(
                    "a",
                    (all.size() - MOST_ON_A_LINE) + " more",
                    "class",
                    "mark",
                    "href",
                    link(all.get(MOST_ON_A_LINE).function().key()));
        }
        html.close("span");
    }

    private void function(FunctionCounts function, Html html) {
        String calls = known(function.calls()) ? ", " + Words.count(function.calls(), "call") : "";
        html.element("a", name(function.name()) + calls, "class", "mark", "href", link(function.key()));
    }

    private static void branch(Bias bias, Html html) {
        html.open(
                        "span",
                        "class",
                        "mark branch",
                        "title",
                        bias.way().word() + " " + Words.count(bias.count()) + ", "
                                + bias.way().opposite() + " " + Words.count(bias.otherwise()))
                .element("progress", "", "value", requireNonNull(bias.share()).floatValue(), "aria-hidden", true)
                .text(bias.inWords())
                .close("span");
    }

    private void loop(Loop loop, Html html) {
        Double average = loop.averageIterations();
        String range = known(loop.minIterations())
                        && known(loop.maxIterations())
                        && loop.minIterations() != loop.maxIterations()
                ? " (" + Words.count(loop.minIterations()) + "–" + Words.count(loop.maxIterations()) + ")"
                : "";
        html.open(
                "span",
                "class",
                "mark loop",
                "title",
                Words.count(loop.iterations(), "iteration")
                        + (known(loop.entries()) ? " in " + Words.count(loop.entries(), "entry", "entries") : ""));
        if (loop.histogram() != null) {
            trips.draw(loop, html);
        }
        html.text(
                        average == null
                                ? Words.count(loop.iterations(), "iteration")
                                : Words.number(average) + (average == 1 ? " trip" : " trips") + range)
                .close("span");
    }

    private void targets(IndirectCall call, Html html) {
        List<Tally.Item> targets = call.targets().largestFirst();
        html.open("span", "class", "mark call", "title", Words.count(call.totalCalls(), "call"))
                .text(targets.isEmpty() ? "→ unknown" : "→");
        for (Tally.Item target : targets.subList(0, Math.min(targets.size(), MOST_TARGETS))) {
            boolean own = profile.function(target.key()) != null;
            String text = name(profile.targetName(target.key())) + " "
                    + Show.percent(Counts.ratio(target.count(), call.totalCalls()));
            html.element(own ? "a" : "span", text, "href", own ? link(target.key()) : null);
        }
        if (targets.size() > MOST_TARGETS) {
            html.element("span", (targets.size() - MOST_TARGETS) + " more");
        }
        html.close("span");
    }

    private String link(String function) {
        return links.computeIfAbsent(function, key -> Links.function(runId, key));
    }

    /** A function's name without its parameters and its package. */
    private static String name(String name) {
        return Words.shortened(
                Show.name(name)
                        .replaceFirst("(?<=[\\w>])\\([^()]*\\)$", "")
                        .replaceFirst("^[\\w./-]*/|^(?:[a-z]\\w*\\.){2,50}", ""),
                LONGEST_NAME);
    }
}
