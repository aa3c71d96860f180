package dev.tripcount.run.compare;

import dev.tripcount.diff.Basis;
import dev.tripcount.diff.FunctionChange;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.run.flame.FlameQuery;
import dev.tripcount.run.query.RunViews;
import dev.tripcount.web.Chart;
import dev.tripcount.web.Links;
import dev.tripcount.web.ListQuery;
import dev.tripcount.web.Requests;
import dev.tripcount.web.Show;
import java.util.Comparator;
import java.util.List;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;

@Controller
class ComparePage {
    private static final int BARS = 20;
    private static final int SHAPE_ROWS = 15;
    private static final int MORE_SHAPE_ROWS = 500;

    private final Runs runs;
    private final RunViews views;

    ComparePage(Runs runs, RunViews views) {
        this.runs = runs;
        this.views = views;
    }

    @GetMapping("/compare")
    String compare(
            @RequestParam String base,
            @RequestParam String head,
            @RequestParam(defaultValue = "weight") String by,
            @RequestParam(defaultValue = "false") boolean more,
            ListQuery query,
            FlameQuery flame,
            Model model) {
        Run before = runs.get(base);
        Run after = runs.get(head);
        model.addAttribute("base", before).addAttribute("head", after);
        RunComparison comparison;
        try {
            comparison = new RunComparison(before, after, views);
        } catch (ProfileException incomparable) {
            model.addAttribute("refusal", incomparable.getMessage());
            return "run/compare";
        }
        Basis basis = Requests.choice(Basis.class, "by", by);
        RunDifference difference =
                comparison.difference(basis, query, ListQuery.first(more ? MORE_SHAPE_ROWS : SHAPE_ROWS));
        model.addAttribute("flame", comparison.flameGraph(flame))
                .addAttribute("diff", difference)
                .addAttribute("chart", chart(difference, comparison.largestChanges(basis, BARS)));
        return "run/compare";
    }

    private static Chart chart(RunDifference difference, List<FunctionChange> changes) {
        String unit = difference.unit() + (difference.perWork() ? " for each unit of work" : "");
        Chart.Builder chart = Chart.of("changes", Chart.Kind.BARS, "Largest changes")
                .axes("change in " + unit, "")
                .columns("Function", "Change", "Before", "After")
                .legend(Chart.Tone.BAD, "Rose or appeared")
                .legend(Chart.Tone.GOOD, "Fell or vanished");
        changes.stream()
                .sorted(Comparator.comparingDouble(change -> -change.delta().doubleValue()))
                .forEach(change -> chart.mark(
                        change.function(),
                        List.of(change.delta()),
                        change.delta().doubleValue() > 0 ? Chart.Tone.BAD : Chart.Tone.GOOD,
                        Links.function(
                                (change.after() == null ? difference.base() : difference.head()).id(),
                                change.functionKey()),
                        Show.signed(change.delta()),
                        Show.number(change.before()),
                        Show.number(change.after())));
        return chart.build();
    }
}
