package dev.tripcount.commit;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers questions about one project's commits, for one request or job. It reads each commit's runs once. */
public final class CommitFinder {
    /**
     * How many commits of main to look back for expected series. A job may have crashed on the base too, or still be
     * running there.
     */
    private static final int BASES = 10;

    private final CommitRuns repository;
    private final CommitGraph graph;
    private final String project;
    private final String mainBranch;

    private final Map<String, List<CommitRun>> read = new HashMap<>();
    private final Map<String, Optional<String>> bases = new HashMap<>();

    public CommitFinder(CommitRuns repository, CommitGraph graph, String project, String mainBranch) {
        this.graph = graph;
        this.repository = repository;
        this.project = project;
        this.mainBranch = mainBranch;
    }

    /**
     * A commit can be on main and the head of several pull requests at once, and each of those has a verdict of its own.
     * Main's comes first. Runs on other branches count for all of them.
     *
     * @param retired the series that no commit has to have
     */
    public List<CommitContents> contents(String commit, Set<String> retired) {
        List<CommitRun> all = runs(commit);
        List<@Nullable Integer> owners = new ArrayList<>();
        all.stream()
                .map(run -> run.ref().pullRequest())
                .filter(Objects::nonNull)
                .distinct()
                .sorted()
                .forEach(owners::add);
        if (all.stream().anyMatch(run -> owners.isEmpty() || run.ref().isMain(mainBranch))) {
            owners.add(0, null);
        }
        return owners.stream()
                .map(number -> contents(
                        commit,
                        all.stream().filter(run -> speaksFor(run.ref(), number)).toList(),
                        number != null && owners.size() > 1,
                        retired))
                .toList();
    }

    private boolean speaksFor(Ref ref, @Nullable Integer pullRequest) {
        return Objects.equals(ref.pullRequest(), pullRequest) || isOtherBranch(ref);
    }

    private boolean isOtherBranch(Ref ref) {
        return ref.pullRequest() == null && !ref.isMain(mainBranch);
    }

    private CommitContents contents(String commit, List<CommitRun> runs, boolean shared, Set<String> retired) {
        Comparator<CommitRun> preference = Comparator.comparing((CommitRun run) -> !isOtherBranch(run.ref()))
                // The latest merge commit represents a head, even if a job for an earlier merge finishes after it.
                .thenComparing(CommitRun.OLDEST_FIRST);
        CommitRun lead = Collections.max(runs, preference);
        Collection<CommitRun> latest = runs.stream()
                .collect(Collectors.toMap(CommitRun::track, run -> run, BinaryOperator.maxBy(preference)))
                .values();

        Optional<String> base = base(lead, runs);
        List<Series> lacking = Stream.iterate(base, Optional::isPresent, next -> next.flatMap(this::baseOfMain))
                .limit(BASES)
                .flatMap(Optional::stream)
                .flatMap(earlier -> onMain(earlier).stream())
                .map(CommitRun::series)
                .distinct()
                .filter(series -> latest.stream().noneMatch(run -> run.standsFor(series)))
                .sorted(Series.BY_NAME)
                .toList();
        return new CommitContents(
                project,
                commit,
                lead,
                shared,
                latest.stream()
                        .sorted(Comparator.comparing(CommitRun::series, Series.BY_NAME))
                        .toList(),
                base.orElse(null),
                lacking.stream()
                        .filter(series -> !retired.contains(series.id()))
                        .toList(),
                !lacking.isEmpty());
    }

    /** The nearest of a run's ancestors that has a run on main; failing that, main's last commit before its own. */
    private Optional<String> base(CommitRun lead, List<CommitRun> runs) {
        String commit = lead.commitOrId();
        return nearestOnMain(lead)
                .or(() -> repository
                        .newestOnMain(
                                project,
                                mainBranch,
                                Collections.min(runs.stream()
                                        .filter(run -> commit.equals(run.commit()))
                                        .map(CommitRun::committedAt)
                                        .toList()))
                        .filter(run -> !commit.equals(run.commit())
                                && graph.ancestors(run.ancestry()).noneMatch(commit::equals))
                        .map(CommitRun::commitOrId)
                        .findFirst());
    }

    private Optional<String> nearestOnMain(CommitRun run) {
        return graph.ancestors(run.ancestry())
                .filter(ancestor -> {
                    if (!read.containsKey(ancestor)) {
                        readAll(graph.ancestors(run.ancestry())
                                .dropWhile(earlier -> !earlier.equals(ancestor))
                                .limit(BASES + 2)
                                .toList());
                    }
                    return !ancestor.equals(run.commit()) && !onMain(ancestor).isEmpty();
                })
                .findFirst();
    }

    /**
     * The other pull requests whose changes a run contains: those ahead of it in a merge queue, or below it in a stack.
     * For each, the keys of its commits that the run may contain, the newest first.
     */
    public Map<Integer, List<String>> carriedBy(CommitRun run) {
        // A merged pull request is an ancestor of all later ones, so its acceptances must no longer cover them.
        Set<String> landed = nearestOnMain(run).stream()
                .flatMap(base -> Stream.concat(
                        Stream.of(base), graph.ancestors(onMain(base).get(0).ancestry())))
                .collect(Collectors.toSet());
        List<String> below = graph.ancestors(run.ancestry())
                .filter(commit -> !landed.contains(commit))
                .toList();
        readAll(below);
        return Stream.concat(
                        below.stream().flatMap(commit -> runs(commit).stream()),
                        run.queuedBehind().stream()
                                .flatMap(number -> repository.ofPullRequest(project, number).stream()))
                .filter(push -> push.ref().pullRequest() != null)
                .sorted(CommitRun.OLDEST_FIRST.reversed())
                .collect(Collectors.groupingBy(
                        push -> requireNonNull(push.ref().pullRequest()),
                        Collectors.mapping(CommitRun::key, Collectors.toList())));
    }

    /**
     * The newest commits first, with only the last commit of each pull request.
     *
     * @param needle a request's number, the start of a commit or a part of a branch, in lower case; empty for all
     */
    public List<String> recent(String needle, long skipped, int most) {
        Set<Integer> requests = new HashSet<>();
        List<String> commits = Ref.pullRequestOf(needle)
                .map(number -> repository.ofPullRequest(project, number).stream())
                .orElseGet(() -> repository.newestFirst(project))
                .filter(run -> run.isOfCommit()
                        && isFound(run, needle)
                        && (run.ref().pullRequest() == null
                                || requests.add(run.ref().pullRequest())))
                .map(run -> requireNonNull(run.reviewedCommit()))
                .distinct()
                .skip(skipped)
                .limit(most)
                .toList();
        readAll(commits);
        return commits;
    }

    private static boolean isFound(CommitRun run, String needle) {
        return run.ref().title().equals(needle)
                || run.ref().title().equals("#" + needle)
                || run.ref().branch().toLowerCase(Locale.ROOT).contains(needle)
                || String.valueOf(run.reviewedCommit()).toLowerCase(Locale.ROOT).startsWith(needle);
    }

    private Optional<String> baseOfMain(String commit) {
        List<CommitRun> runs = onMain(commit);
        return bases.computeIfAbsent(
                commit, unknown -> runs.stream().findFirst().flatMap(lead -> base(lead, runs)));
    }

    private List<CommitRun> onMain(String commit) {
        return runs(commit).stream().filter(run -> run.ref().isMain(mainBranch)).toList();
    }

    private List<CommitRun> runs(String commit) {
        readAll(List.of(commit));
        return requireNonNull(read.get(commit));
    }

    private void readAll(List<String> commits) {
        List<String> unread = commits.stream()
                .distinct()
                .filter(commit -> !read.containsKey(commit))
                .toList();
        List<CommitRun> found = repository.ofCommits(project, unread);
        unread.forEach(commit -> read.put(
                commit,
                found.stream()
                        .filter(run -> commit.equals(run.commit()) || commit.equals(run.headCommit()))
                        .toList()));
    }
}
