package dev.tripcount.review.report;

import dev.tripcount.project.Projects;
import dev.tripcount.review.cause.Causes;
import dev.tripcount.review.commit.CommitVerdict;
import dev.tripcount.review.commit.CommitVerdicts;
import dev.tripcount.review.commit.MergedFinding;
import dev.tripcount.review.signoff.Acceptances;
import java.util.List;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.*;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;

@Controller
class CommitPage {

    private static final int MOST_IMPROVEMENTS = 10;

    private final Projects projects;
    private final CommitVerdicts commits;
    private final Causes causes;
    private final Acceptances acceptances;

    CommitPage(Projects projects, CommitVerdicts commits, Causes causes, Acceptances acceptances) {
        this.causes = causes;
        this.projects = projects;
        this.commits = commits;
        this.acceptances = acceptances;
    }

    @GetMapping("/projects/{project}/commits/{commit}")
    String show(@PathVariable String project, @PathVariable String commit, Model model) {
        CommitVerdict verdict = commits.get(project, commit);
        List<MergedFinding> shown =
                verdict.findings().stream().limit(Causes.MOST_FINDINGS).toList();
        model.addAttribute("project", project)
                .addAttribute("settings", projects.settings(project))
                .addAttribute("commit", verdict)
                .addAttribute("contents", verdict.contents())
                .addAttribute("mergedFindings", shown)
                .addAttribute(
                        "causes",
                        shown.stream()
                                .map(mergedFinding ->
                                        causes.of(mergedFinding.worst().finding()))
                                .toList())
                .addAttribute(
                        "improvements",
                        verdict.improvements().stream().limit(MOST_IMPROVEMENTS).toList())
                .addAttribute(
                        "acceptances",
                        acceptances.covering(
                                project,
                                shown.stream()
                                        .flatMap(mergedFinding -> mergedFinding.sightings().stream())
                                        .map(MergedFinding.Sighting::finding)));
        return "review/commit";
    }
}
