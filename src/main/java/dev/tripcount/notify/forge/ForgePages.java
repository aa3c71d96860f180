package dev.tripcount.notify.forge;

import dev.tripcount.notify.delivery.DeliveryLog;
import dev.tripcount.notify.forge.ForgeReports.ForgeTest;
import dev.tripcount.project.SettingsSection;
import dev.tripcount.project.SettingsView;
import dev.tripcount.web.Problem;
import jakarta.servlet.http.HttpServletResponse;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.*;

@Controller
@RequestMapping("/projects/{project}")
@Order(1)
class ForgePages implements SettingsSection {
    private final Forges forges;
    private final ForgeReports reports;
    private final SettingsView settings;

    ForgePages(Forges forges, ForgeReports reports, SettingsView settings) {
        this.forges = forges;
        this.reports = reports;
        this.settings = settings;
    }

    @Override
    public String fill(String project, Model model) {
        model.addAttribute("forgeKinds", Forge.Kind.values());
        forges.find(project)
                .ifPresent(forge -> model.addAttribute("forge", reports.describe(forge))
                        .addAttribute("forgeDeliveries", reports.deliveries(forge, DeliveryLog.MOST_SHOWN)));
        return "notify/forge";
    }

    @PostMapping("/forge")
    String saveAndTest(
            @PathVariable String project,
            @ModelAttribute("forgeForm") Forges.ForgeRequest request,
            Model model,
            HttpServletResponse response) {
        try {
            model.addAttribute("forgeTest", reports.test(forges.save(project, request)));
        } catch (Problem refused) {
            response.setStatus(refused.getStatusCode().value());
            model.addAttribute("forgeTest", new ForgeTest(false, "Not saved: " + refused.detail()));
        }
        return settings.show(project, model);
    }

    @PostMapping("/remove-forge")
    String remove(@PathVariable String project) {
        forges.delete(project);
        return "redirect:/projects/{project}/settings";
    }
}
