package dev.tripcount.explore.flame;

import dev.tripcount.profile.Section;
import dev.tripcount.run.page.RunFrame;
import dev.tripcount.run.query.FilterQuery;
import dev.tripcount.run.query.RunView;
import dev.tripcount.run.query.RunViews;
import dev.tripcount.web.ListQuery;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** The views of a run's stacks, or of its calls where it has no stacks. */
@Controller
@RequestMapping("/runs/{id}")
class ExplorerPages {
    private static final int PATHS = 20;
    private static final int FRAMES = 100;
    private static final int CHOICES = 15;

    private final RunFrame frame;
    private final RunViews views;

    ExplorerPages(RunFrame frame, RunViews views) {
        this.frame = frame;
        this.views = views;
    }

    @GetMapping("/paths")
    String flame(@PathVariable String id, FlameQuery flame, FilterQuery filter, ListQuery query, Model model) {
        RunFrame.Opened opened = frame.openFiltered(id, filter, model);
        if (!opened.view().profile().records(Section.STACKS) && hasCallers(views.of(opened.run()))) {
            return graph(opened, null, model);
        }
        if (opened.view().profile().stacks().size() > 0) {
            model.addAttribute(
                            "flame",
                            new FlameLayout(walk(opened, flame.towardsCallers(), StackWalk.ENDS), flame.needle())
                                    .graph(flame.zoom()))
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
            // A change of filter may take the function away.
            int index = function == null || (filter.active() && !view.hasFunction(function))
                    ? view.analysis().ranking().heaviestFirst().findFirst().orElseThrow()
                    : view.functionIndex(function);
            model.addAttribute("function", view.function(index))
                    .addAttribute(
                            "list",
                            view.functions()
                                    .list(new ListQuery(
                                            query.page(), CHOICES, query.q(), query.sort(), query.order())));
            if (IntStream.of(PathIndex.of(view).functions).anyMatch(one -> one == index)) {
                model.addAttribute("callers", new FlameLayout(walk(opened, true, index), flame.needle()).graph(up))
                        .addAttribute(
                                "callees",
                                new FlameLayout(walk(opened, false, index), flame.needle()).graph(flame.zoom()));
            }
        }
        return "explore/sandwich";
    }

    @GetMapping("/graph")
    String graph(@PathVariable String id, @RequestParam @Nullable String function, FilterQuery filter, Model model) {
        RunFrame.Opened opened = frame.openFiltered(id, filter, model);
        return graph(
                opened,
                filter.active() && function != null && !opened.view().hasFunction(function) ? null : function,
                model);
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
                opened.id(), opened.view(), 1, views.ownCode(opened.run(), opened.view()), function -> function);
        return new StackWalk(List.of(layer), towardsCallers, around);
    }
}
