package dev.tripcount.review;

import dev.tripcount.project.ProjectSettings;
import dev.tripcount.project.Projects;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.storage.Writes;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;

/** Keeps every run's check up to date. */
@Service
public class Checks {
    private static final Logger LOG = LoggerFactory.getLogger(Checks.class);

    private final Runs runs;
    private final Projects projects;
    private final Assessor assessor;
    private final StoredChecks stored;
    private final SeriesRuns series;
    private final AcceptanceRepository acceptances;
    private final MuteRepository mutes;
    private final Writes writes;

    Checks(
            Runs runs,
            Projects projects,
            Assessor assessor,
            StoredChecks stored,
            SeriesRuns series,
            AcceptanceRepository acceptances,
            MuteRepository mutes,
            Writes writes) {
        this.runs = runs;
        this.projects = projects;
        this.assessor = assessor;
        this.stored = stored;
        this.series = series;
        this.acceptances = acceptances;
        this.mutes = mutes;
        this.writes = writes;
    }

    /** The run is on disk already, so a failure here must not fail its upload. Its check is then made when first asked for. */
    @EventListener
    void checkNew(Runs.Stored event) {
        try {
            renew(event.run());
        } catch (RuntimeException failure) {
            LOG.warn("The run {} could not be checked yet", event.run().id(), failure);
        }
    }

    public Check of(Run run) {
        return stored.find(run.id()).filter(check -> run.verdict() != null).orElseGet(() -> renew(run));
    }

    /** Judges a run and its repeats afresh, by today's settings. */
    public Check renew(Run run) {
        ProjectSettings settings = projects.settings(run.project());
        Check judged = assessor.assess(run, settings);
        return writes.get(() -> {
            Run current = runs.get(run.id());
            // A shard or a repeat that came meanwhile must not be overwritten with a check that lacks it.
            boolean overtaken = current.revision() != run.revision()
                    || (!judged.baselineRuns().isEmpty()
                            && series.repeats(run, 1).stream()
                                    .anyMatch(newest -> !judged.runs().contains(newest.id())));
            Check fresh = overtaken ? assessor.assess(current, settings) : judged;
            SignOff signOff = signOff(run.project());
            fresh.runs()
                    .forEach(id -> runs.find(id).ifPresent(repeat -> stored.save(signOff.apply(repeat, fresh.of(id)))));
            return stored.find(run.id()).orElseThrow();
        });
    }

    /** Applies today's acceptances and mutes to a project's stored checks, whose baselines stay. */
    void signOffAgain(String project) {
        writes.run(() -> {
            SignOff signOff = signOff(project);
            for (String id : stored.runsWithFindings(project)) {
                Check before = stored.find(id).orElseThrow();
                Check after = signOff.apply(runs.get(id), before);
                if (!after.equals(before)) {
                    stored.save(after);
                }
            }
        });
    }

    private SignOff signOff(String project) {
        return new SignOff(
                projects.settings(project).mainBranch(),
                acceptances.findByProjectOrderByCreatedAt(project),
                mutes.findByProjectOrderByCreatedAtDesc(project));
    }
}
