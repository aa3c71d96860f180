package dev.tripcount.review.measurement;

import dev.tripcount.project.Projects;
import dev.tripcount.review.baseline.Baseline;
import dev.tripcount.review.baseline.Commit;
import dev.tripcount.review.baseline.Lineage;
import dev.tripcount.review.baseline.Lineages;
import dev.tripcount.review.baseline.Track;
import dev.tripcount.rule.RegressionRules;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.storage.Locks;
import dev.tripcount.storage.Writes;
import dev.tripcount.web.Problem;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;

/**
 * Measures commits and stores the results. Measuring happens outside the write lock; the write only verifies that the
 * inputs have not changed.
 */
@Service
public class Rechecks {
    private static final Logger LOG = LoggerFactory.getLogger(Rechecks.class);

    /** Published inside the write that stores a measurement of these runs. */
    public record Saved(String project, List<String> runs, Measurement measurement) {}

    private record Inputs(Commit commit, Baseline baseline, String mainBranch, List<Optional<String>> sources) {}

    private final Lineages lineages;
    private final Measurer measurer;
    private final Measurements measurements;
    private final RecheckQueue queue;
    private final Projects projects;
    private final Writes writes;
    private final ApplicationEventPublisher events;

    Rechecks(
            Lineages lineages,
            Measurer measurer,
            Measurements measurements,
            RecheckQueue queue,
            Projects projects,
            Writes writes,
            ApplicationEventPublisher events) {
        this.lineages = lineages;
        this.measurer = measurer;
        this.measurements = measurements;
        this.queue = queue;
        this.projects = projects;
        this.writes = writes;
        this.events = events;
    }

    /** The run is already stored, so a failure here must not fail its upload. The queued recheck will retry. */
    @EventListener
    void measureNew(Runs.Stored event) {
        Run run = event.run();
        try {
            if (run.comparable()) {
                Track track = Track.of(run);
                measure(track, run.commitKey(), todaysRules(track), true, () -> queue.done(run));
            }
        } catch (RuntimeException failure) {
            LOG.warn("The run {} could not be checked yet", run.id(), failure);
        }
    }

    /** A job that is run again sends the same bytes, and gets the verdict of the settings as they are now. */
    @EventListener
    void measureAgain(Runs.Resent event) {
        Track track = Track.of(event.run());
        measurements
                .withDetails(track, event.run().commitKey())
                .filter(stored -> !stored.details().thresholds().equals(todaysRules(track)))
                .ifPresent(outdated -> measureNew(new Runs.Stored(event.run())));
    }

    /** Measures a commit again with the current settings. Empty if its runs are gone. */
    public Optional<DetailedMeasurement> renew(Track track, String commit) {
        return measure(track, commit, todaysRules(track), true, () -> {});
    }

    /** A commit's measurement, computed now if it is missing or stale. On main, a stale one is redone with its old settings. */
    public Optional<DetailedMeasurement> current(Track track, String commit) {
        Optional<DetailedMeasurement> stored = measurements.withDetails(track, commit);
        if (stored.isPresent() && !stored.get().measurement().stale()) {
            return stored;
        }
        RegressionRules rules = stored.filter(old -> old.measurement().onMain())
                .map(old -> old.details().thresholds())
                .orElseGet(() -> todaysRules(track));
        return measure(track, commit, rules, false, () -> {});
    }

    /** The commits whose measurement is missing or stale, the oldest first. */
    List<String> due(Track track) {
        Set<String> fresh = measurements.fresh(track);
        return lineages.of(track).commits().stream()
                .filter(commit -> !fresh.contains(commit.id()))
                .sorted(Comparator.comparing(Commit::committedAt))
                .map(Commit::id)
                .toList();
    }

    /** @param replace false to keep a fresh measurement that another thread or replica has stored meanwhile */
    private Optional<DetailedMeasurement> measure(
            Track track, String commit, RegressionRules rules, boolean replace, Runnable alsoWrite) {
        Optional<Inputs> inputs = inputs(track, commit, rules);
        if (inputs.isEmpty()) {
            return Optional.empty();
        }
        Inputs used = inputs.get();
        DetailedMeasurement measured;
        try {
            measured = measurer.measure(used.commit(), used.baseline(), used.mainBranch(), rules);
        } catch (Problem lostRun) {
            if (inputs.equals(inputs(track, commit, rules))) {
                throw lostRun;
            }
            return measure(track, commit, rules, replace, alsoWrite);
        }
        return writes.get(Locks.series(track.project(), List.of(track.series())), () -> {
            alsoWrite.run();
            Optional<Inputs> now = inputs(track, commit, rules);
            if (now.isEmpty()) {
                return Optional.empty();
            }
            boolean overtaken = !now.equals(inputs);
            Optional<DetailedMeasurement> fresh = measurements
                    .withDetails(track, commit)
                    .filter(other -> !other.measurement().stale())
                    .filter(other -> !replace
                            || (overtaken && other.details().thresholds().equals(rules)));
            if (fresh.isPresent()) {
                return fresh;
            }
            measurements.save(track, measured);
            events.publishEvent(new Saved(track.project(), measured.details().runs(), measured.measurement()));
            if (overtaken) {
                measurements.markStale(track, List.of(commit));
                queue.add(track);
            }
            return Optional.of(measured);
        });
    }

    private Optional<Inputs> inputs(Track track, String commit, RegressionRules rules) {
        Lineage lineage = lineages.of(track);
        return lineage.commit(commit).map(found -> {
            Baseline baseline = lineage.baseline(found, rules.historyRuns());
            return new Inputs(found, baseline, lineage.mainBranch(), measurer.sourceVersions(found, baseline));
        });
    }

    private RegressionRules todaysRules(Track track) {
        return projects.settings(track.project()).regression();
    }
}
