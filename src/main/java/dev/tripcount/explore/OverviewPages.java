package dev.tripcount.explore;

import dev.tripcount.advice.web.AdviceViews;
import dev.tripcount.explore.export.Export;
import dev.tripcount.profile.text.Words;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.run.page.ReceiptView;
import dev.tripcount.run.page.RunFrame;
import dev.tripcount.run.query.RunView;
import dev.tripcount.web.Chart;
import dev.tripcount.web.ListQuery;
import dev.tripcount.web.Listing;
import dev.tripcount.web.Requests;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

@Controller
@RequestMapping("/runs/{id}")
record OverviewPages(RunFrame frame, Runs runs, AdviceViews advice) {
    private static final int HOT_SET_ROWS = 8;
    private static final int FEWEST_ROWS = 5;
    private static final int BEST_ADVICE = 5;
    private static final int BARS = 10;

    @GetMapping
    String overview(@PathVariable String id, Model model) {
        RunFrame.Opened opened = frame.open(id, model);
        RunView view = opened.view();
        int shown = Math.min(Math.max(view.analysis().hotSet().size(), FEWEST_ROWS), HOT_SET_ROWS);
        List<Chart> charts = Stream.of(
                        FunctionChart.of(id, view, FunctionChart.Quantity.usual(view.analysis()), false, BARS),
                        BranchCharts.histogram(id, view),
                        LoopCharts.distribution(id, view),
                        TargetChart.of(
                                id,
                                view.locations(),
                                view.indirectCalls().list(ListQuery.first(BARS)).items()))
                .filter(chart -> !chart.marks().isEmpty())
                .toList();
        model.addAttribute(
                        "hotSet",
                        view.analysis()
                                .ranking()
                                .heaviestFirst()
                                .limit(shown)
                                .filter(function -> view.analysis().ranking().weight(function) > 0)
                                .mapToObj(view::function)
                                .toList())
                .addAttribute("advice", advice.of(opened.run(), BEST_ADVICE))
                .addAttribute("charts", charts);
        return "explore/overview";
    }

    @GetMapping("/hints")
    String hints(@PathVariable String id, @RequestParam @Nullable String kind, ListQuery query, Model model) {
        RunView view = frame.open(id, model).view();
        Map<HintRow.Kind, Listing<HintRow>> groups = new EnumMap<>(HintRow.Kind.class);
        if (kind == null) {
            Arrays.stream(HintRow.Kind.values())
                    .forEach(each -> groups.put(each, HintRow.list(view, each, ListQuery.first(BARS))));
        } else {
            HintRow.Kind only = Requests.choice(HintRow.Kind.class, "kind", kind);
            groups.put(only, HintRow.list(view, only, query));
        }
        model.addAttribute("groups", groups);
        return "explore/hints";
    }

    @GetMapping("/details")
    String details(@PathVariable String id, Model model) {
        RunFrame.Opened opened = frame.open(id, model);
        Map<String, @Nullable Run> sources = new LinkedHashMap<>();
        opened.run()
                .receipt()
                .sources()
                .forEach(source -> sources.put(source, runs.find(source).orElse(null)));
        model.addAttribute("exports", Export.offeredFor(opened.view().profile()))
                .addAttribute("sources", sources)
                .addAttribute(
                        "metadata",
                        Words.shortened(opened.view().profile().header().metadata(), 5_000));
        return "explore/details";
    }

    /** The part of the details that the upload page shows in place. */
    @GetMapping("/receipt")
    String receipt(@PathVariable String id, Model model) {
        Run run = runs.get(id);
        model.addAttribute("run", run).addAttribute("receipt", new ReceiptView(run));
        return "run/parts :: receipt";
    }

    @PostMapping("/delete")
    String delete(@PathVariable String id) {
        Run run = runs.get(id);
        runs.delete(List.of(id));
        return "redirect:/projects/" + run.project();
    }
}
