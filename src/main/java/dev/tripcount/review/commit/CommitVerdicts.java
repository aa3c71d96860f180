package dev.tripcount.review.commit;

import static java.util.Objects.requireNonNull;

import dev.tripcount.commit.CommitContents;
import dev.tripcount.commit.CommitFinder;
import dev.tripcount.commit.CommitRun;
import dev.tripcount.commit.CommitRuns;
import dev.tripcount.commit.Ref;
import dev.tripcount.profile.text.Words;
import dev.tripcount.project.Projects;
import dev.tripcount.review.measurement.DueChecks;
import dev.tripcount.review.verdict.CommitNames;
import dev.tripcount.review.verdict.Verdicts;
import dev.tripcount.rule.Verdict;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.web.Inputs;
import dev.tripcount.web.Problem;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Joins the verdicts of a commit's series, on every read. */
@Service
public class CommitVerdicts {
    public record Summary(CommitContents contents, Verdict verdict, long workloads, long regressed) {}

    private final CommitRuns commitRuns;
    private final Retirements retirements;
    private final Projects projects;
    private final Runs runs;
    private final Verdicts verdicts;
    private final DueChecks due;
    private final CommitNames names;

    CommitVerdicts(
            CommitRuns commitRuns,
            Retirements retirements,
            Projects projects,
            Runs runs,
            Verdicts verdicts,
            DueChecks due,
            CommitNames names) {
        this.commitRuns = commitRuns;
        this.retirements = retirements;
        this.projects = projects;
        this.runs = runs;
        this.verdicts = verdicts;
        this.due = due;
        this.names = names;
    }

    public CommitVerdict get(String project, String address) {
        return get(project, address, null);
    }

    /**
     * Waits for the worker to measure the commit.
     *
     * @param address a commit, its start, a branch, or the id of one of its runs
     * @param pullRequest whose verdict is wanted; null for the commit's own, or the run's
     */
    public CommitVerdict get(String project, String address, @Nullable Integer pullRequest) {
        String commit = String.valueOf(Inputs.label("The commit", address));
        return find(projects.get(project).name(), names.inFull(project, commit), pullRequest, Verdicts.READERS_PATIENCE)
                .or(() -> runs.find(commit)
                        .filter(run -> run.project().equals(project))
                        .map(Run::labels)
                        .flatMap(labels -> Optional.ofNullable(labels.reviewedCommit())
                                .flatMap(named ->
                                        find(project, named, labels.pullRequest(), Verdicts.READERS_PATIENCE))))
                .orElseThrow(() -> Problem.notFound("The project " + project + " has no run of the commit "
                        + Words.quoted(commit) + (pullRequest == null ? "" : " in pull request " + pullRequest)
                        + ". Give seven characters of it or more, or a branch."));
    }

    /** A pull request whose runs were all uploaded under its branch gets the branch's verdict. */
    private Optional<CommitVerdict> find(
            String project, String commit, @Nullable Integer pullRequest, Duration patience) {
        String mainBranch = projects.settings(project).mainBranch();
        await(project, commit, patience);
        return all(project, commit).stream()
                .filter(it -> {
                    Ref ref = it.contents().lead().ref();
                    return pullRequest == null
                            || pullRequest.equals(ref.pullRequest())
                            || (ref.pullRequest() == null && !ref.isMain(mainBranch));
                })
                .findFirst();
    }

    public void await(String project, String commit, Duration patience) {
        due.await(commitRuns.ofCommits(project, List.of(commit)), patience);
    }

    /**
     * Main's verdict on a commit, and each pull request's, as they are now. The first is the commit's own: main's, or else the worst,
     * so that a second pull request with the same head cannot turn the first one green.
     */
    public List<CommitVerdict> all(String project, String commit) {
        return verdicts.commits(project).contents(commit, retirements.seriesOf(project)).stream()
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
        return CommitVerdict.of(contents, SeriesCheck.of(found, verdicts.checks(contents.project(), found, false)));
    }

    /** The verdict of main's latest commit. */
    public Optional<Verdict> ofMain(String project) {
        return names.tipOfMain(project)
                .flatMap(commit -> find(project, commit, null, Duration.ZERO))
                .map(CommitVerdict::verdict);
    }

    /** The newest first. */
    public List<Summary> recent(String project, String needle, long skipped, int most) {
        CommitFinder finder = verdicts.commits(project);
        Set<String> retired = retirements.seriesOf(project);
        List<CommitContents> commits = finder.recent(needle, skipped, most).stream()
                .flatMap(commit -> finder.contents(commit, retired).stream())
                .toList();
        Map<String, Verdict> known = verdicts.judge(project)
                .verdicts(commits.stream()
                        .flatMap(commit -> commit.runs().stream())
                        .toList());
        return commits.stream()
                .map(commit -> new Summary(
                        commit,
                        commit.join(commit.runs().stream()
                                .map(run -> requireNonNull(known.get(run.id())))
                                .toList()),
                        uploads(commit.runs().stream()),
                        uploads(commit.runs().stream().filter(run -> known.get(run.id()) == Verdict.REGRESSED))))
                .toList();
    }

    private static long uploads(Stream<CommitRun> runs) {
        return runs.map(CommitRun::uploadId).distinct().count();
    }
}
