package dev.tripcount.trend;

import dev.tripcount.profile.Bias;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.location.Location;
import dev.tripcount.run.Pins;
import dev.tripcount.run.Runs;
import dev.tripcount.run.page.RunFrame;
import dev.tripcount.web.Requests;
import dev.tripcount.web.Show;
import java.util.stream.Collectors;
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
record HistoryPage(RunFrame frame, Runs runs, Trends trends, SiteTrends siteTrends, Pins pins) {
    private static final int RUNS = 100;

    @GetMapping("/trend")
    String function(
            @PathVariable String id,
            @RequestParam String function,
            @RequestParam(defaultValue = "false") boolean inclusive,
            Model model) {
        RunFrame.Opened opened = frame.openWithHistory(id, model);
        FunctionCounts counts = opened.view().counts(function);
        Trend trend = trends.of(opened.run(), counts, inclusive, RUNS);
        return show(
                trend,
                trend.unit().equals(Trend.SHARE)
                        ? "of the run" + (inclusive ? ", with its callees" : "")
                        : trend.unit(),
                "functions",
                opened.view().locations().start(counts),
                model);
    }

    @GetMapping("/site-trend")
    String site(@PathVariable String id, @RequestParam String kind, @RequestParam String location, Model model) {
        RunFrame.Opened opened = frame.openWithHistory(id, model);
        SiteTrends.Kind site = Requests.choice(SiteTrends.Kind.class, "kind", kind);
        Trend trend = siteTrends.of(opened.run(), site, location);
        Location place = opened.view().locations().at(opened.view().location(location));

        return switch (site) {
            case LOOP -> show(trend, trend.unit(), "loops", place, model);
            case BRANCH ->
                show(
                        trend,
                        Bias.Way.of(
                                        opened.run().measure(),
                                        opened.view().profile().branches().get(0))
                                .word(),
                        "branches",
                        place,
                        model);
            case INDIRECT_CALL -> show(trend, "to the top target", "indirect-calls", place, model);
        };
    }

    private static String show(Trend trend, String quantity, String tab, Location place, Model model) {
        model.addAttribute("trend", trend)
                .addAttribute("chart", TrendChart.of(trend, "History of " + Show.name(place.title()), quantity))
                .addAttribute(
                        "changes",
                        trend.changePoints().stream()
                                .collect(Collectors.toMap(
                                        Trend.ChangePoint::run, change -> TrendChart.describe(trend, change))))
                .addAttribute("section", tab)
                .addAttribute("functionKey", place.functionKey());
        return "trend/history";
    }

    @PostMapping("/pin")
    String pin(@PathVariable String id, @RequestParam @Nullable String label) {
        pins.pin(runs.get(id), label);
        return "redirect:/runs/{id}/check";
    }

    @PostMapping("/unpin")
    String unpin(@PathVariable String id) {
        pins.unpin(runs.get(id));
        return "redirect:/runs/{id}/check";
    }
}
