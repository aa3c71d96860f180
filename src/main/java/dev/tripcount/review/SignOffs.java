package dev.tripcount.review;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.profile.Words;
import dev.tripcount.project.Permissions;
import dev.tripcount.project.Projects;
import dev.tripcount.run.Run;
import dev.tripcount.storage.Ids;
import dev.tripcount.storage.Writes;
import dev.tripcount.web.Inputs;
import dev.tripcount.web.Problem;
import dev.tripcount.web.Requests;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Service;

/** Accepts findings and mutes functions, and undoes either. Each takes effect on the stored checks at once. */
@Service
public class SignOffs {
    private static final Duration USUAL_MUTE = Duration.ofDays(30);

    /**
     * @param function a finding's function, by name or key; null for all the open findings
     * @param kind "total" for just the finding about the whole program
     */
    public record AcceptanceRequest(
            @Nullable String function,
            @Nullable String kind,
            @Nullable String reason,
            @Nullable Double ceiling,
            @Nullable String who) {}

    /** @param expiresAt a time or a date; 30 days from now if null */
    public record MuteRequest(
            @Nullable String pattern,
            @Nullable String reason,
            @Nullable String expiresAt,
            @Nullable String who) {}

    private final Checks checks;
    private final Projects projects;
    private final AcceptanceRepository acceptances;
    private final MuteRepository mutes;
    private final Permissions permissions;
    private final Writes writes;

    SignOffs(
            Checks checks,
            Projects projects,
            AcceptanceRepository acceptances,
            MuteRepository mutes,
            Permissions permissions,
            Writes writes) {
        this.permissions = permissions;
        this.checks = checks;
        this.projects = projects;
        this.acceptances = acceptances;
        this.mutes = mutes;
        this.writes = writes;
    }

    public List<Acceptance.Json> accept(Run run, AcceptanceRequest request) {
        String reason = reason(request.reason());
        String who = who(request.who());
        return writes.get(() -> {
            List<Acceptance> made = wanted(checks.of(run), request).stream()
                    .map(finding -> acceptances.save(new Acceptance(run, finding, request.ceiling(), reason, who)))
                    .toList();
            checks.signOffAgain(run.project());
            return made.stream().map(Acceptance::json).toList();
        });
    }

    private static List<Finding> wanted(Check check, AcceptanceRequest request) {
        String name = request.function() == null || request.function().isEmpty() ? null : request.function();
        Finding.Kind kind = request.kind() == null ? null : Requests.choice(Finding.Kind.class, "kind", request.kind());
        List<Finding> wanted = check.open().stream()
                .filter(finding -> kind == null || finding.kind() == kind)
                .filter(finding -> name == null
                        || finding.withCallees()
                                .anyMatch(it -> name.equals(it.function()) || name.equals(it.functionKey())))
                .toList();
        if (wanted.isEmpty()) {
            throw new Problem(
                    HttpStatus.CONFLICT,
                    "This run has no open finding" + (name == null ? "" : " for " + Words.quoted(name))
                            + ". An inherited one is accepted on the run in which it was first found.");
        }
        if (name != null
                && wanted.stream()
                                .filter(finding -> finding.kind() == Finding.Kind.FUNCTION)
                                .count()
                        > 1) {
            throw Problem.badRequest(
                    "Several findings are about a function named " + Words.quoted(name) + ". Give its function_key.");
        }
        Double ceiling = request.ceiling();
        if (ceiling != null && (wanted.size() > 1 || !(ceiling >= wanted.get(0).after()) || ceiling.isInfinite())) {
            throw Problem.badRequest("A ceiling goes with one finding, and must be at least what that has reached: "
                    + BigDecimal.valueOf(wanted.get(0).after())
                            .stripTrailingZeros()
                            .toPlainString() + ".");
        }
        return wanted;
    }

    public void unaccept(String project, String id) {
        writes.run(() -> {
            acceptances.delete(acceptances.findByProjectAndId(project, id).orElseThrow(() -> gone("acceptance", id)));
            checks.signOffAgain(project);
        });
    }

    /** The newest first. */
    public List<Acceptance.Json> acceptances(String project) {
        return acceptances.findByProjectOrderByCreatedAt(projects.get(project).name()).stream()
                .map(Acceptance::json)
                .sorted(Comparator.comparing(Acceptance.Json::createdAt).reversed())
                .toList();
    }

    public Mute.Json mute(String project, MuteRequest request) {
        String pattern = Inputs.text("pattern", request.pattern());
        if (pattern == null) {
            throw Problem.badRequest("Give a pattern: a function's name, in which * stands for any text.");
        }
        Instant expiry = Objects.requireNonNullElseGet(
                Inputs.time("expires_at", request.expiresAt()), () -> Ids.now().plus(USUAL_MUTE));
        if (expiry.isBefore(Instant.now())) {
            throw Problem.badRequest("expires_at is in the past. Give a later time.");
        }
        Mute mute =
                new Mute(projects.get(project).name(), pattern, reason(request.reason()), who(request.who()), expiry);
        writes.run(() -> {
            mutes.save(mute);
            checks.signOffAgain(project);
        });
        return mute.json();
    }

    public void unmute(String project, String id) {
        writes.run(() -> {
            mutes.delete(mutes.findByProjectAndId(project, id).orElseThrow(() -> gone("mute", id)));
            checks.signOffAgain(project);
        });
    }

    public List<Mute.Json> mutes(String project) {
        return mutes.findByProjectOrderByCreatedAtDesc(projects.get(project).name()).stream()
                .map(Mute::json)
                .toList();
    }

    private static String reason(@Nullable String given) {
        String reason = Inputs.text("reason", given);
        if (reason == null) {
            throw Problem.badRequest("Give a reason, so that the next reader knows why.");
        }
        return reason;
    }

    /** Without sign-in, there is only the caller's word. */
    private String who(@Nullable String given) {
        return permissions.caller().orElseGet(() -> requireNonNullElse(Inputs.label("who", given), "anonymous"));
    }

    private static Problem gone(String what, String id) {
        return Problem.notFound(
                "This project has no " + what + " " + Words.quoted(id) + ". It may have been undone already.");
    }
}
