package dev.tripcount.access;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.profile.text.Words;
import dev.tripcount.project.Permission;
import dev.tripcount.project.Project;
import dev.tripcount.storage.Ids;
import dev.tripcount.storage.Locks;
import dev.tripcount.storage.Sha256;
import dev.tripcount.storage.Writes;
import dev.tripcount.web.Inputs;
import dev.tripcount.web.Problem;
import dev.tripcount.web.Requests;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** Projects' tokens. Each is random enough that one SHA-256 is all the hashing that it needs. */
@Service
record Tokens(JdbcClient jdbc, Writes writes) {
    private static final int SECRET_BYTES = 24;
    /** A token's last use is written no more often than this, so that reads stay reads. */
    private static final Duration USE_PRECISION = Duration.ofHours(1);

    private static final String COLUMNS =
            "select id, project, name, scope, created_at, created_by as who, last_used_at, created_by not in ('admin', 'anonymous') and not exists"
                    + " (select 1 from " + Roles.HELD
                    + " where held.account = created_by and held.project = token.project and held.role = 'MAINTAINER') as maker_gone from token";

    public enum Scope {
        UPLOAD,
        READ,
        /** Uploads, and reads verdicts but nothing else. */
        CI
    }

    /** What becomes of the tokens that someone made. */
    enum Fate {
        REVOKE,
        /** They go on working, as the admin's. */
        HAND_ON;

        static Fate named(String word) {
            return Requests.choice(Fate.class, "tokens", word);
        }
    }

    /** @param makerGone whether whoever made it could no longer do so */
    public record Token(
            String id,
            String project,
            String name,
            Scope scope,
            Instant createdAt,
            String who,
            @Nullable Instant lastUsedAt,
            boolean makerGone) {}

    /** @param token the secret, which is given this once */
    public record Issued(String id, String name, Scope scope, String token) implements Serializable {}

    Issued issue(Project project, @Nullable String name, @Nullable String scope) {
        String label = Inputs.label("name", name);
        if (label == null) {
            throw Problem.badRequest("Give the token a name, such as the job that will use it.")
                    .at("name");
        }
        Issued issued = new Issued(
                Ids.next(),
                label,
                Requests.choice(Scope.class, "scope", requireNonNullElse(scope, "")),
                "tc_" + Ids.random(SECRET_BYTES));
        writes.run(
                Locks.inside(project.name()),
                () -> jdbc.sql(
                                "insert into token (id, project, name, scope, secret_hash, created_at, created_by) values (?, ?, ?, ?, ?, ?, ?)")
                        .params(
                                issued.id(),
                                project.name(),
                                label,
                                issued.scope().name(),
                                Sha256.of(issued.token()),
                                Ids.now().atOffset(ZoneOffset.UTC),
                                Caller.current().map(Caller::name).orElse("anonymous"))
                        .update());
        return issued;
    }

    List<Token> of(Project project) {
        return jdbc.sql(COLUMNS + " where project = ? order by created_at desc")
                .param(project.name())
                .query(Token.class)
                .list();
    }

    /** By who made them. */
    Map<String, List<Token>> all() {
        return jdbc.sql(COLUMNS + " order by created_at").query(Token.class).list().stream()
                .collect(Collectors.groupingBy(Token::who));
    }

    /**
     * @param project null for all
     * @return how many there were
     */
    int settle(String maker, @Nullable String project, Fate fate) {
        return writes.get(
                Locks.accounts(),
                () -> jdbc.sql((fate == Fate.REVOKE
                                        ? "delete from token"
                                        : "update token set created_by = '" + Accounts.ADMIN + "'")
                                + " where created_by = ? and (project = ? or ?)")
                        .params(maker, requireNonNullElse(project, ""), project == null)
                        .update());
    }

    void revoke(Project project, String id) {
        if (writes.get(
                        Locks.NONE,
                        () -> jdbc.sql("delete from token where project = ? and id = ?")
                                .params(project.name(), id)
                                .update())
                == 0) {
            throw Problem.notFound(
                    "This project has no token " + Words.quoted(id) + ". It may have been revoked already.");
        }
    }

    Optional<Caller> bearerOf(String secret) {
        return jdbc.sql(COLUMNS + " where secret_hash = ?")
                .param(Sha256.of(secret))
                .query(Token.class)
                .optional()
                .map(token -> {
                    if (token.lastUsedAt() == null
                            || token.lastUsedAt().isBefore(Instant.now().minus(USE_PRECISION))) {
                        writes.run(
                                Locks.NONE,
                                () -> jdbc.sql("update token set last_used_at = ? where id = ?")
                                        .params(Ids.now().atOffset(ZoneOffset.UTC), token.id())
                                        .update());
                    }
                    return new Caller(
                            "token " + token.name(),
                            "",
                            token.project(),
                            token.scope() == Scope.READ ? Permission.READ : Permission.UPLOAD,
                            token.scope() == Scope.CI);
                });
    }
}
