package dev.tripcount.review.signoff;

import dev.tripcount.project.Permissions;
import dev.tripcount.project.SignOffFields;
import dev.tripcount.review.commit.CommitVerdicts;
import dev.tripcount.review.commit.Retirements;
import dev.tripcount.web.Inputs;
import java.util.List;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

@Controller
@RequestMapping("/projects/{project}")
record CommitSignOffPages(
        CommitVerdicts commits,
        Acceptances acceptances,
        Mutes mutes,
        Retirements retirements,
        Permissions permissions) {
    private static final String COMMIT_PAGE = "redirect:/projects/{project}/commits/{commit}";

    @PostMapping("/commits/{commit}/accept")
    String accept(
            @PathVariable String project,
            @PathVariable String commit,
            Acceptances.AcceptanceRequest request,
            @RequestParam(defaultValue = "1") double scale) {
        acceptances.accept(commits.get(project, commit), request.scaled(scale));
        return COMMIT_PAGE;
    }

    @PostMapping("/commits/{commit}/mute")
    String mute(@PathVariable String project, Mutes.MuteRequest request) {
        mutes.mute(project, request);
        return COMMIT_PAGE;
    }

    @PostMapping("/commits/{commit}/unaccept")
    String unaccept(@PathVariable String project, @RequestParam List<String> acceptance) {
        acceptances.undo(project, acceptance);
        return COMMIT_PAGE;
    }

    @PostMapping("/commits/{commit}/retire")
    String retire(@PathVariable String project, @RequestParam String series) {
        retirements.retire(
                project, String.valueOf(Inputs.label("series", series)), SignOffFields.who(permissions, null));
        return COMMIT_PAGE;
    }

    @PostMapping("/unretire")
    String unretire(@PathVariable String project, @RequestParam String series) {
        retirements.undo(project, String.valueOf(Inputs.label("series", series)));
        return "redirect:/projects/{project}/sign-offs";
    }
}
