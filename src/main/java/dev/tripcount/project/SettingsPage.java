package dev.tripcount.project;

import dev.tripcount.storage.StoredJson;
import dev.tripcount.web.Problem;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Map;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import tools.jackson.databind.node.ObjectNode;

@Controller
@RequestMapping("/projects/{project}")
class SettingsPage {
    private static final int DELETIONS = 10;

    private final Projects projects;
    private final Deletions deletions;

    SettingsPage(Projects projects, Deletions deletions) {
        this.deletions = deletions;
        this.projects = projects;
    }

    @GetMapping("/settings")
    String show(@PathVariable String project, Model model) {
        model.addAttribute("project", project)
                .addAttribute("groups", SettingsForm.GROUPS)
                .addAttribute("deletions", deletions.of(project, DELETIONS))
                .addAttribute(
                        "values",
                        StoredJson.MAPPER.valueToTree(projects.get(project).settings()))
                .addAttribute("defaults", StoredJson.MAPPER.valueToTree(ProjectSettings.DEFAULTS));
        return "project/settings";
    }

    @PostMapping("/settings")
    String save(
            @PathVariable String project,
            @RequestParam Map<String, String> form,
            Model model,
            HttpServletResponse response) {
        ObjectNode changes = SettingsForm.changes(form);
        try {
            projects.change(projects.get(project).name(), changes);
            return "redirect:/projects/{project}/settings?saved=true";
        } catch (Problem refused) {
            response.setStatus(refused.getStatusCode().value());
            String page = show(project, model);
            model.addAttribute("values", changes).addAttribute("refusal", SettingsForm.labelled(refused.detail()));
            return page;
        }
    }

    @PostMapping("/delete")
    @Needs(Permission.ADMINISTER)
    String delete(@PathVariable String project) {
        projects.delete(project);
        return "redirect:/";
    }
}
