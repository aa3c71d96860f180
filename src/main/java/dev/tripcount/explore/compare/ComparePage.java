package dev.tripcount.explore.compare;

import dev.tripcount.advice.web.RunAdvice;
import dev.tripcount.diff.Basis;
import dev.tripcount.diff.FunctionChange;
import dev.tripcount.explore.flame.FlameGraph;
import dev.tripcount.explore.flame.FlameQuery;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.text.Scale;
import dev.tripcount.run.Run;
import dev.tripcount.run.metric.RequestedRuns;
import dev.tripcount.run.metric.RunAnswers;
import dev.tripcount.run.query.FilterQuery;
import dev.tripcount.run.query.RunView;
import dev.tripcount.run.query.RunViews;
import dev.tripcount.source.RunSources;
import dev.tripcount.web.Chart;
import dev.tripcount.web.Links;
import dev.tripcount.web.ListQuery;
import dev.tripcount.web.Problem;
import dev.tripcount.web.Requests;
import dev.tripcount.web.Show;
import java.util.Comparator;
import java.util.List;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseBody;

@Controller
record ComparePage(RequestedRuns requested, RunViews views, RunSources sources, RunAdvice advice, RunAnswers answers) {
    private static final int BARS = 20;
    private static final int SHAPE_ROWS = 15;
    private static final int MORE_SHAPE_ROWS = 500;

    @GetMapping("/compare")
    String compare(
            @RequestParam String base,
            @RequestParam String head,
            @RequestParam(defaultValue = "weight") String by,
            @RequestParam(defaultValue = "false") boolean more,
            ListQuery query,
            FlameQuery flame,
            FilterQuery filter,
            Model model) {
        Run before = requested.get(base);
        Run after = requested.get(head);
        model.addAttribute("base", before)
                .addAttribute("head", after)
                .addAttribute(
                        "metrics",
                        after.metrics().stream()
                                .filter(before.metrics()::contains)
                                .toList());
        RunComparison comparison;
        try {
            comparison = comparison(before, after, filter);
        } catch (ProfileException incomparable) {
            model.addAttribute("refusal", incomparable.getMessage());
            return "explore/compare";
        }
        Basis basis = Requests.choice(Basis.class, "by", by);
        RunDifference difference = comparison.difference(
                basis, query, ListQuery.first(more ? MORE_SHAPE_ROWS : SHAPE_ROWS), advice, answers);
        model.addAttribute("flame", comparison.flameGraph(flame))
                .addAttribute("diff", difference)
                .addAttribute("filtered", filter.active())
                .addAttribute("grouping", filter.grouping())
                .addAttribute("hasStacks", views.of(after).profile().stacks().size() > 0)
                .addAttribute("basePlaces", views.of(before).locations())
                .addAttribute("headPlaces", views.of(after).locations())
                .addAttribute("chart", chart(difference, comparison.largestChanges(basis, BARS)));
        return "explore/compare";
    }

    /** The flame graph alone, for a page that zooms, pans or searches. */
    @GetMapping(path = "/compare", params = "frames")
    @ResponseBody
    FlameGraph frames(@RequestParam String base, @RequestParam String head, FlameQuery flame, FilterQuery filter) {
        FlameGraph graph =
                comparison(requested.get(base), requested.get(head), filter).flameGraph(flame);
        if (graph == null) {
            throw Problem.unprocessable("These runs cannot be overlaid, since one of them has no stacks.");
        }
        return graph;
    }

    /** For a finding's card, a picture of how one function changed: its loops that run longer, or else its stacks. */
    @GetMapping(path = "/compare", params = "evidence")
    String evidence(
            @RequestParam String base,
            @RequestParam String head,
            @RequestParam String evidence,
            FilterQuery filter,
            Model model) {
        Run after = requested.get(head);
        RunComparison comparison = comparison(requested.get(base), after, filter);
        RunView view = views.of(after, filter);
        boolean isThere = view.hasFunction(evidence);
        List<LoopEvidence> loops =
                isThere ? comparison.longerLoops(view.counts(evidence).key()) : List.of();
        if (loops.isEmpty()) {
            String zoom = isThere ? FlameGraph.heaviestFrame(view, view.functionIndex(evidence)) : null;
            model.addAttribute("flame", comparison.flameGraph(new FlameQuery(null, zoom, null, null, null)))
                    .addAttribute("address", Links.to("/compare", "base", base, "head", head, "zoom", zoom));
        }
        model.addAttribute("loops", loops).addAttribute("head", after);
        return "explore/evidence :: evidence";
    }

    private RunComparison comparison(Run base, Run head, FilterQuery filter) {
        return new RunComparison(base, head, views, sources.edits(base, head), filter);
    }

    private static Chart chart(RunDifference difference, List<FunctionChange> changes) {
        String unit = difference.unit();
        Scale scale =
                Scale.of(unit, changes.isEmpty() ? 0 : changes.get(0).delta().doubleValue());
        Chart.Builder chart = Chart.of("changes", Chart.Kind.BARS, "Largest changes")
                .axes("change in " + scale.unit() + (difference.perWork() ? " for each unit of work" : ""), "")
                .columns("Function", "Change", "Before", "After")
                .legend(Chart.Tone.BAD, "Rose or appeared")
                .legend(Chart.Tone.GOOD, "Fell or vanished");
        changes.stream()
                .sorted(Comparator.comparingDouble(change -> -change.delta().doubleValue()))
                .forEach(change -> chart.mark(
                        change.function(),
                        List.of(Scale.adapts(unit) ? (Number) scale.apply(change.delta()) : change.delta()),
                        change.delta().doubleValue() > 0 ? Chart.Tone.BAD : Chart.Tone.GOOD,
                        Links.function(
                                (change.after() == null ? difference.base() : difference.head()).id(),
                                change.functionKey()),
                        Show.signedCost(change.delta(), unit),
                        Show.cost(change.before(), unit),
                        Show.cost(change.after(), unit)));
        return chart.build();
    }
}
