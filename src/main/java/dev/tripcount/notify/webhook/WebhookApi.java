package dev.tripcount.notify.webhook;

import dev.tripcount.notify.delivery.Delivery;
import dev.tripcount.notify.delivery.DeliveryLog;
import dev.tripcount.notify.webhook.Webhooks.NewWebhook;
import dev.tripcount.notify.webhook.Webhooks.WebhookJson;
import dev.tripcount.project.Needs;
import dev.tripcount.project.Permission;
import dev.tripcount.web.ListQuery;
import dev.tripcount.web.Listing;
import dev.tripcount.web.Requests;
import dev.tripcount.web.RowTable;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** The webhook API. Even reading needs a maintainer, since a chat webhook's URL is often a secret itself. */
@RestController
@RequestMapping(Requests.API + "/projects/{project}/webhooks")
@Needs(Permission.MAINTAIN)
@Tag(name = "Notifications")
record WebhookApi(Webhooks webhooks) {

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Add a webhook; its secret is given only now")
    NewWebhook addWebhook(@PathVariable String project, @RequestBody Webhooks.WebhookRequest request) {
        return webhooks.add(project, request);
    }

    @GetMapping
    @Operation(summary = "List webhooks")
    Listing<WebhookJson> webhooks(@PathVariable String project, @ParameterObject ListQuery query) {
        return RowTable.of(WebhookJson.class, webhooks.described(project), WebhookJson::url)
                .list(query);
    }

    @DeleteMapping("/{webhook}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Remove a webhook, with what is waiting for it")
    void deleteWebhook(@PathVariable String project, @PathVariable String webhook) {
        webhooks.delete(project, webhook);
    }

    @GetMapping("/{webhook}/deliveries")
    @Operation(summary = "List a webhook's recent deliveries")
    Listing<Delivery> webhookDeliveries(
            @PathVariable String project, @PathVariable String webhook, @ParameterObject ListQuery query) {
        return RowTable.of(
                        Delivery.class, webhooks.deliveries(project, webhook, DeliveryLog.MOST_LISTED), Delivery::title)
                .list(query);
    }
}
