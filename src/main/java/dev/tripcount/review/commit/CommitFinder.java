package dev.tripcount.review.commit;

import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gathers the contents of some of one project's commits, for one request. */
final class CommitFinder {
    private final CommitRuns repository;
    private final String project;
    private final String mainBranch;
    private final Set<String> retired;
    /** A commit can be on main, in a pull request and on a branch at once. Its runs speak for it in that order. */
    private final Comparator<CommitRun> preference;

    private final Map<String, List<CommitRun>> read = new HashMap<>();

    CommitFinder(CommitRuns repository, String project, String mainBranch, Set<String> retired) {
        this.repository = repository;
        this.project = project;
        this.mainBranch = mainBranch;
        this.retired = retired;
        this.preference = Comparator.comparing((CommitRun run) -> run.ref().isMain(mainBranch))
                .thenComparing(run -> run.ref().pullRequest() != null)
                .thenComparing(CommitRun::createdAt)
                .thenComparing(CommitRun::id);
    }

    Optional<CommitContents> contents(String commit) {
        List<CommitRun> all = runs(commit);
        if (all.isEmpty()) {
            return Optional.empty();
        }
        CommitRun lead = Collections.max(all, preference);
        Map<String, CommitRun> bySeries = all.stream()
                .collect(Collectors.toMap(run -> run.series().id(), run -> run, BinaryOperator.maxBy(preference)));
        Instant committedAt = Collections.min(all.stream()
                .filter(run -> run.commit().equals(lead.commit()))
                .map(CommitRun::committedAt)
                .toList());
        Optional<String> base = repository.base(project, lead, committedAt, mainBranch);
        List<Series> lacking = base.stream()
                .flatMap(this::seriesOnMain)
                .filter(series -> !bySeries.containsKey(series.id()))
                .toList();
        return Optional.of(new CommitContents(
                project,
                commit,
                lead,
                bySeries.values().stream()
                        .sorted(Comparator.comparing(CommitRun::series, Series.BY_NAME))
                        .toList(),
                base.orElse(null),
                lacking.stream()
                        .filter(series -> !retired.contains(series.id()))
                        .toList(),
                !lacking.isEmpty()));
    }

    private Stream<Series> seriesOnMain(String base) {
        return runs(base).stream()
                .filter(run -> run.ref().isMain(mainBranch) && run.commit().equals(base))
                .map(CommitRun::series)
                .distinct()
                .sorted(Series.BY_NAME);
    }

    /** A job that crashed on the base takes its workload off the list of what this commit needs, which must not go unsaid. */
    List<String> notes(CommitContents contents) {
        Optional<CommitContents> base = Optional.ofNullable(contents.base()).flatMap(this::contents);
        List<Series> unseen = base.stream()
                .flatMap(it -> it.missing().stream())
                .filter(series ->
                        contents.runs().stream().noneMatch(run -> run.series().equals(series)))
                .toList();
        return unseen.isEmpty()
                ? List.of()
                : List.of("This verdict says nothing of " + Series.names(unseen) + ", which its base "
                        + base.orElseThrow().title() + " lacks too.");
    }

    private List<CommitRun> runs(String commit) {
        return read.computeIfAbsent(commit, unread -> repository.of(project, commit));
    }
}
