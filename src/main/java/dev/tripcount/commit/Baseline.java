package dev.tripcount.commit;

import java.util.List;

/**
 * The main-branch runs that a commit is measured against.
 *
 * @param runs the newest commit's first
 * @param byAncestry false if none of the commit's ancestors has a run
 */
public record Baseline(List<CommitRun> runs, boolean byAncestry) {
    public List<String> ids() {
        return runs.stream().map(CommitRun::id).toList();
    }
}
