package dev.tripcount.notify.webhook;

import dev.tripcount.notify.delivery.Delivery;
import dev.tripcount.notify.delivery.DeliveryLog;
import dev.tripcount.notify.outbound.AllowedHosts;
import dev.tripcount.profile.text.Words;
import dev.tripcount.project.Projects;
import dev.tripcount.storage.Ids;
import dev.tripcount.storage.Locks;
import dev.tripcount.storage.Writes;
import dev.tripcount.web.Problem;
import dev.tripcount.web.Requests;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** Adds and removes a project's webhooks. */
@Service
record Webhooks(JdbcClient jdbc, Projects projects, AllowedHosts hosts, DeliveryLog log, Writes writes) {
    record WebhookRequest(@Nullable String url) {}

    /** The only response that ever contains the secret. */
    public record NewWebhook(String id, String url, String secret, Instant createdAt) {}

    /** @param lastError null unless a message is stuck or has failed */
    @Schema(name = "Webhook")
    public record WebhookJson(
            String id,
            String url,
            Instant createdAt,
            @Nullable String lastError) {}

    private static final int MOST = 10;

    NewWebhook add(String project, WebhookRequest request) {
        NewWebhook hook = new NewWebhook(
                Ids.next(), hosts.checked("url", request.url()).toString(), Webhook.newSecret(), Ids.now());
        writes.run(projects.locksToWrite(project, Locks.within(project, Locks.Topic.NOTIFICATIONS)), () -> {
            if (of(projects.getOrCreate(project).name()).size() >= MOST) {
                throw Problem.badRequest("A project can have " + MOST + " webhooks. Remove one first.");
            }
            jdbc.sql("insert into webhook (id, project, url, secret, site_url, created_at) values (?, ?, ?, ?, ?, ?)")
                    .params(hook.id(), project, hook.url(), hook.secret(), Requests.baseUrl())
                    .param(hook.createdAt().atOffset(ZoneOffset.UTC))
                    .update();
        });
        return hook;
    }

    List<Webhook> of(String project) {
        return jdbc.sql("select * from webhook where project = ? order by created_at")
                .param(project)
                .query(Webhook.class)
                .list();
    }

    List<WebhookJson> described(String project) {
        return of(projects.get(project).name()).stream()
                .map(hook -> new WebhookJson(
                        hook.id(),
                        hook.url(),
                        hook.createdAt(),
                        log.lastFailure(project, hook.id()).map(Delivery::error).orElse(null)))
                .toList();
    }

    List<Delivery> deliveries(String project, String id, int most) {
        return log.recent(project, get(project, id).id(), most);
    }

    void delete(String project, String id) {
        writes.run(Locks.within(project, Locks.Topic.NOTIFICATIONS), () -> {
            log.forget(get(project, id).id());
            jdbc.sql("delete from webhook where id = ?").param(id).update();
        });
    }

    private Webhook get(String project, String id) {
        return of(project).stream()
                .filter(hook -> hook.id().equals(id))
                .findFirst()
                .orElseThrow(
                        () -> Problem.notFound("The project " + project + " has no webhook " + Words.quoted(id) + "."));
    }
}
