package dev.tripcount.review.commit;

import dev.tripcount.run.Ref;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers the contents of some of one project's commits, for one request. */
final class CommitFinder {
    private final CommitRuns repository;
    private final String project;
    private final String mainBranch;
    private final Set<String> retired;
    private final Map<String, List<CommitRun>> read = new HashMap<>();

    CommitFinder(CommitRuns repository, String project, String mainBranch, Set<String> retired) {
        this.repository = repository;
        this.project = project;
        this.mainBranch = mainBranch;
        this.retired = retired;
    }

    /**
     * A commit can be on main and the head of several pull requests at once, and each of those has a verdict of its own.
     * Main's comes first. Runs on other branches count for all of them.
     */
    List<CommitContents> contents(String commit) {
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
                        number != null && owners.size() > 1))
                .toList();
    }

    private boolean speaksFor(Ref ref, @Nullable Integer pullRequest) {
        return Objects.equals(ref.pullRequest(), pullRequest) || isOtherBranch(ref);
    }

    private boolean isOtherBranch(Ref ref) {
        return ref.pullRequest() == null && !ref.isMain(mainBranch);
    }

    private CommitContents contents(String commit, List<CommitRun> runs, boolean shared) {
        Comparator<CommitRun> preference = Comparator.comparing((CommitRun run) -> !isOtherBranch(run.ref()))
                .thenComparing(CommitRun::createdAt)
                .thenComparing(CommitRun::id);
        CommitRun lead = Collections.max(runs, preference);
        Map<String, CommitRun> bySeries = runs.stream()
                .collect(Collectors.toMap(run -> run.series().id(), run -> run, BinaryOperator.maxBy(preference)));
        Instant committedAt = Collections.min(runs.stream()
                .filter(run -> run.commit().equals(lead.commit()))
                .map(CommitRun::committedAt)
                .toList());
        Optional<String> base = repository.base(project, lead, committedAt, mainBranch);
        List<Series> lacking = base.stream()
                .flatMap(this::seriesOnMain)
                .filter(series -> !bySeries.containsKey(series.id()))
                .toList();
        return new CommitContents(
                project,
                commit,
                lead,
                shared,
                bySeries.values().stream()
                        .sorted(Comparator.comparing(CommitRun::series, Series.BY_NAME))
                        .toList(),
                base.orElse(null),
                lacking.stream()
                        .filter(series -> !retired.contains(series.id()))
                        .toList(),
                !lacking.isEmpty());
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
        Optional<CommitContents> base = Stream.ofNullable(contents.base())
                .flatMap(commit -> contents(commit).stream())
                .findFirst();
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
