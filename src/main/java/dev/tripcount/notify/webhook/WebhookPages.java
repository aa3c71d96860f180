package dev.tripcount.notify.webhook;

import dev.tripcount.notify.delivery.Delivery;
import dev.tripcount.notify.delivery.DeliveryLog;
import dev.tripcount.notify.webhook.Webhooks.WebhookJson;
import dev.tripcount.project.SettingsSection;
import dev.tripcount.project.SettingsView;
import dev.tripcount.web.Problem;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

@Controller
@RequestMapping("/projects/{project}")
@Order(2)
class WebhookPages implements SettingsSection {
    public record Row(WebhookJson hook, List<Delivery> deliveries) {}

    private final Webhooks webhooks;
    private final SettingsView settings;

    WebhookPages(Webhooks webhooks, SettingsView settings) {
        this.webhooks = webhooks;
        this.settings = settings;
    }

    @Override
    public String fill(String project, Model model) {
        model.addAttribute(
                "webhooks",
                webhooks.described(project).stream()
                        .map(hook -> new Row(hook, webhooks.deliveries(project, hook.id(), DeliveryLog.MOST_SHOWN)))
                        .toList());
        return "notify/webhooks";
    }

    @PostMapping("/webhooks")
    String add(
            @PathVariable String project, Webhooks.WebhookRequest request, Model model, HttpServletResponse response) {
        try {
            model.addAttribute("newWebhook", webhooks.add(project, request));
            response.setHeader("Cache-Control", "no-store");
        } catch (Problem refused) {
            response.setStatus(refused.getStatusCode().value());
            model.addAttribute("webhookRefusal", refused.detail()).addAttribute("webhookUrl", request.url());
        }
        return settings.show(project, model);
    }

    @PostMapping("/remove-webhook")
    String remove(@PathVariable String project, @RequestParam String webhook) {
        webhooks.delete(project, webhook);
        return "redirect:/projects/{project}/settings#webhooks";
    }
}
