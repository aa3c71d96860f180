package dev.tripcount.notify;

import dev.tripcount.notify.delivery.DeliveryQueue;
import dev.tripcount.notify.delivery.Destinations;
import dev.tripcount.review.cause.CauseFinder;
import dev.tripcount.review.cause.Causes;
import dev.tripcount.review.commit.CommitVerdict;
import dev.tripcount.review.commit.CommitVerdicts;
import dev.tripcount.storage.Locks;
import dev.tripcount.storage.Writes;
import dev.tripcount.storage.job.JobHandler;
import dev.tripcount.storage.job.Jobs;
import java.util.List;
import org.springframework.stereotype.Component;

/** Writes a commit's comment and webhook events to the outbox, after its status. They name lines, which takes longer. */
@Component
record ReportJob(
        CommitVerdicts commits, CauseFinder finder, Destinations destinations, DeliveryQueue deliveries, Writes writes)
        implements JobHandler {
    static final String KIND = "report";

    @Override
    public String kind() {
        return KIND;
    }

    /** A report whose lines cannot be read is sent without them, and again once they can. */
    @Override
    public void run(Jobs.Marks marks) {
        String project = marks.job().project();
        Causes causes = finder.forOneReport();
        List<CommitVerdict> before = commits.all(project, marks.job().subject());
        // A draft, which finds the lines while no lock is held.
        if (destinations.of(project).stream()
                .flatMap(destination -> destination.reports(before, causes).stream())
                .toList()
                .isEmpty()) {
            return;
        }
        writes.run(Locks.within(project, Locks.Topic.NOTIFICATIONS), () -> {
            List<CommitVerdict> verdicts = commits.all(project, marks.job().subject());
            destinations
                    .of(project)
                    .forEach(destination -> destination
                            .reports(verdicts, causes.known())
                            .forEach(message -> deliveries.add(project, destination.id(), message)));
        });
        causes.requireAll();
    }
}
