package dev.tripcount.notify.forge;

import dev.tripcount.notify.delivery.DeliveryLog;
import dev.tripcount.project.SettingsSection;
import dev.tripcount.web.form.NextPage;
import jakarta.servlet.http.HttpSession;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;

@Controller
@RequestMapping("/projects/{project}")
@Order(1)
record ForgePages(Forges forges, ForgeReports reports) implements SettingsSection {

    @Override
    public String fill(String project, Model model) {
        model.addAttribute("forgeKinds", Forge.Kind.values());
        forges.find(project)
                .ifPresent(forge -> model.addAttribute("forge", reports.describe(forge))
                        .addAttribute("forgeDeliveries", reports.deliveries(forge, DeliveryLog.MOST_SHOWN)));
        return "notify/forge";
    }

    @PostMapping("/forge")
    String saveAndTest(@PathVariable String project, Forges.ForgeRequest request, HttpSession session) {
        NextPage.give(
                session,
                "/projects/" + project + "/settings",
                "forgeTest",
                reports.test(forges.save(project, request)));
        return "redirect:/projects/{project}/settings#forge";
    }

    @PostMapping("/remove-forge")
    String remove(@PathVariable String project) {
        forges.delete(project);
        return "redirect:/projects/{project}/settings";
    }
}
