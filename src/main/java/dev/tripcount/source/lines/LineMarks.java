package dev.tripcount.source.lines;

import static dev.tripcount.profile.Counts.known;
import static java.util.Objects.requireNonNull;

import dev.tripcount.profile.Branch;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Histogram;
import dev.tripcount.profile.IndirectCall;
import dev.tripcount.profile.Loop;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Tally;
import dev.tripcount.profile.text.Words;
import dev.tripcount.run.query.RunView;
import dev.tripcount.web.Html;
import dev.tripcount.web.Links;
import dev.tripcount.web.Show;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Renders the annotations beside a line's code: a function's start, a loop's trips, a site's targets, a branch's bias.
 */
final class LineMarks {
    private static final int MOST_ON_A_LINE = 4;
    private static final int MOST_TARGETS = 3;
    private static final int MOST_BARS = 24;
    private static final int BAR_HEIGHT = 14;
    private static final int BAR_PITCH = 4;
    private static final int LONGEST_NAME = 40;

    private final String runId;
    private final Profile profile;
    private final Map<Integer, List<SitesByFile.Placed>> byLine;
    private final Map<String, String> links = new HashMap<>();

    LineMarks(String runId, RunView view, List<String> files) {
        this.runId = runId;
        this.profile = view.profile();
        this.byLine = view.digest(SitesByFile.class, SitesByFile::new).in(files);
    }

    Set<Integer> lines() {
        return byLine.keySet();
    }

    void write(int line, Html html) {
        List<SitesByFile.Placed> all = byLine.get(line);
        if (all == null) {
            return;
        }
        html.open("span", "class", "marks");
        for (SitesByFile.Placed placed : all.subList(0, Math.min(all.size(), MOST_ON_A_LINE))) {
            if (placed.site() instanceof Branch branch) {
                branch(branch, html);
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

    private static void branch(Branch branch, Html html) {
        double taken = requireNonNull(branch.takenProbability());
        html.open(
                        "span",
                        "class",
                        "mark branch",
                        "title",
                        "Taken " + Words.count(branch.taken()) + " of " + Words.count(branch.weight(), "time"))
                .element("progress", "", "value", (float) taken, "aria-hidden", true)
                .text(Words.percent(taken) + " taken")
                .close("span");
    }

    private static void loop(Loop loop, Html html) {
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
            histogram(loop.histogram().buckets(), html);
        }
        html.text(
                        average == null
                                ? Words.count(loop.iterations(), "iteration")
                                : Words.number(average) + (average == 1 ? " trip" : " trips") + range)
                .close("span");
    }

    /** Neighbouring buckets share a bar where there are too many. */
    private static void histogram(List<Histogram.Bucket> buckets, Html html) {
        int step = (buckets.size() - 1) / MOST_BARS + 1;
        List<Histogram.Bucket> bars = new ArrayList<>();
        for (int from = 0; from < buckets.size(); from += step) {
            List<Histogram.Bucket> some = buckets.subList(from, Math.min(from + step, buckets.size()));
            bars.add(new Histogram.Bucket(
                    some.get(0).low(), some.get(some.size() - 1).high(), new Histogram(some).entries()));
        }
        double tallest = (double) Math.max(
                1, bars.stream().mapToLong(Histogram.Bucket::entries).max().orElse(0));
        html.open("svg", "width", bars.size() * BAR_PITCH, "height", BAR_HEIGHT, "aria-hidden", true);
        for (int i = 0; i < bars.size(); i++) {
            Histogram.Bucket bar = bars.get(i);
            int height = (int) Math.ceil((double) bar.entries() / tallest * BAR_HEIGHT);
            html.open("rect", "x", i * BAR_PITCH, "y", BAR_HEIGHT - height, "width", BAR_PITCH - 1, "height", height)
                    .element(
                            "title",
                            (bar.low() == bar.high() ? "" : Words.count(bar.low()) + "–")
                                    + Words.count(bar.high(), "trip") + ": "
                                    + Words.count(bar.entries(), "entry", "entries"))
                    .close("rect");
        }
        html.close("svg");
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
