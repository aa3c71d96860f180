package dev.tripcount.run.flame;

import dev.tripcount.run.page.RunFrame;
import dev.tripcount.web.ListQuery;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;

@Controller
class HotPathPage {
    private static final int PATHS = 20;
    private static final int FRAMES = 6;

    private final RunFrame frame;

    HotPathPage(RunFrame frame) {
        this.frame = frame;
    }

    @GetMapping("/runs/{id}/paths")
    String show(@PathVariable String id, FlameQuery flame, ListQuery query, Model model) {
        RunFrame.Opened opened = frame.open(id, model);
        if (opened.view().profile().stacks().size() > 0) {
            model.addAttribute("flame", FlameGraph.of(opened.run(), opened.view(), flame))
                    .addAttribute(
                            "list",
                            HotPath.list(
                                    opened.view(), new ListQuery(query.page(), PATHS, query.q(), null, null), FRAMES));
        }
        return "run/paths";
    }
}
