package dev.tripcount.review.baseline;

import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * A commit with its repeats, on any branch or in one pull request.
 *
 * @param id the key of its runs, which is the commit itself outside a pull request
 * @param mainRuns those of its runs that can be a baseline
 * @param ancestors the longest list that any of its runs gave
 * @param earliest the run that says when it was committed
 */
public record Commit(String id, List<Upload> runs, List<Upload> mainRuns, List<String> ancestors, Upload earliest) {
    private static final Comparator<Upload> BY_TIME = Comparator.comparing(Upload::committedAt)
            .thenComparing(Upload::createdAt)
            .thenComparing(Upload::run);
    private static final Comparator<Upload> BY_CONTENT = Comparator.comparing(Upload::digest)
            .thenComparing(run -> run.ref().branch())
            .thenComparing(BY_TIME);

    /** Only where nothing else tells two commits apart does the order of their uploads. */
    static final Comparator<Commit> OLDEST_FIRST = Comparator.comparing(Commit::committedAt)
            .thenComparingInt(commit -> commit.ancestors().size())
            .thenComparing(Commit::earliest, BY_TIME);

    static Commit of(List<Upload> repeats, String mainBranch) {
        List<Upload> runs = repeats.stream().sorted(BY_CONTENT).toList();
        List<Upload> mainRuns =
                runs.stream().filter(run -> run.ref().isMain(mainBranch)).toList();
        return new Commit(
                runs.get(0).key(),
                runs,
                mainRuns,
                Collections.max(
                                runs,
                                Comparator.comparingInt(run -> run.ancestors().size()))
                        .ancestors(),
                Collections.min(mainRuns.isEmpty() ? runs : mainRuns, BY_TIME));
    }

    public boolean onMain() {
        return !mainRuns.isEmpty();
    }

    public boolean hasOnly(Set<String> ids) {
        return runs.stream().allMatch(run -> ids.contains(run.run()));
    }

    public Instant committedAt() {
        return earliest.committedAt();
    }
}
