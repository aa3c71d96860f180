package dev.tripcount.dashboard;

import dev.tripcount.production.Production;
import dev.tripcount.project.Project;
import dev.tripcount.project.Projects;
import dev.tripcount.review.commit.CommitVerdicts;
import dev.tripcount.review.verdict.CheckedRuns;
import dev.tripcount.review.verdict.Verdicts;
import dev.tripcount.run.Pins;
import dev.tripcount.run.Run;
import dev.tripcount.run.RunFilter;
import dev.tripcount.run.RunLists;
import dev.tripcount.run.store.Sections;
import dev.tripcount.trend.Drifts;
import dev.tripcount.trend.SeriesChoice;
import dev.tripcount.trend.SeriesFilter;
import dev.tripcount.trend.Trend;
import dev.tripcount.trend.TrendChart;
import dev.tripcount.trend.Trends;
import dev.tripcount.web.ListQuery;
import dev.tripcount.web.Listing;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;

@Controller
record ProjectPage(
        Projects projects,
        RunLists lists,
        CheckedRuns checkedRuns,
        Verdicts verdicts,
        Pins pins,
        SeriesChoice series,
        Trends trends,
        Sections sections,
        Drifts drifts,
        OpenFindings findings,
        CommitVerdicts commits,
        Production production) {
    private static final int TREND_RUNS = 100;
    private static final int MOST_SERIES = 50;
    private static final int RECENT_COMMITS = 12;
    private static final int GLANCED_RUNS = 40;

    @GetMapping("/projects/{project}")
    String show(
            @PathVariable String project,
            @RequestParam @Nullable String trend,
            @RequestParam(defaultValue = "") String find,
            @RequestParam(defaultValue = "0") int skip,
            RunFilter filter,
            @RequestParam @Nullable String verdict,
            ListQuery query,
            Model model) {
        Project found = projects.get(project);
        List<Run> everySeries =
                series.all(project, SeriesFilter.ANY).limit(MOST_SERIES).toList();
        SeriesFilter wanted = new SeriesFilter(trend, trend == null ? filter.workload() : null, null, null);
        (wanted.equals(SeriesFilter.ANY) ? everySeries.stream() : series.all(project, wanted))
                .findFirst()
                .ifPresent(newest -> {
                    Trend total = trends.of(newest, null, TREND_RUNS);
                    model.addAttribute("shown", newest)
                            .addAttribute("drift", drifts.of(newest, total))
                            .addAttribute(
                                    "chart",
                                    TrendChart.of(
                                            total,
                                            sections.hasTests(newest.id())
                                                    ? "Total of all tests, new and edited ones too"
                                                    : "Total work",
                                            total.unit()));
                });
        Listing<Run> list = checkedRuns.list(project, filter, verdict, query);
        // One more than is shown tells whether there is a next page.
        List<CommitVerdicts.Summary> recent =
                commits.recent(project, find.strip().toLowerCase(Locale.ROOT), Math.max(0, skip), RECENT_COMMITS + 1);
        List<String> paged =
                recent.stream().map(row -> row.contents().commit()).distinct().toList();
        model.addAttribute(
                        "glances",
                        everySeries.stream()
                                .map(newest -> trends.glance(newest, GLANCED_RUNS))
                                .toList())
                .addAttribute("newer", skip > 0 ? Math.max(0, skip - RECENT_COMMITS) : null)
                .addAttribute("older", paged.size() > RECENT_COMMITS ? Math.max(0, skip) + RECENT_COMMITS : null)
                .addAttribute("findings", findings.of(project, found.settings().mainBranch(), everySeries))
                .addAttribute(
                        "commits",
                        recent.stream()
                                .filter(row -> paged.indexOf(row.contents().commit()) < RECENT_COMMITS)
                                .toList())
                .addAttribute("untested", production.untested(project, everySeries))
                .addAttribute("project", project)
                .addAttribute("settings", found.settings())
                .addAttribute("list", list)
                .addAttribute(
                        "verdicts",
                        verdicts.ofUploads(list.items().stream().map(Run::id).toList()))
                .addAttribute("pins", pins.labels(found))
                .addAttribute("branches", lists.branches(project))
                .addAttribute("workloads", lists.workloads(project));
        return "dashboard/project";
    }
}
