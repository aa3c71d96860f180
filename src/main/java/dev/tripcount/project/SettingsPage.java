package dev.tripcount.project;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Map;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import tools.jackson.databind.node.JsonNodeFactory;

@Controller
@RequestMapping("/projects/{project}")
record SettingsPage(Projects projects, SettingsView view) {

    @GetMapping("/settings")
    @Needs(Permission.READ)
    String show(@PathVariable String project, Model model, HttpServletRequest request) {
        // Without sign-in there is no session yet, and both clicks of a double click must be in the same one.
        request.getSession();
        return view.show(project, model);
    }

    @PostMapping("/settings")
    String save(@PathVariable String project, @RequestParam Map<String, String> form) {
        projects.change(projects.get(project).name(), SettingsForm.changes(form));
        return "redirect:/projects/{project}/settings?saved=true";
    }

    @PostMapping("/badge")
    String publishBadge(@PathVariable String project, @RequestParam boolean open) {
        projects.change(
                projects.get(project).name(),
                JsonNodeFactory.instance.objectNode().put("public_badge", open));
        return "redirect:/projects/{project}/settings#badge";
    }

    @PostMapping("/visibility")
    @Needs(Permission.ADMINISTER)
    String setVisibility(@PathVariable String project, @RequestParam String visibility) {
        projects.change(
                projects.get(project).name(),
                JsonNodeFactory.instance.objectNode().put("visibility", visibility));
        return "redirect:/projects/{project}/settings#visibility";
    }

    @PostMapping("/delete")
    @Needs(Permission.ADMINISTER)
    String delete(@PathVariable String project) {
        projects.delete(project);
        return "redirect:/";
    }
}
