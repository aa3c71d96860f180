package dev.tripcount.review.commit;

import dev.tripcount.run.Ref;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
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

/** Gathers the contents of some of one project's commits, for one HTTP request. */
final class CommitFinder {
    /**
     * How many commits of main to look back for expected series. A job may have crashed on the base too, or still be
     * running there.
     */
    private static final int BASES = 10;

    private final CommitRuns repository;
    private final String project;
    private final String mainBranch;
    private final Set<String> retired;
    private final Map<String, List<CommitRun>> read = new HashMap<>();
    private final Map<String, Optional<String>> bases = new HashMap<>();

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
                // The latest merge commit represents a head, even if a job for an earlier merge finishes after it.
                .thenComparing(CommitRun::committedAt)
                .thenComparing(CommitRun::createdAt)
                .thenComparing(CommitRun::id);
        CommitRun lead = Collections.max(runs, preference);
        Collection<CommitRun> latest = runs.stream()
                .collect(Collectors.toMap(
                        run -> List.of(run.series().id(), run.withWork()),
                        run -> run,
                        BinaryOperator.maxBy(preference)))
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

    private Optional<String> base(CommitRun lead, List<CommitRun> runs) {
        Instant committedAt = Collections.min(runs.stream()
                .filter(run -> run.commit().equals(lead.commit()))
                .map(CommitRun::committedAt)
                .toList());
        return repository.base(project, lead, committedAt, mainBranch);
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
        return read.computeIfAbsent(commit, unread -> repository.of(project, commit));
    }
}
