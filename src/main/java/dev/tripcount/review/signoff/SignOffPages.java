package dev.tripcount.review.signoff;

import dev.tripcount.review.commit.Retirements;
import dev.tripcount.run.metric.RequestedRuns;
import dev.tripcount.web.ListQuery;
import dev.tripcount.web.Listing;
import java.util.List;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;

@Controller
record SignOffPages(RequestedRuns requested, Acceptances acceptances, Mutes mutes, Retirements retirements) {

    @GetMapping("/projects/{project}/sign-offs")
    String show(@PathVariable String project, ListQuery query, Model model) {
        model.addAttribute("project", project)
                .addAttribute("list", Listing.of(SignOff.of(acceptances.of(project)), query))
                .addAttribute("retirements", retirements.of(project))
                .addAttribute("mutes", mutes.of(project));
        return "review/sign-offs";
    }

    @PostMapping("/runs/{id}/accept")
    String accept(
            @PathVariable String id,
            Acceptances.AcceptanceRequest request,
            @RequestParam(defaultValue = "1") double scale) {
        acceptances.accept(requested.judged(id), request.scaled(scale));
        return "redirect:/runs/{id}/check";
    }

    @PostMapping("/runs/{id}/mute")
    String muteFromCheck(@PathVariable String id, Mutes.MuteRequest request) {
        mutes.mute(requested.get(id).project(), request);
        return "redirect:/runs/{id}/check";
    }

    @PostMapping("/runs/{id}/unaccept")
    String unacceptFromCheck(@PathVariable String id, @RequestParam List<String> acceptance) {
        acceptances.undo(requested.get(id).project(), acceptance);
        return "redirect:/runs/{id}/check";
    }

    @PostMapping("/projects/{project}/unaccept")
    String unaccept(@PathVariable String project, @RequestParam List<String> acceptance) {
        acceptances.undo(project, acceptance);
        return "redirect:/projects/{project}/sign-offs";
    }

    @PostMapping("/projects/{project}/mute")
    String mute(@PathVariable String project, Mutes.MuteRequest request) {
        mutes.mute(project, request);
        return "redirect:/projects/{project}/sign-offs";
    }

    @PostMapping("/projects/{project}/unmute")
    String unmute(@PathVariable String project, @RequestParam String mute) {
        mutes.undo(project, mute);
        return "redirect:/projects/{project}/sign-offs";
    }
}
