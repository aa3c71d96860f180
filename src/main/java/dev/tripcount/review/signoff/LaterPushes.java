package dev.tripcount.review.signoff;

import dev.tripcount.commit.CommitRun;
import dev.tripcount.review.AcceptanceRepository;
import dev.tripcount.review.Finding;
import dev.tripcount.review.measurement.MeasureJob;
import dev.tripcount.review.measurement.Measurement;
import dev.tripcount.review.verdict.Verdicts;
import java.util.Collections;
import java.util.Comparator;
import java.util.Optional;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/**
 * Keeps each acceptance's idea of its rise up to date with the pushes that it covers. It is stored, since the runs of a
 * branch may be gone by the time that its squash is judged.
 */
@Component
record LaterPushes(AcceptanceRepository acceptances, Verdicts verdicts) {

    @EventListener
    void measured(MeasureJob.Saved saved) {
        Measurement push = saved.measurement();
        CommitRun run = Collections.max(saved.commit().runs(), Comparator.comparing(CommitRun::createdAt));
        if (push.onMain()
                || push.changes().rises().isEmpty()
                || !acceptances.existsBySeries(run.series().id())) {
            return;
        }
        for (Finding finding : verdicts.judge(run.track().project())
                .states(run.track())
                .own(run)
                .orElseThrow()
                .findings()) {
            Optional.ofNullable(finding.acceptance())
                    .flatMap(acceptances::findById)
                    .filter(it -> it.ref().isSameChange(run.ref())
                            && !push.committedAt().isBefore(it.committedAt()))
                    .ifPresent(it -> acceptances.setLatestRise(it.id(), finding.added()));
        }
    }
}
