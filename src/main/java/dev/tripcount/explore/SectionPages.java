package dev.tripcount.explore;

import dev.tripcount.profile.Section;
import dev.tripcount.profile.filter.Grouping;
import dev.tripcount.run.page.RunFrame;
import dev.tripcount.run.query.FilterQuery;
import dev.tripcount.run.query.IndirectCallRow;
import dev.tripcount.run.query.LoopRow;
import dev.tripcount.run.query.RunView;
import dev.tripcount.run.query.SiteTable;
import dev.tripcount.source.lines.RunLines;
import dev.tripcount.web.ListQuery;
import dev.tripcount.web.Listing;
import dev.tripcount.web.Requests;
import dev.tripcount.web.Show;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

@Controller
@RequestMapping("/runs/{id}")
record SectionPages(RunFrame frame, RunLines lines) {
    private static final int BARS = 20;

    private static final ListQuery FUNCTION_ROWS = ListQuery.first(25);

    private SiteViews sites(RunFrame.Opened opened, List<LoopRow> loops) {
        return new SiteViews(opened.id(), opened.view().profile(), lines.texts(opened.run()), loops);
    }

    @GetMapping("/functions")
    String functions(
            @PathVariable String id,
            @RequestParam @Nullable String by,
            @RequestParam @Nullable String scale,
            @RequestParam @Nullable String at,
            FilterQuery filter,
            ListQuery query,
            Model model) {
        RunView view = frame.openFiltered(id, filter, model).view();
        List<FunctionChart.Quantity> available = FunctionChart.Quantity.available(view.analysis());
        FunctionChart.Quantity asked = by == null ? null : Requests.choice(FunctionChart.Quantity.class, "by", by);
        FunctionChart.Quantity quantity = asked != null && available.contains(asked) ? asked : available.get(0);
        model.addAttribute("chart", FunctionChart.of(id, view, quantity, "log".equals(scale), BARS))
                .addAttribute("quantities", available)
                .addAttribute("quantity", quantity)
                .addAttribute("marked", at == null ? null : view.counts(at).key())
                .addAttribute(
                        "list",
                        at == null
                                ? view.functions().list(query)
                                : view.functions().listAround(view.functionIndex(at), query));
        return "explore/functions";
    }

    @GetMapping("/function")
    String function(
            @PathVariable String id,
            @RequestParam String function,
            @RequestParam @Nullable String metric,
            FilterQuery filter,
            HttpServletRequest request,
            Model model) {
        RunFrame.Opened opened = frame.open(id, model);
        RunView view = opened.view();
        // A group, or what stands for hidden frames, has no page but that of its callers and callees.
        if (filter.grouping() != Grouping.FUNCTION || (filter.active() && !view.hasFunction(function))) {
            return "redirect:/runs/{id}/" + (view.profile().stacks().size() > 0 ? "sandwich?" : "graph?")
                    + request.getQueryString().replace("{", "%7B");
        }
        if ((metric != null || opened.run().tests() != null) && !view.hasFunction(function)) {
            return "explore/function-absent";
        }
        int index = view.functionIndex(function);
        Listing<LoopRow> loops = view.loops().listIn(index, FUNCTION_ROWS);
        model.addAttribute("function", view.function(index))
                .addAttribute("rank", view.analysis().ranking().rank(index) + 1)
                .addAttribute("callers", view.callers(index, FUNCTION_ROWS))
                .addAttribute("callees", view.callees(index, FUNCTION_ROWS))
                .addAttribute("callSites", view.callSites(index, FUNCTION_ROWS))
                .addAttribute("branches", view.branches().listIn(index, FUNCTION_ROWS))
                .addAttribute("loops", loops)
                .addAttribute("sites", sites(opened, loops.items()))
                .addAttribute("blocks", view.blocks().listIn(index, FUNCTION_ROWS))
                .addAttribute("indirectCalls", view.indirectCalls().listIn(index, FUNCTION_ROWS));
        return "explore/function";
    }

    @GetMapping("/tests")
    String tests(@PathVariable String id, ListQuery query, Model model) {
        model.addAttribute("list", TestRow.list(frame.open(id, model).view().analysis(), query));
        return "explore/tests";
    }

    @GetMapping("/call-sites")
    String callSites(@PathVariable String id, @RequestParam String function, ListQuery query, Model model) {
        RunView view = frame.open(id, model).view();
        int index = view.functionIndex(function);
        model.addAttribute("function", view.function(index)).addAttribute("list", view.callSites(index, query));
        return "explore/call-sites";
    }

    @GetMapping("/branches")
    String branches(
            @PathVariable String id,
            @RequestParam @Nullable String function,
            @RequestParam @Nullable String at,
            @RequestParam @Nullable Integer bin,
            ListQuery query,
            Model model) {
        RunFrame.Opened opened = frame.openSection(id, Section.BRANCHES, model);
        RunView view = opened.view();
        model.addAttribute("sites", sites(opened, List.of()))
                .addAttribute("histogram", BranchCharts.histogram(id, view))
                .addAttribute("scatter", BranchCharts.scatter(id, view));
        if (bin == null) {
            list(view, view.branches(), function, at, query, model);
        } else {
            model.addAttribute("list", view.branches().list(query, branch -> BranchCharts.bin(branch) == bin))
                    .addAttribute(
                            "narrowed",
                            "where " + BranchCharts.way(view).clause() + " " + BranchCharts.label(bin)
                                    + " of the time");
        }
        return "explore/branches";
    }

    @GetMapping("/loops")
    String loops(
            @PathVariable String id,
            @RequestParam @Nullable String function,
            @RequestParam @Nullable String at,
            @RequestParam @Nullable Integer bin,
            ListQuery query,
            Model model) {
        RunFrame.Opened opened = frame.openSection(id, Section.LOOPS, model);
        RunView view = opened.view();
        Listing<LoopRow> list;
        if (bin == null) {
            list = list(view, view.loops(), function, at, query, model);
        } else {
            list = view.loops().list(query, loop -> LoopCharts.bin(loop) == bin);
            model.addAttribute("list", list).addAttribute("narrowed", "averaging " + LoopCharts.label(bin) + " trips");
        }
        model.addAttribute("distribution", LoopCharts.distribution(id, view))
                .addAttribute("sites", sites(opened, list.items()))
                .addAttribute("anyHistogram", LoopCharts.anyHistogram(view));
        return "explore/loops";
    }

    @GetMapping("/indirect-calls")
    String indirectCalls(
            @PathVariable String id,
            @RequestParam @Nullable String function,
            @RequestParam @Nullable String at,
            ListQuery query,
            Model model) {
        RunView view = frame.openSection(id, Section.INDIRECT_CALLS, model).view();
        Listing<IndirectCallRow> list = list(view, view.indirectCalls(), function, at, query, model);
        model.addAttribute(
                "chart",
                TargetChart.of(
                        id, view.locations(), list.items().stream().limit(BARS).toList()));
        return "explore/indirect-calls";
    }

    @GetMapping("/blocks")
    String blocks(
            @PathVariable String id,
            @RequestParam @Nullable String function,
            @RequestParam @Nullable String at,
            ListQuery query,
            Model model) {
        RunView view = frame.openSection(id, Section.BLOCKS, model).view();
        list(view, view.blocks(), function, at, query, model);
        return "explore/blocks";
    }

    private static <R extends Record> Listing<R> list(
            RunView view,
            SiteTable<?, R> table,
            @Nullable String function,
            @Nullable String at,
            ListQuery query,
            Model model) {
        Listing<R> list;
        if (function == null && at != null) {
            String marked = table.location(at);
            list = table.listAround(marked, query);
            model.addAttribute("marked", marked);
        } else if (function == null) {
            list = table.list(query);
        } else {
            int index = view.functionIndex(function);
            list = table.listIn(index, query);
            model.addAttribute(
                    "narrowed", "in " + Show.name(view.function(index).name()));
        }
        model.addAttribute("list", list);
        return list;
    }
}
