package dev.tripcount.commit;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds runs by their place in history. The package that stores runs implements it, so that no other queries them. */
public interface CommitRuns {
    /** Those that are still there, in the order of their ids. */
    List<CommitRun> withIds(List<String> ids);

    /** The revision of each comparable run of a track, by id. */
    Map<String, Integer> revisions(Track track);

    /** For each of some runs, the sorted hashes of its files. */
    Map<String, String> contents(List<String> ids);

    /** The runs that profiled some commits, or merges of them into their pull requests' bases. Merged runs belong to no commit. */
    List<CommitRun> ofCommits(String project, List<String> commits);

    /** Up to some of the commits, and heads of pull requests, whose ids start with a text of letters and digits. */
    List<String> commitsStartingWith(String project, String start, int most);

    /** The run of a branch whose commit is the latest. */
    Optional<CommitRun> newestOnBranch(String project, String branch);

    /** The newest first. */
    List<CommitRun> ofPullRequest(String project, int number);

    /** The runs of all commits, the latest commit time first. They are read only as far as they are taken. */
    Stream<CommitRun> newestFirst(String project);

    /** The same for main's commits from before a time. */
    Stream<CommitRun> newestOnMain(String project, String mainBranch, Instant before);
}
