package dev.tripcount.notify.forge;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.notify.delivery.DeliveryLog;
import dev.tripcount.notify.delivery.DeliveryQueue;
import dev.tripcount.notify.outbound.AllowedHosts;
import dev.tripcount.profile.text.Words;
import dev.tripcount.project.Projects;
import dev.tripcount.storage.Ids;
import dev.tripcount.storage.Locks;
import dev.tripcount.storage.Writes;
import dev.tripcount.web.Inputs;
import dev.tripcount.web.Problem;
import dev.tripcount.web.Requests;
import java.net.URI;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** Stores and validates each project's forge settings. */
@Service
record Forges(
        JdbcClient jdbc, Projects projects, AllowedHosts hosts, DeliveryQueue queue, DeliveryLog log, Writes writes) {
    /** @param token may be left out while the kind and the address stay the same */
    record ForgeRequest(
            @Nullable String kind,
            @Nullable String apiUrl,
            @Nullable String repository,
            @Nullable String token) {
        @Override
        public String toString() {
            return kind + " " + repository;
        }
    }

    private static final String NAME = "(?!\\.+(?:/|$))[\\w.-]+";

    Optional<Forge> find(String project) {
        return jdbc.sql("select * from forge where project = ?")
                .param(project)
                .query(Forge.class)
                .optional();
    }

    Forge get(String project) {
        return find(projects.get(project).name())
                .orElseThrow(() ->
                        Problem.notFound("The project " + project + " has no Git host. Set one up in its settings."));
    }

    Forge save(String project, ForgeRequest request) {
        Forge.Kind kind = Requests.choice(Forge.Kind.class, "kind", requireNonNullElse(request.kind(), ""));
        String apiUrl = apiUrl(request);
        String repository = repository(request, kind);
        String siteUrl = Requests.baseUrl();
        return writes.get(projects.locksToWrite(project, Locks.within(project, Locks.Topic.NOTIFICATIONS)), () -> {
            Optional<Forge> old = find(projects.getOrCreate(project).name());
            Optional<Forge> sameHost =
                    old.filter(it -> it.kind() == kind && it.apiUrl().equals(apiUrl));
            // A stored token must never be sent to any address but the one that it was given for.
            String token = token(request)
                    .or(() -> sameHost.map(Forge::token))
                    .orElseThrow(() -> Problem.badRequest(
                                    "Give a token. It is needed again whenever the kind or the address changes.")
                            .at("token"));
            // Keep the id, and with it the messages that could not be delivered to a wrong or old address.
            String id = old.map(Forge::id).orElseGet(Ids::next);
            if (sameHost.filter(it -> it.repository().equals(repository)).isEmpty()) {
                jdbc.sql("delete from forge_comment where forge = ?").param(id).update();
            }
            jdbc.sql(
                            old.isPresent()
                                    ? "update forge set kind = ?, api_url = ?, repository = ?, token = ?, site_url = ? where project = ? and id = ?"
                                    : "insert into forge (kind, api_url, repository, token, site_url, project, id) values (?, ?, ?, ?, ?, ?, ?)")
                    .params(kind.name(), apiUrl, repository, token, siteUrl, project, id)
                    .update();
            queue.resume(id);
            return get(project);
        });
    }

    private String apiUrl(ForgeRequest request) {
        URI url = hosts.checked("api_url", request.apiUrl());
        if (url.getRawQuery() != null || url.getRawFragment() != null) {
            throw Problem.badRequest("api_url holds a ? or a #. Give only the root of the API.");
        }
        return url.toString().replaceFirst("/+$", "");
    }

    private static String repository(ForgeRequest request, Forge.Kind kind) {
        String repository = requireNonNullElse(Inputs.label("repository", request.repository()), "");
        // GitLab has nested groups, and also accepts a numeric project id.
        if (!repository.matches(
                kind == Forge.Kind.GITLAB ? "\\d+|" + NAME + "(?:/" + NAME + ")+" : NAME + "/" + NAME)) {
            throw Problem.badRequest(
                    "repository must be an owner and a name, such as acme/shop, not " + Words.quoted(repository) + ".");
        }
        return repository;
    }

    private static Optional<String> token(ForgeRequest request) {
        String token = Inputs.text("token", request.token());
        if (token != null && !token.matches("\\p{Graph}+")) {
            throw Problem.badRequest("The token holds a space, or a character that no token has. Copy it again.")
                    .at("token");
        }
        return Optional.ofNullable(token);
    }

    void delete(String project) {
        writes.run(Locks.within(project, Locks.Topic.NOTIFICATIONS), () -> {
            log.forget(get(project).id());
            jdbc.sql("delete from forge where project = ?").param(project).update();
        });
    }
}
