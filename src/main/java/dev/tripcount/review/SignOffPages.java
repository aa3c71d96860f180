package dev.tripcount.review;

import dev.tripcount.run.Runs;
import dev.tripcount.web.ListQuery;
import dev.tripcount.web.Listing;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;

@Controller
class SignOffPages {
    private final Runs runs;
    private final SignOffs signOffs;

    SignOffPages(Runs runs, SignOffs signOffs) {
        this.runs = runs;
        this.signOffs = signOffs;
    }

    @GetMapping("/projects/{project}/sign-offs")
    String show(@PathVariable String project, ListQuery query, Model model) {
        model.addAttribute("project", project)
                .addAttribute("list", Listing.of(signOffs.acceptances(project), query))
                .addAttribute("mutes", signOffs.mutes(project));
        return "review/sign-offs";
    }

    @PostMapping("/runs/{id}/accept")
    String accept(@PathVariable String id, SignOffs.AcceptanceRequest request) {
        signOffs.accept(runs.get(id), request);
        return "redirect:/runs/{id}/check";
    }

    @PostMapping("/runs/{id}/unaccept")
    String unacceptFromCheck(@PathVariable String id, @RequestParam String acceptance) {
        signOffs.unaccept(runs.get(id).project(), acceptance);
        return "redirect:/runs/{id}/check";
    }

    @PostMapping("/projects/{project}/unaccept")
    String unaccept(@PathVariable String project, @RequestParam String acceptance) {
        signOffs.unaccept(project, acceptance);
        return "redirect:/projects/{project}/sign-offs";
    }

    @PostMapping("/projects/{project}/mute")
    String mute(@PathVariable String project, SignOffs.MuteRequest request) {
        signOffs.mute(project, request);
        return "redirect:/projects/{project}/sign-offs";
    }

    @PostMapping("/projects/{project}/unmute")
    String unmute(@PathVariable String project, @RequestParam String mute) {
        signOffs.unmute(project, mute);
        return "redirect:/projects/{project}/sign-offs";
    }
}
