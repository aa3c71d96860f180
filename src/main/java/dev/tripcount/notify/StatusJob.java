package dev.tripcount.notify;

import dev.tripcount.notify.delivery.DeliveryQueue;
import dev.tripcount.notify.delivery.Destination;
import dev.tripcount.notify.delivery.Destinations;
import dev.tripcount.notify.delivery.Message;
import dev.tripcount.review.MuteRepository;
import dev.tripcount.review.commit.CommitVerdict;
import dev.tripcount.review.commit.CommitVerdicts;
import dev.tripcount.storage.Locks;
import dev.tripcount.storage.StoredJson;
import dev.tripcount.storage.Writes;
import dev.tripcount.storage.job.Job;
import dev.tripcount.storage.job.JobHandler;
import dev.tripcount.storage.job.Jobs;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** Writes a commit's status to the outbox. It reads only rows, so it works while profiles and sources cannot be read. */
@Component
record StatusJob(
        Announcements announcements,
        CommitVerdicts commits,
        DeliveryQueue deliveries,
        Destinations destinations,
        MuteRepository mutes,
        Jobs jobs,
        Writes writes)
        implements JobHandler {
    private static final String KIND = "status";

    /** The detail of a mark that has a commit announced from now on. Measuring an old commit again is no reason to. */
    static final String NEW = "new";

    /** The same, for a mark that a CI job's upload made. */
    static final String REBUILT = "rebuilt";

    /** A check that is done within this time does not make its status go to pending and back. */
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    /** While workloads are still arriving, an unchanged verdict is sent at most this often, to spare rate limits. */
    private static final Duration PROGRESS_INTERVAL = Duration.ofSeconds(5);

    static Job of(String project, String commit) {
        return new Job(project, KIND, commit);
    }

    @Override
    public String kind() {
        return KIND;
    }

    /** The verdict is read under the lock, so that the last status in the outbox has seen the most. */
    @Override
    public void run(Jobs.Marks marks) {
        String project = marks.job().project();
        String commit = marks.job().subject();
        boolean rebuilt = marks.details().contains(REBUILT);
        if (!rebuilt
                && !marks.details().contains(NEW)
                && announcements.find(project, commit).isEmpty()) {
            return;
        }
        commits.await(project, commit, PATIENCE);
        writes.run(Locks.within(project, Locks.Topic.NOTIFICATIONS), () -> {
            Instant began = Instant.now();
            List<CommitVerdict> verdicts = commits.all(project, commit);
            Optional<Announcements.Announcement> last = announcements.find(project, commit);
            Optional<Instant> nextProgress = last.filter(it -> isOnlyProgress(verdicts, it))
                    .map(it -> it.announcedAt().plus(PROGRESS_INTERVAL))
                    .filter(began::isBefore);
            if (verdicts.isEmpty()) {
                last.ifPresent(announced -> withdraw(marks));
            } else if (nextProgress.isPresent()) {
                jobs.mark(List.of(marks.job()), rebuilt ? REBUILT : "", nextProgress.get());
            } else {
                send(project, destination -> destination.statuses(verdicts, rebuilt));
                told(project, commit, verdicts, began);
            }
            jobs.done(marks);
        });
    }

    private static boolean isOnlyProgress(List<CommitVerdict> verdicts, Announcements.Announcement last) {
        return verdicts.size() == 1
                && verdicts.get(0).verdict() == last.verdict()
                && !verdicts.get(0).awaited().isEmpty();
    }

    private void told(String project, String commit, List<CommitVerdict> verdicts, Instant asOf) {
        announcements.told(project, commit, verdicts);
        jobs.mark(new Job(project, ReportJob.KIND, commit), Instant.now());
        if (verdicts.stream().anyMatch(CommitVerdict::hasMuted)) {
            mutes.findByProjectOrderByCreatedAtDesc(project).stream()
                    .filter(mute -> !mute.expiredAt(asOf) && !jobs.isWaiting(SweepJob.atExpiryOf(project, mute)))
                    .forEach(mute -> jobs.mark(
                            SweepJob.atExpiryOf(project, mute), mute.json().expiresAt()));
        }
    }

    /** Only a deletion says which build it took. Runs that retention takes leave the status as it was. */
    private void withdraw(Jobs.Marks marks) {
        Job job = marks.job();
        marks.details().stream()
                .filter(detail -> !Set.of("", NEW, REBUILT).contains(detail))
                .findFirst()
                .ifPresent(build -> {
                    send(
                            job.project(),
                            destination -> destination.withdrawals(
                                    job.subject(), StoredJson.read(build, Destination.Build.class)));
                    announcements.told(job.project(), job.subject(), List.of());
                });
    }

    private void send(String project, Function<Destination, List<Message>> messages) {
        destinations
                .of(project)
                .forEach(destination -> messages.apply(destination)
                        .forEach(message -> deliveries.add(project, destination.id(), message)));
    }
}
