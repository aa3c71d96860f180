package dev.tripcount.review.measurement;

import dev.tripcount.profile.Section;
import dev.tripcount.project.Projects;
import dev.tripcount.review.baseline.Commit;
import dev.tripcount.review.baseline.Lineage;
import dev.tripcount.review.baseline.Lineages;
import dev.tripcount.review.baseline.Track;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.source.SourceUploads;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;

/** Marks the measurements that a change outdates, and queues them for a recheck, within that change's write. */
@Component
class RecheckTriggers {
    /** A branch with no run for this long is taken to be closed. It follows the settings when its CI runs again. */
    private static final Duration STILL_OPEN = Duration.ofDays(30);

    private final Lineages lineages;
    private final Measurements measurements;
    private final Projects projects;
    private final RecheckQueue queue;

    RecheckTriggers(Lineages lineages, Measurements measurements, Projects projects, RecheckQueue queue) {
        this.lineages = lineages;
        this.measurements = measurements;
        this.projects = projects;
        this.queue = queue;
    }

    @EventListener
    void arrived(Runs.Arrived event) {
        Run run = event.run();
        if (run.comparable()) {
            Track track = Track.of(run);
            String own = run.commitKey();
            Set<String> others = dependents(track, lineages.of(track), Set.of(run.id()));
            others.remove(own);
            outdate(track, others);
            measurements.markStale(track, List.of(own));
            queue.expect(run);
        }
    }

    @EventListener
    void revising(Runs.Revising event) {
        withdraw(List.of(event.run()));
    }

    @EventListener
    void withdrawing(Runs.Withdrawing event) {
        withdraw(event.runs());
    }

    private void withdraw(List<Run> runs) {
        byTrack(runs).forEach((track, ids) -> {
            Lineage lineage = lineages.of(track);
            Set<String> outdated = dependents(track, lineage, ids);
            for (Commit commit : lineage.commitsOf(ids)) {
                if (commit.hasOnly(ids)) {
                    measurements.remove(track, commit.id());
                } else {
                    outdated.add(commit.id());
                }
            }
            outdate(track, outdated);
        });
    }

    /** Sites are matched through the diff of the sources, which also tells what changed under an edited test. */
    @EventListener
    void sourcesArrived(SourceUploads.Arrived event) {
        List<Run> withSites = event.runs().stream()
                .filter(run -> Stream.of(Section.BRANCHES, Section.LOOPS, Section.INDIRECT_CALLS)
                        .anyMatch(section -> run.receipt().size(section) > 0))
                .toList();
        byTrack(withSites).forEach((track, ids) -> {
            Lineage lineage = lineages.of(track);
            Set<String> outdated = dependents(track, lineage, ids);
            lineage.commitsOf(ids).forEach(commit -> outdated.add(commit.id()));
            outdate(track, outdated);
        });
    }

    /** Retention changes no verdict, so nothing is measured again. */
    @EventListener
    void expiring(Runs.Expiring event) {
        byTrack(event.runs())
                .forEach((track, ids) -> lineages.of(track).commitsOf(ids).stream()
                        .filter(commit -> commit.hasOnly(ids))
                        .forEach(commit -> measurements.retire(track, commit.id())));
    }

    @EventListener
    void mainBranchChanged(Projects.MainBranchChanged event) {
        for (Track track : measurements.tracksOf(event.project())) {
            outdate(track, lineages.of(track).commits().stream().map(Commit::id).collect(Collectors.toSet()));
        }
    }

    /** Open pull requests follow the settings. Main keeps the verdicts that it was given. */
    @EventListener
    void rulesChanged(Projects.RulesChanged event) {
        String mainBranch = projects.settings(event.project()).mainBranch();
        measurements
                .tipsSince(event.project(), mainBranch, Instant.now().minus(STILL_OPEN))
                .forEach(this::outdate);
    }

    private Set<String> dependents(Track track, Lineage lineage, Set<String> runs) {
        int usual = projects.settings(track.project()).regression().historyRuns();
        Supplier<Map<String, Integer>> sizes = SingletonSupplier.of(() -> measurements.baselineSizes(track));
        return new HashSet<>(lineage.dependents(runs, commit -> sizes.get().getOrDefault(commit, usual)));
    }

    private void outdate(Track track, Set<String> commits) {
        if (!commits.isEmpty()) {
            measurements.markStale(track, commits);
            queue.add(track);
        }
    }

    private static Map<Track, Set<String>> byTrack(List<Run> runs) {
        return runs.stream()
                .filter(Run::comparable)
                .collect(Collectors.groupingBy(Track::of, Collectors.mapping(Run::id, Collectors.toSet())));
    }
}
