package dev.tripcount.review.signoff;

import dev.tripcount.review.AcceptanceRepository;
import dev.tripcount.review.Finding;
import dev.tripcount.review.baseline.Track;
import dev.tripcount.review.measurement.Measurement;
import dev.tripcount.review.measurement.Rechecks;
import dev.tripcount.review.verdict.FindingStateLoader;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import java.util.Optional;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/**
 * Keeps each acceptance's idea of its rise up to date with the pushes that it covers. It is stored, since the runs of a
 * branch may be gone by the time that its squash is judged.
 */
@Component
class LaterPushes {
    private final AcceptanceRepository acceptances;
    private final FindingStateLoader stateLoader;
    private final Runs runs;

    LaterPushes(AcceptanceRepository acceptances, FindingStateLoader stateLoader, Runs runs) {
        this.acceptances = acceptances;
        this.stateLoader = stateLoader;
        this.runs = runs;
    }

    @EventListener
    void measured(Rechecks.Saved saved) {
        Measurement push = saved.measurement();
        if (push.onMain() || push.changes().rises().isEmpty()) {
            return;
        }
        for (Run run : runs.findAll(saved.runs().subList(0, 1))) {
            for (Finding finding : stateLoader.own(Track.of(run), push, run).findings()) {
                Optional.ofNullable(finding.acceptance())
                        .flatMap(acceptances::findById)
                        .filter(it -> it.ref().isSameChange(run.labels().ref())
                                && !push.committedAt().isBefore(it.committedAt()))
                        .ifPresent(it -> acceptances.setLatestRise(it.id(), finding.added()));
            }
        }
    }
}
