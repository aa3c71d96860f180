package dev.tripcount.dashboard;

import dev.tripcount.project.Projects;
import dev.tripcount.review.history.SeriesChoice;
import dev.tripcount.review.history.SeriesFilter;
import dev.tripcount.review.history.Trend;
import dev.tripcount.review.history.TrendChart;
import dev.tripcount.review.history.Trends;
import dev.tripcount.run.Run;
import dev.tripcount.run.RunFilter;
import dev.tripcount.run.RunLists;
import dev.tripcount.run.Runs;
import dev.tripcount.run.upload.Merges;
import dev.tripcount.web.Links;
import dev.tripcount.web.ListQuery;
import dev.tripcount.web.Problem;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

@Controller
@RequestMapping("/projects/{project}")
class ProjectPage {
    private static final int TREND_RUNS = 100;

    private final Projects projects;
    private final Runs runs;
    private final RunLists lists;
    private final Merges merges;
    private final SeriesChoice series;
    private final Trends trends;
    private final OpenFindings findings;

    ProjectPage(
            Projects projects,
            Runs runs,
            RunLists lists,
            Merges merges,
            SeriesChoice series,
            Trends trends,
            OpenFindings findings) {
        this.series = series;
        this.trends = trends;
        this.findings = findings;
        this.projects = projects;
        this.runs = runs;
        this.lists = lists;
        this.merges = merges;
    }

    @GetMapping
    String show(
            @PathVariable String project,
            @RequestParam @Nullable String trend,
            RunFilter filter,
            ListQuery query,
            Model model) {
        List<Run> everySeries = series.all(project);
        new SeriesFilter(trend, trend == null ? filter.workload() : null, null, null)
                .first(everySeries)
                .ifPresent(newest -> {
                    Trend total = trends.of(newest, null, TREND_RUNS);
                    model.addAttribute("shown", newest)
                            .addAttribute("chart", TrendChart.of(total, "Total work", total.unit()));
                });
        model.addAttribute("everySeries", everySeries).addAttribute("findings", findings.of(project, everySeries));
        model.addAttribute("project", project)
                .addAttribute("settings", projects.get(project).settings())
                .addAttribute("list", lists.list(project, filter, query))
                .addAttribute("branches", lists.branches(project))
                .addAttribute("workloads", lists.workloads(project));
        return "dashboard/project";
    }

    @GetMapping("/compare")
    String compare(@PathVariable String project, @RequestParam(name = "run", defaultValue = "") List<String> ids) {
        if (ids.size() != 2) {
            throw Problem.badRequest("Pick exactly two runs to compare, not " + ids.size() + ".");
        }
        List<Run> pair = runs.getAll(project, ids).stream()
                .sorted(Comparator.comparing((Run run) -> run.labels().committedAt())
                        .thenComparing(Run::createdAt))
                .toList();
        return "redirect:"
                + Links.path(
                        "/compare",
                        "base",
                        pair.get(0).id(),
                        "head",
                        pair.get(1).id());
    }

    @PostMapping("/merge")
    String merge(@PathVariable String project, @RequestParam(name = "run", defaultValue = "") List<String> ids) {
        return "redirect:/runs/" + merges.merge(project, ids).id();
    }

    @PostMapping("/delete-runs")
    String delete(@PathVariable String project, @RequestParam(name = "run", defaultValue = "") List<String> ids) {
        runs.delete(runs.getAll(project, ids).stream().map(Run::id).toList());
        return "redirect:/projects/{project}";
    }
}
