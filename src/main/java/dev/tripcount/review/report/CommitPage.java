package dev.tripcount.review.report;

import dev.tripcount.project.Projects;
import dev.tripcount.review.cause.CauseFinder;
import dev.tripcount.review.commit.CommitVerdict;
import dev.tripcount.review.commit.CommitVerdicts;
import dev.tripcount.review.commit.MergedFinding;
import dev.tripcount.review.signoff.Acceptances;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;

@Controller
class CommitPage {

    private final Projects projects;
    private final CommitVerdicts commits;
    private final CauseFinder causes;
    private final Acceptances acceptances;

    CommitPage(Projects projects, CommitVerdicts commits, CauseFinder causes, Acceptances acceptances) {
        this.causes = causes;
        this.projects = projects;
        this.commits = commits;
        this.acceptances = acceptances;
    }

    @GetMapping("/projects/{project}/commits/{commit}")
    String show(@PathVariable String project, @PathVariable String commit, Model model) {
        CommitVerdict verdict = commits.get(project, commit);
        OutcomeView view = OutcomeView.of(verdict.outcome(), causes.forOneReport());
        model.addAttribute("project", project)
                .addAttribute("settings", projects.settings(project))
                .addAttribute("commit", verdict)
                .addAttribute("contents", verdict.contents())
                .addAttribute("view", view)
                .addAttribute(
                        "acceptances",
                        acceptances.covering(
                                project,
                                view.findings().stream()
                                        .flatMap(shown -> shown.merged().sightings().stream())
                                        .map(MergedFinding.Sighting::finding)));
        return "review/commit";
    }
}
