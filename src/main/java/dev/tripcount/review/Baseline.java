package dev.tripcount.review;

import dev.tripcount.run.Run;
import dev.tripcount.storage.Ids;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The main-branch runs that a commit is judged against.
 *
 * @param runs the newest first
 * @param byAncestry false if none of the commit's ancestors has a run
 */
record Baseline(List<SeriesRun> runs, boolean byAncestry) {
    /** How many runs to look through for each one wanted, as some will be of the commit itself or of later ones. */
    private static final int SLACK = 10;

    static Baseline of(Run run, List<SeriesRun> repeats, String mainBranch, int size, SeriesRuns series) {
        String own = SeriesRun.of(run).revision();
        List<String> ancestors = series.ancestors(repeats).values().stream()
                .max(Comparator.comparingInt(List::size))
                .orElse(List.of())
                .stream()
                .filter(commit -> !commit.equals(own))
                .toList();
        List<SeriesRun> found = series.ofCommits(run, mainBranch, ancestors).stream()
                .sorted(Comparator.comparingInt(ancestor -> ancestors.indexOf(ancestor.commit())))
                .limit(size)
                .collect(Collectors.toList());
        boolean byAncestry = !found.isEmpty();
        if (found.size() < size) {
            List<SeriesRun> older = byAncestry
                    ? series.newest(
                            run, mainBranch, found.get(found.size() - 1).committedAt(), Ids.END_OF_TIME, size * SLACK)
                    : series.newest(
                            run,
                            mainBranch,
                            Ids.END_OF_TIME,
                            repeats.get(repeats.size() - 1).createdAt(),
                            size * SLACK);
            Set<String> taken = Stream.concat(Stream.of(own), found.stream().map(SeriesRun::revision))
                    .collect(Collectors.toSet());
            Map<String, List<String>> theirAncestors = series.ancestors(older);
            older.stream()
                    .filter(other -> !taken.contains(other.revision()))
                    .filter(other -> Collections.disjoint(taken, theirAncestors.getOrDefault(other.id(), List.of())))
                    .limit(size - found.size())
                    .forEach(found::add);
        }
        return new Baseline(found, byAncestry);
    }

    List<String> ids() {
        return runs.stream().map(SeriesRun::id).toList();
    }
}
