package dev.tripcount.notify;

import dev.tripcount.notify.delivery.Delivery;
import dev.tripcount.notify.delivery.DeliveryLog;
import dev.tripcount.notify.delivery.Destination;
import dev.tripcount.notify.delivery.Destinations;
import dev.tripcount.profile.text.Words;
import dev.tripcount.project.Needs;
import dev.tripcount.project.Permission;
import dev.tripcount.review.verdict.CommitNames;
import dev.tripcount.storage.job.Jobs;
import dev.tripcount.web.Inputs;
import dev.tripcount.web.Problem;
import dev.tripcount.web.Requests;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.Optional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** Lets a CI job end without failing, once the Git host's status holds the merge in its place. */
@RestController
@Tag(name = "Notifications")
record StatusApi(Jobs jobs, Destinations destinations, DeliveryLog log, CommitNames names) {

    @GetMapping(Requests.API + "/projects/{project}/commits/{commit}/status")
    @Needs(Permission.UPLOAD)
    @Operation(
            summary = "Get the delivery of a commit's current status to the Git host",
            description = "It answers 503 while the status is on its way, and 409 if the Git host refused it.")
    Delivery commitStatus(@PathVariable String project, @PathVariable String commit) {
        String id = names.inFull(project, String.valueOf(Inputs.label("commit", commit)));
        // In this order, since the job ends in the write that queues its status.
        boolean due = jobs.isWaiting(StatusJob.of(project, id));
        Optional<Delivery> latest = destinations.of(project).stream()
                .flatMap(destination -> log.latest(project, destination.id(), Destination.statusLane(id)).stream())
                .findFirst();
        if (due || latest.filter(it -> it.state() == Delivery.State.PENDING).isPresent()) {
            throw Problem.unavailable("The status has not reached the Git host yet.");
        }
        Delivery delivery = latest.orElseThrow(() -> Problem.notFound("No status was sent for the commit "
                + Words.quoted(id) + ". Connect a Git host in the project's settings, and run the job again."));
        if (delivery.state() != Delivery.State.DELIVERED) {
            throw Problem.conflict("The Git host refused the status. The project's settings show why.");
        }
        return delivery;
    }
}
