package dev.tripcount.review.commit;

import dev.tripcount.profile.text.Words;
import dev.tripcount.project.Projects;
import dev.tripcount.review.Verdict;
import dev.tripcount.review.baseline.Track;
import dev.tripcount.review.measurement.Measurements;
import dev.tripcount.review.verdict.Checks;
import dev.tripcount.review.verdict.Verdicts;
import dev.tripcount.run.Ref;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.web.Inputs;
import dev.tripcount.web.Problem;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Computes commits' verdicts on every read. */
@Service
public class CommitVerdicts {
    public record Summary(CommitContents contents, Verdict verdict, long workloads, long regressed) {}

    private final CommitRuns commitRuns;
    private final Retirements retirements;
    private final Projects projects;
    private final Runs runs;
    private final Checks checks;
    private final Verdicts verdicts;
    private final Measurements measurements;

    CommitVerdicts(
            CommitRuns commitRuns,
            Retirements retirements,
            Projects projects,
            Runs runs,
            Checks checks,
            Verdicts verdicts,
            Measurements measurements) {
        this.commitRuns = commitRuns;
        this.retirements = retirements;
        this.projects = projects;
        this.runs = runs;
        this.checks = checks;
        this.verdicts = verdicts;
        this.measurements = measurements;
    }

    public CommitVerdict get(String project, String address) {
        return get(project, address, null);
    }

    /**
     * @param address a commit, or the id of one of its runs
     * @param pullRequest whose verdict is wanted; null for the commit's own, or the run's
     */
    public CommitVerdict get(String project, String address, @Nullable Integer pullRequest) {
        String commit = String.valueOf(Inputs.label("The commit", address));
        return find(projects.get(project).name(), commit, pullRequest)
                .or(() -> runs.find(commit)
                        .filter(run -> run.project().equals(project))
                        .map(Run::labels)
                        .flatMap(labels -> Optional.ofNullable(labels.reviewedCommit())
                                .flatMap(named -> find(project, named, labels.pullRequest()))))
                .orElseThrow(() -> Problem.notFound("The project " + project + " has no run of the commit "
                        + Words.quoted(commit) + (pullRequest == null ? "" : " in pull request " + pullRequest)
                        + ". Give it in full, as it was uploaded."));
    }

    /** A pull request whose runs were all uploaded under its branch gets the branch's verdict. */
    private Optional<CommitVerdict> find(String project, String commit, @Nullable Integer pullRequest) {
        String mainBranch = projects.settings(project).mainBranch();
        return all(project, commit).stream()
                .filter(it -> {
                    Ref ref = it.contents().lead().ref();
                    return pullRequest == null
                            || pullRequest.equals(ref.pullRequest())
                            || (ref.pullRequest() == null && !ref.isMain(mainBranch));
                })
                .findFirst();
    }

    /**
     * Main's verdict on a commit, and each pull request's. The first is the commit's own: main's, or else the worst, so
     * that a second pull request with the same head cannot turn the first one green.
     */
    public List<CommitVerdict> all(String project, String commit) {
        return finder(project).contents(commit).stream()
                .map(this::judge)
                .sorted(Comparator.comparing((CommitVerdict it) -> it.contents().pullRequest() != null)
                        .thenComparing(CommitVerdict.BY_SEVERITY))
                .toList();
    }

    private CommitVerdict judge(CommitContents contents) {
        List<Run> found =
                runs.findAll(contents.runs().stream().map(CommitRun::id).toList());
        if (found.size() < contents.runs().size()) {
            throw Problem.unavailable("A run was deleted during the check.");
        }
        return CommitVerdict.of(contents, SeriesCheck.of(found, checks.withoutInherited(contents.project(), found)));
    }

    /** The verdict of main's latest commit. */
    public Optional<Verdict> ofMain(String project) {
        return commitRuns
                .latestOnMain(project, projects.settings(project).mainBranch())
                // Commit times can be equal or misleading, so follow the ancestry.
                .map(run ->
                        measurements.tipAbove(new Track(project, run.series().id(), run.withWork()), run.commit()))
                .flatMap(commit -> find(project, commit, null))
                .map(CommitVerdict::verdict);
    }

    /** The newest first. Like any list, it does not wait for a run to be measured. */
    public List<Summary> recent(String project, int most) {
        CommitFinder finder = finder(project);
        List<CommitContents> commits = commitRuns.recent(project, most).stream()
                .flatMap(commit -> finder.contents(commit).stream())
                .limit(most)
                .toList();
        Map<String, Verdict> known = verdicts.ofEach(commits.stream()
                .flatMap(commit -> commit.runs().stream())
                .map(CommitRun::id)
                .distinct()
                .toList());
        return commits.stream()
                .map(commit -> {
                    List<Verdict> each = commit.runs().stream()
                            .map(run -> known.getOrDefault(run.id(), Verdict.INCOMPLETE))
                            .toList();
                    return new Summary(
                            commit,
                            commit.join(each),
                            commit.runs().stream()
                                    .map(CommitRun::uploadId)
                                    .distinct()
                                    .count(),
                            commit.runs().stream()
                                    .filter(run -> known.get(run.id()) == Verdict.REGRESSED)
                                    .map(CommitRun::uploadId)
                                    .distinct()
                                    .count());
                })
                .toList();
    }

    private CommitFinder finder(String project) {
        return new CommitFinder(
                commitRuns, project, projects.settings(project).mainBranch(), retirements.seriesOf(project));
    }
}
