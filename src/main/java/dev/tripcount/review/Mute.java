package dev.tripcount.review;

import dev.tripcount.storage.Ids;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.time.Instant;

/** Keeps the functions whose names match a pattern out of verdicts, for a time. */
@Entity
public class Mute {
    @Id
    private String id;

    private String project;
    private String pattern;
    private String reason;
    private String who;
    private Instant createdAt;
    private Instant expiresAt;

    protected Mute() {}

    Mute(String project, String pattern, String reason, String who, Instant expiresAt) {
        this.id = Ids.next();
        this.project = project;
        this.pattern = pattern;
        this.reason = reason;
        this.who = who;
        this.createdAt = Ids.now();
        this.expiresAt = expiresAt;
    }

    boolean hides(Finding finding) {
        return !expired() && finding.function() != null && matches(finding.function());
    }

    /** Only * is special. Taking each piece at its first place is enough, and never backtracks. */
    private boolean matches(String name) {
        String[] pieces = pattern.split("\\*", -1);
        String last = pieces[pieces.length - 1];
        int at = name.startsWith(pieces[0]) ? pieces[0].length() : -1;
        for (int i = 1; i < pieces.length - 1 && at >= 0; i++) {
            int found = name.indexOf(pieces[i], at);
            at = found < 0 ? -1 : found + pieces[i].length();
        }
        return pieces.length == 1
                ? name.equals(pattern)
                : at >= 0 && name.endsWith(last) && at <= name.length() - last.length();
    }

    private boolean expired() {
        return !Instant.now().isBefore(expiresAt);
    }

    @Schema(name = "Mute")
    public record Json(
            String id,
            String project,
            String pattern,
            String reason,
            String who,
            Instant createdAt,
            Instant expiresAt,
            boolean expired) {}

    Json json() {
        return new Json(id, project, pattern, reason, who, createdAt, expiresAt, expired());
    }
}
