package dev.tripcount.review.report;

import dev.tripcount.project.Projects;
import dev.tripcount.review.cause.CauseFinder;
import dev.tripcount.review.commit.CommitVerdict;
import dev.tripcount.review.commit.CommitVerdicts;
import dev.tripcount.review.commit.SeriesCheck;
import dev.tripcount.review.measurement.RecheckTriggers;
import dev.tripcount.review.signoff.Acceptances;
import dev.tripcount.run.Pins;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;

@Controller
record CommitPage(
        Projects projects,
        CommitVerdicts commits,
        CauseFinder causes,
        Acceptances acceptances,
        Runs runs,
        Pins pins,
        RecheckTriggers rechecks) {
    private static final String BACK = "redirect:/projects/{project}/commits/{commit}";

    @GetMapping("/projects/{project}/commits/{commit}")
    String show(@PathVariable String project, @PathVariable String commit, Model model) {
        CommitVerdict verdict = commits.get(project, commit);

        model.addAttribute("project", project)
                .addAttribute("settings", projects.settings(project))
                .addAttribute("commit", verdict)
                .addAttribute("contents", verdict.contents())
                .addAttribute(
                        "view", OutcomeView.of(project, verdict.outcome(), causes.forOneReport(), runs, acceptances))
                .addAttribute("pin", pins.label(verdict.contents().lead().id()).orElse(null));
        return "review/commit";
    }

    @PostMapping("/projects/{project}/commits/{commit}/check")
    String renew(@PathVariable String project, @PathVariable String commit) {
        rechecks.renew(runsOf(project, commit));
        return BACK;
    }

    @PostMapping("/projects/{project}/commits/{commit}/pin")
    String pin(@PathVariable String project, @PathVariable String commit, @RequestParam @Nullable String label) {
        runsOf(project, commit).forEach(run -> pins.pin(run, label));
        return BACK;
    }

    @PostMapping("/projects/{project}/commits/{commit}/unpin")
    String unpin(@PathVariable String project, @PathVariable String commit) {
        runsOf(project, commit).forEach(pins::unpin);
        return BACK;
    }

    private List<Run> runsOf(String project, String commit) {
        return commits.get(project, commit).rows().stream()
                .map(SeriesCheck::run)
                .toList();
    }
}
