package dev.tripcount.review.measurement;

import dev.tripcount.commit.Commit;
import dev.tripcount.commit.CommitRun;
import dev.tripcount.commit.Lineage;
import dev.tripcount.commit.Lineages;
import dev.tripcount.commit.Track;
import dev.tripcount.profile.Section;
import dev.tripcount.project.Projects;
import dev.tripcount.run.Run;
import dev.tripcount.run.RunIndex;
import dev.tripcount.run.Runs;
import dev.tripcount.source.SourceUploads;
import dev.tripcount.storage.Ids;
import dev.tripcount.storage.Locks;
import dev.tripcount.storage.Writes;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;

/** Marks the commits that a change outdates, within that change's write. */
@Component
public class RecheckTriggers {
    /** A branch with no run for this long is taken to be closed. It follows the settings when its CI runs again. */
    private static final Duration STILL_OPEN = Duration.ofDays(30);

    /** After this long an upload is answered without its verdict. */
    private static final Duration UPLOADS_PATIENCE = Duration.ofMinutes(2);

    private final Lineages lineages;
    private final RunIndex index;
    private final Measurements measurements;
    private final Projects projects;
    private final DueChecks due;
    private final Writes writes;

    RecheckTriggers(
            Lineages lineages,
            RunIndex index,
            Measurements measurements,
            Projects projects,
            DueChecks due,
            Writes writes) {
        this.lineages = lineages;
        this.index = index;
        this.measurements = measurements;
        this.projects = projects;
        this.due = due;
        this.writes = writes;
    }

    @EventListener
    void arrived(Runs.Arrived event) {
        Run run = event.run();
        if (run.comparable()) {
            Lineage lineage = lineages.of(run.track());
            Set<String> others = dependents(run.track(), lineage, Set.of(run.id()));
            others.remove(run.commitKey());
            outdate(lineage, others);
            due.mark(lineage.repeatsOf(run.inHistory()), true);
        }
    }

    /** A job that is run again sends the same bytes, and gets the verdict of the settings as they are now. */
    @EventListener
    void uploaded(Runs.Uploaded event) {
        if (!event.created()) {
            renew(event.metrics().stream()
                    .filter(run -> measurements
                            .withDetails(run.track(), run.commitKey())
                            .filter(stored -> !stored.details()
                                    .thresholds()
                                    .equals(projects.settings(run.project()).regression()))
                            .isPresent())
                    .toList());
        }
        due.await(event.metrics().stream().map(Run::inHistory).toList(), UPLOADS_PATIENCE);
    }

    /** Has some runs of one project, and their repeats, measured again with the current settings. */
    public void renew(List<Run> runs) {
        List<Run> judged = runs.stream().filter(Run::comparable).toList();
        if (!judged.isEmpty()) {
            writes.run(
                    Locks.series(
                            judged.get(0).project(),
                            judged.stream().map(Run::series).toList()),
                    () -> judged.forEach(
                            run -> due.mark(lineages.of(run.track()).repeatsOf(run.inHistory()), true)));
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
            outdate(lineage, outdated);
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
            outdate(lineage, outdated);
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
        for (Track track : index.tracks(event.project())) {
            due.mark(
                    lineages.of(track).commits().stream()
                            .flatMap(commit -> commit.runs().stream())
                            .toList(),
                    false);
        }
    }

    /** The newest commit of each open branch and pull request follows the settings. Main keeps the verdicts that it was given. */
    @EventListener
    void rulesChanged(Projects.RulesChanged event) {
        String mainBranch = projects.settings(event.project()).mainBranch();
        due.mark(
                List.copyOf(
                        index
                                .uploadedBetween(event.project(), Instant.now().minus(STILL_OPEN), Ids.END_OF_TIME)
                                .stream()
                                .filter(run -> run.comparable() && !run.ref().isMain(mainBranch))
                                .collect(Collectors.toMap(
                                        run -> List.of(run.track(), run.ref()),
                                        run -> run,
                                        BinaryOperator.maxBy(CommitRun.OLDEST_FIRST)))
                                .values()),
                false);
    }

    /** A commit that is being measured right now may have today's size of baseline, in place of the one that is stored. */
    private Set<String> dependents(Track track, Lineage lineage, Set<String> runs) {
        int usual = projects.settings(track.project()).regression().historyRuns();
        Supplier<Map<String, Integer>> sizes = SingletonSupplier.of(() -> measurements.baselineSizes(track));
        Supplier<BiPredicate<Track, String>> underWay = SingletonSupplier.of(() -> due.of(track.project()));
        return new HashSet<>(lineage.dependents(
                runs,
                commit -> Math.max(
                        sizes.get().getOrDefault(commit, usual), underWay.get().test(track, commit) ? usual : 0)));
    }

    private void outdate(Lineage lineage, Set<String> commits) {
        due.mark(
                commits.stream()
                        .flatMap(id -> lineage.commit(id).stream())
                        .flatMap(commit -> commit.runs().stream())
                        .toList(),
                false);
    }

    private static Map<Track, Set<String>> byTrack(List<Run> runs) {
        return runs.stream()
                .filter(Run::comparable)
                .collect(Collectors.groupingBy(Run::track, Collectors.mapping(Run::id, Collectors.toSet())));
    }
}
