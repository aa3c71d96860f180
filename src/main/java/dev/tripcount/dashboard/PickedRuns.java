package dev.tripcount.dashboard;

import dev.tripcount.commit.CommitGraph;
import dev.tripcount.project.Projects;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.run.upload.Merges;
import dev.tripcount.web.Links;
import dev.tripcount.web.Problem;
import java.util.Comparator;
import java.util.List;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** What can be done with the runs that are picked in a project's list. */
@Controller
@RequestMapping("/projects/{project}")
record PickedRuns(Projects projects, Runs runs, Merges merges, CommitGraph graph) {

    @GetMapping("/compare")
    String compare(@PathVariable String project, @RequestParam(name = "run", defaultValue = "") List<String> ids) {
        if (ids.size() != 2) {
            throw Problem.badRequest("Pick exactly two runs to compare, not " + ids.size() + ".");
        }
        List<Run> pair = runs.getAll(project, ids).stream()
                .sorted(baseFirst(projects.settings(project).mainBranch()))
                .toList();
        return "redirect:"
                + Links.path(
                        "/compare",
                        "base",
                        pair.get(0).id(),
                        "head",
                        pair.get(1).id());
    }

    /** Main is the base for a branch, however far it has moved on; otherwise the ancestor is, or else the older. */
    private Comparator<Run> baseFirst(String mainBranch) {
        return Comparator.comparing((Run run) -> !run.labels().ref().isMain(mainBranch))
                .thenComparing((one, other) -> Boolean.compare(descends(one, other), descends(other, one)))
                .thenComparing(run -> run.labels().committedAt())
                .thenComparing(Run::createdAt);
    }

    private boolean descends(Run run, Run from) {
        String commit = from.labels().commit();
        return commit != null && graph.ancestors(run.labels().ancestry()).anyMatch(commit::equals);
    }

    @PostMapping("/merge")
    String merge(@PathVariable String project, @RequestParam(name = "run", defaultValue = "") List<String> ids) {
        return "redirect:/runs/" + merges.merge(project, ids, run -> run).id();
    }

    @PostMapping("/delete-runs")
    String delete(@PathVariable String project, @RequestParam(name = "run", defaultValue = "") List<String> ids) {
        runs.delete(runs.getAll(project, ids).stream().map(Run::id).toList());
        return "redirect:/projects/{project}";
    }
}
