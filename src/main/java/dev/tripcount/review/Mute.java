package dev.tripcount.review;

import dev.tripcount.diff.Identity;
import dev.tripcount.diff.NormalForm;
import dev.tripcount.profile.text.Wildcards;
import dev.tripcount.storage.Ids;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Keeps one function, or those whose names match a pattern, out of verdicts, for a time. */
@Entity
public class Mute {
    @Id
    private String id;

    private String project;

    /** For one function, its name. */
    private String pattern;

    /** For one function, its key, which distinguishes it from others of the same name. */
    private @Nullable String functionMatch;
    /** The commit in which the function had that key. */
    private @Nullable String commitId;

    private String reason;
    private String who;
    private Instant createdAt;
    private Instant expiresAt;

    /** One function, by the key that it has in a commit. */
    public record Target(String key, String commit) {}

    protected Mute() {}

    public Mute(
            String project, String pattern, @Nullable Target function, String reason, String who, Instant expiresAt) {
        this.id = Ids.next();
        this.project = project;
        this.pattern = storable(pattern);
        this.functionMatch = function == null ? null : storable(function.key());
        this.commitId = function == null ? null : function.commit();
        this.reason = reason;
        this.who = who;
        this.createdAt = Ids.now();
        this.expiresAt = expiresAt;
    }

    /** @param match the function's normal form, where that is known */
    public boolean hides(String name, @Nullable String match) {
        if (functionMatch == null) {
            return Wildcards.matches(pattern, name) || Wildcards.matches(NormalForm.of(pattern), NormalForm.of(name));
        }
        return match == null
                ? NormalForm.of(pattern).equals(NormalForm.of(name))
                : Identity.same(functionMatch, storable(match));
    }

    /** The commit in which its function was picked; null for a pattern. */
    public @Nullable String commit() {
        return commitId;
    }

    public String id() {
        return id;
    }

    public Instant createdAt() {
        return createdAt;
    }

    /** PostgreSQL's text cannot hold a NUL. */
    private static String storable(String text) {
        return text.replace('\0', '\uFFFD');
    }

    public boolean expiredAt(Instant now) {
        return !now.isBefore(expiresAt);
    }

    /** @param exact true if it mutes one function, whose name is then its pattern */
    @Schema(name = "Mute")
    public record Json(
            String id,
            String project,
            String pattern,
            boolean exact,
            String reason,
            String who,
            Instant createdAt,
            Instant expiresAt,
            boolean expired) {}

    public Json json() {
        return new Json(
                id,
                project,
                pattern,
                functionMatch != null,
                reason,
                who,
                createdAt,
                expiresAt,
                expiredAt(Instant.now()));
    }
}
