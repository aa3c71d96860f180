package dev.tripcount.notify.webhook;

import dev.tripcount.notify.delivery.Delivery;
import dev.tripcount.notify.delivery.DeliveryLog;
import dev.tripcount.notify.webhook.Webhooks.WebhookJson;
import dev.tripcount.project.SettingsSection;
import dev.tripcount.web.form.NextPage;
import jakarta.servlet.http.HttpSession;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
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
record WebhookPages(Webhooks webhooks) implements SettingsSection {
    public record Row(WebhookJson hook, List<Delivery> deliveries) {}

    public record Added(@Nullable String url, String secret) implements Serializable {}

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
    String add(@PathVariable String project, Webhooks.WebhookRequest request, HttpSession session) {
        NextPage.giveOnce(
                session,
                "/projects/" + project + "/settings",
                "newWebhook",
                waiting -> waiting instanceof Added added && Objects.equals(added.url(), request.url()),
                () -> new Added(request.url(), webhooks.add(project, request).secret()));
        return "redirect:/projects/{project}/settings#webhooks";
    }

    @PostMapping("/remove-webhook")
    String remove(@PathVariable String project, @RequestParam String webhook) {
        webhooks.delete(project, webhook);
        return "redirect:/projects/{project}/settings#webhooks";
    }
}
