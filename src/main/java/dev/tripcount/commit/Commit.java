package dev.tripcount.commit;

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
public record Commit(
        String id, List<CommitRun> runs, List<CommitRun> mainRuns, List<String> ancestors, CommitRun earliest) {
    private static final Comparator<Upload> BY_CONTENT = Comparator.comparing(Upload::digest)
            .thenComparing(it -> it.run().ref().branch())
            .thenComparing(Upload::run, CommitRun.OLDEST_FIRST);

    /** Only where nothing else tells two commits apart does the order of their uploads. */
    static final Comparator<Commit> OLDEST_FIRST = Comparator.comparing(Commit::committedAt)
            .thenComparingInt(commit -> commit.ancestors().size())
            .thenComparing(Commit::earliest, CommitRun.OLDEST_FIRST);

    static Commit of(List<Upload> repeats, String mainBranch) {
        List<Upload> ordered = repeats.stream().sorted(BY_CONTENT).toList();
        List<CommitRun> runs = ordered.stream().map(Upload::run).toList();
        List<CommitRun> mainRuns =
                runs.stream().filter(run -> run.ref().isMain(mainBranch)).toList();
        return new Commit(
                ordered.get(0).key(),
                runs,
                mainRuns,
                Collections.max(
                                ordered,
                                Comparator.comparingInt(it -> it.ancestors().size()))
                        .ancestors(),
                Collections.min(mainRuns.isEmpty() ? runs : mainRuns, CommitRun.OLDEST_FIRST));
    }

    /** Eight characters of a hash, and any other name whole. */
    public static String shortName(String commit) {
        return commit.replaceFirst("^([0-9a-f]{8})[0-9a-f]{4,}(?:$|(-edited)-\\w*$)", "$1$2");
    }

    public boolean onMain() {
        return !mainRuns.isEmpty();
    }

    public boolean hasOnly(Set<String> ids) {
        return runs.stream().allMatch(run -> ids.contains(run.id()));
    }

    public Instant committedAt() {
        return earliest.committedAt();
    }
}
