package dev.tripcount.project;

import dev.tripcount.storage.StoredJson;
import dev.tripcount.web.PublicUrl;
import java.util.List;
import org.springframework.stereotype.Component;
import org.springframework.ui.Model;

/** Fills the settings page. */
@Component
record SettingsView(
        Projects projects,
        Deletions deletions,
        Permissions permissions,
        PublicUrl publicUrl,
        List<SettingsSection> sections) {
    private static final int DELETIONS = 10;

    String show(String project, Model model) {
        ProjectSettings settings = projects.get(project).settings();
        model.addAttribute("project", project)
                .addAttribute("site", publicUrl.get())
                .addAttribute("publicBadge", settings.publicBadge())
                .addAttribute("isPublic", projects.get(project).visibility() == Project.Visibility.PUBLIC)
                .addAttribute("groups", SettingsForm.GROUPS)
                .addAttribute("deletions", deletions.of(project, DELETIONS))
                .addAttribute("values", StoredJson.MAPPER.valueToTree(settings))
                .addAttribute("defaults", StoredJson.MAPPER.valueToTree(ProjectSettings.DEFAULTS))
                .addAttribute(
                        "sections",
                        permissions.allow(Permission.MAINTAIN, project)
                                ? sections.stream()
                                        .map(section -> section.fill(project, model))
                                        .toList()
                                : List.of());
        return "project/settings";
    }
}
