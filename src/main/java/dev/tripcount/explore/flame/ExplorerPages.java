package dev.tripcount.explore.flame;

import dev.tripcount.profile.Section;
import dev.tripcount.run.page.RunFrame;
import dev.tripcount.run.query.FilterQuery;
import dev.tripcount.run.query.RunView;
import dev.tripcount.run.query.RunViews;
import dev.tripcount.web.ListQuery;
import dev.tripcount.web.Problem;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseBody;

/** The views of a run's stacks, or of its calls where it has no stacks. */
@Controller
@RequestMapping("/runs/{id}")
record ExplorerPages(RunFrame frame, RunViews views) {
    private static final int PATHS = 20;
    private static final int FRAMES = 100;
    private static final int CHOICES = 15;

    @GetMapping("/paths")
    String flame(@PathVariable String id, FlameQuery flame, FilterQuery filter, ListQuery query, Model model) {
        RunFrame.Opened opened = frame.openFiltered(id, filter, model);
        if (!opened.view().profile().records(Section.STACKS) && hasCallers(views.of(opened.run()))) {
            return graph(opened, null, model);
        }
        if (opened.view().profile().stacks().size() > 0) {
            model.addAttribute("flame", flameGraph(opened, flame))
                    .addAttribute(
                            "list",
                            HotPath.list(
                                    opened.view(),
                                    new ListQuery(query.page(), PATHS, null, null, null),
                                    query.needle(),
                                    FRAMES));
        }
        return "explore/paths";
    }

    /** The graph alone, for a page that zooms, pans or searches. */
    @GetMapping(path = "/paths", params = "frames")
    @ResponseBody
    FlameGraph frames(@PathVariable String id, FlameQuery flame, FilterQuery filter, Model model) {
        return flameGraph(frame.openFiltered(id, filter, model), flame);
    }

    private FlameGraph flameGraph(RunFrame.Opened opened, FlameQuery flame) {
        return new FlameLayout(walk(opened, flame.towardsCallers(), StackWalk.ENDS), flame).graph(flame.zoom());
    }

    /** @param frames up for the callers, or zoom for the callees */
    @GetMapping(path = "/sandwich", params = "frames")
    @ResponseBody
    FlameGraph sandwichFrames(
            @PathVariable String id,
            @RequestParam String frames,
            @RequestParam @Nullable String function,
            @RequestParam @Nullable String up,
            FlameQuery flame,
            FilterQuery filter,
            Model model) {
        RunFrame.Opened opened = frame.openFiltered(id, filter, model);
        boolean callers = frames.equals("up");
        return new FlameLayout(walk(opened, callers, picked(opened.view(), function)), flame)
                .graph(callers ? up : flame.zoom());
    }

    /** A change of grouping, filter or metric may take the function away. */
    private static int picked(RunView view, @Nullable String function) {
        return function != null && view.hasFunction(function)
                ? view.functionIndex(function)
                : view.analysis()
                        .ranking()
                        .heaviestFirst()
                        .findFirst()
                        .orElseThrow(() -> Problem.notFound("This run has no functions."));
    }

    private static boolean hasCallers(RunView view) {
        return view.profile().functions().stream()
                .anyMatch(function -> !function.callSites().items().isEmpty());
    }

    @GetMapping("/tree")
    String tree(
            @PathVariable String id,
            FlameQuery flame,
            FilterQuery filter,
            @RequestParam @Nullable String toggle,
            Model model) {
        RunFrame.Opened opened = frame.openFiltered(id, filter, model);
        if (opened.view().profile().stacks().size() > 0) {
            model.addAttribute(
                    "tree",
                    CallTreeRows.of(walk(opened, flame.towardsCallers(), StackWalk.ENDS), flame.zoom(), toggle));
        }
        return "explore/tree";
    }

    /** @param up the address that the callers are zoomed to */
    @GetMapping("/sandwich")
    String sandwich(
            @PathVariable String id,
            @RequestParam @Nullable String function,
            @RequestParam @Nullable String up,
            FlameQuery flame,
            FilterQuery filter,
            ListQuery query,
            Model model) {
        RunFrame.Opened opened = frame.openFiltered(id, filter, model);
        RunView view = opened.view();
        if (view.profile().stacks().size() > 0) {
            int index = picked(view, function);
            model.addAttribute("function", view.function(index))
                    .addAttribute(
                            "list",
                            view.functions()
                                    .list(new ListQuery(
                                            query.page(), CHOICES, query.q(), query.sort(), query.order())));
            if (IntStream.of(PathIndex.of(view).functions).anyMatch(one -> one == index)) {
                model.addAttribute("callers", new FlameLayout(walk(opened, true, index), flame).graph(up))
                        .addAttribute(
                                "callees", new FlameLayout(walk(opened, false, index), flame).graph(flame.zoom()));
            }
        }
        return "explore/sandwich";
    }

    @GetMapping("/graph")
    String graph(@PathVariable String id, @RequestParam @Nullable String function, FilterQuery filter, Model model) {
        RunFrame.Opened opened = frame.openFiltered(id, filter, model);
        return graph(opened, function != null && !opened.view().hasFunction(function) ? null : function, model);
    }

    private String graph(RunFrame.Opened opened, @Nullable String function, Model model) {
        RunView view = opened.view();
        int middle = function == null ? -1 : view.functionIndex(function);
        boolean counted = view.profile().countsCalls() && hasCallers(views.of(opened.run()));
        model.addAttribute("countsCalls", counted);
        if (counted && !view.profile().functions().isEmpty()) {
            model.addAttribute("graph", CallerGraph.of(opened.id(), view, views.ownCode(opened.run(), view), middle))
                    .addAttribute("function", middle < 0 ? null : view.function(middle));
        }
        return "explore/graph";
    }

    private StackWalk walk(RunFrame.Opened opened, boolean towardsCallers, int around) {
        WalkedRun layer = WalkedRun.of(
                opened.run(), opened.view(), 1, views.ownCode(opened.run(), opened.view()), function -> function);
        return new StackWalk(List.of(layer), towardsCallers, around);
    }
}
