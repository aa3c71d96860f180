package dev.tripcount.review.measurement;

import dev.tripcount.commit.Baseline;
import dev.tripcount.commit.Commit;
import dev.tripcount.commit.Lineage;
import dev.tripcount.commit.Lineages;
import dev.tripcount.commit.Track;
import dev.tripcount.project.Projects;
import dev.tripcount.rule.RegressionRules;
import dev.tripcount.storage.Locks;
import dev.tripcount.storage.Writes;
import dev.tripcount.storage.job.JobHandler;
import dev.tripcount.storage.job.Jobs;
import dev.tripcount.web.Problem;
import java.util.List;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/** Measures a commit that is due, and stores the result. Nothing else does either. */
@Component
public class MeasureJob implements JobHandler {
    /** Published inside the write that stores a commit's measurement. */
    public record Saved(Commit commit, Measurement measurement) {}

    private final Lineages lineages;
    private final Measurer measurer;
    private final Measurements measurements;
    private final Jobs jobs;
    private final Projects projects;
    private final Writes writes;
    private final ApplicationEventPublisher events;

    MeasureJob(
            Lineages lineages,
            Measurer measurer,
            Measurements measurements,
            Jobs jobs,
            Projects projects,
            Writes writes,
            ApplicationEventPublisher events) {
        this.lineages = lineages;
        this.measurer = measurer;
        this.measurements = measurements;
        this.jobs = jobs;
        this.projects = projects;
        this.writes = writes;
        this.events = events;
    }

    @Override
    public String kind() {
        return DueChecks.KIND;
    }

    /** It holds no lock while it measures. A write that changes its inputs meanwhile leaves a mark of its own. */
    @Override
    public void run(Jobs.Marks marks) {
        Track track = DueChecks.track(marks.job());
        Lineage lineage = lineages.of(track);
        Commit commit = lineage.commit(DueChecks.commit(marks.job())).orElse(null);
        if (commit == null) {
            return;
        }
        RegressionRules rules = rules(track, commit, marks.details().contains(DueChecks.AFRESH));
        Baseline baseline = lineage.baseline(commit, rules.historyRuns());
        DetailedMeasurement measured;
        try {
            measured = measurer.measure(commit, baseline, lineage.mainBranch(), rules);
        } catch (Problem lostRun) {
            if (lineage.equals(lineages.of(track))) {
                throw lostRun;
            }
            run(marks);
            return;
        }
        writes.run(Locks.series(track.project(), List.of(track.series())), () -> {
            // After a lease has run out, another replica may have stored a newer result.
            if (jobs.done(marks) && lineages.of(track).commit(commit.id()).isPresent()) {
                measurements.save(track, measured);
                events.publishEvent(new Saved(commit, measured.measurement()));
            }
        });
    }

    /** Main keeps the settings that it was measured with, unless it has a new run or is checked again. */
    private RegressionRules rules(Track track, Commit commit, boolean afresh) {
        return measurements
                .withDetails(track, commit.id())
                .filter(old -> !afresh && old.measurement().onMain())
                .map(old -> old.details().thresholds())
                .orElseGet(() -> projects.settings(track.project()).regression());
    }
}
