package dev.tripcount.review.signoff;

import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.text.Words;
import dev.tripcount.project.Permissions;
import dev.tripcount.project.Projects;
import dev.tripcount.project.SignOffFields;
import dev.tripcount.review.Mute;
import dev.tripcount.review.MuteRepository;
import dev.tripcount.review.SignedOff;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.run.query.RunView;
import dev.tripcount.run.query.RunViews;
import dev.tripcount.storage.Ids;
import dev.tripcount.storage.Locks;
import dev.tripcount.storage.Writes;
import dev.tripcount.web.Inputs;
import dev.tripcount.web.Problem;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Service;

/** Creates, lists and undoes mutes of functions. */
@Service
record Mutes(
        MuteRepository repository,
        Projects projects,
        Runs runs,
        RunViews views,
        Permissions permissions,
        Writes writes,
        ApplicationEventPublisher events) {
    private static final Duration USUAL_TERM = Duration.ofDays(30);
    private static final int LONGEST_NAME = 1_000;

    /**
     * @param function instead of a pattern, one function of {@code run}, by name or key
     * @param expiresAt a time or a date; 30 days from now if null
     */
    record MuteRequest(
            @Nullable String pattern,
            @Nullable String run,
            @Nullable String function,
            @Nullable String reason,
            @Nullable String expiresAt,
            @Nullable String who) {}

    Mute.Json mute(String project, MuteRequest request) {
        String pattern = Inputs.text("pattern", request.pattern());
        Mute.Target target = null;
        if (pattern == null && request.run() != null && request.function() != null) {
            Run run = run(project, request.run());
            RunView view = views.of(run);
            FunctionCounts function = view.counts(request.function());
            pattern = Words.shortened(function.name(), LONGEST_NAME);
            target = new Mute.Target(view.key(function), run.commitKey());
        } else if (pattern == null || request.function() != null) {
            throw Problem.badRequest(
                            "Give either a pattern, in which * stands for any text, or a run and one function of it.")
                    .at("pattern");
        }
        Instant expiry = Objects.requireNonNullElseGet(
                Inputs.time("expires_at", request.expiresAt()), () -> Ids.now().plus(USUAL_TERM));
        if (expiry.isBefore(Instant.now())) {
            throw Problem.badRequest("expires_at is in the past. Give a later time.");
        }
        Mute mute = new Mute(
                projects.get(project).name(),
                pattern,
                target,
                SignOffFields.reason(request.reason()),
                SignOffFields.who(permissions, request.who()),
                expiry);
        return writes.get(Locks.within(project, Locks.Topic.SIGN_OFFS), () -> {
            events.publishEvent(new SignedOff(project));
            return repository.save(mute).json();
        });
    }

    private Run run(String project, String id) {
        return runs.getAll(project, List.of(id)).get(0);
    }

    void undo(String project, String id) {
        writes.run(Locks.within(project, Locks.Topic.SIGN_OFFS), () -> {
            repository.delete(
                    repository.findByProjectAndId(project, id).orElseThrow(() -> SignOffFields.gone("mute", id)));
            events.publishEvent(new SignedOff(project));
        });
    }

    /** The newest first. */
    List<Mute.Json> of(String project) {
        return repository
                .findByProjectOrderByCreatedAtDesc(projects.get(project).name())
                .stream()
                .map(Mute::json)
                .toList();
    }
}
