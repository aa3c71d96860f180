package dev.tripcount.dashboard;

import static java.util.Objects.requireNonNull;

import dev.tripcount.commit.Commit;
import dev.tripcount.commit.CommitRun;
import dev.tripcount.profile.Symbol;
import dev.tripcount.review.Check;
import dev.tripcount.review.Finding;
import dev.tripcount.review.commit.MergedFinding;
import dev.tripcount.review.verdict.Verdicts;
import dev.tripcount.rule.Quantity;
import dev.tripcount.rule.Verdict;
import dev.tripcount.run.Run;
import dev.tripcount.run.RunFilter;
import dev.tripcount.run.RunLists;
import dev.tripcount.run.Runs;
import dev.tripcount.web.ListQuery;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.stereotype.Service;

/** What a project has to look at: the findings that stand on main, and those of the last push of each change that has not landed. */
@Service
record OpenFindings(Runs runs, RunLists lists, Verdicts verdicts) {

    private static final int MOST = 10;
    private static final ListQuery RECENT = ListQuery.first(100);

    /** @param run the run whose check shows it */
    public record Item(Run run, Finding finding) {

        public String since() {
            String commit = finding.firstCommit();
            return commit == null || run.labels().pullRequest() != null
                    ? run.names().title()
                    : Commit.shortName(commit);
        }

        private List<String> subject() {
            return List.of(MergedFinding.nameOf(finding), Symbol.fileNameIn(String.valueOf(finding.functionKey())));
        }
    }

    List<Item> of(String project, String mainBranch, List<Run> newestOfEachSeries) {
        Map<Boolean, List<Run>> onMain = lists.list(project, RunFilter.ALL, RECENT).items().stream()
                .filter(run -> run.labels().editedFiles().isEmpty() && !run.apart())
                .flatMap(run -> runs.checkedWith(run).stream())
                .sorted(Comparator.comparing(Run::inHistory, CommitRun.OLDEST_FIRST.reversed()))
                .collect(Collectors.partitioningBy(run -> run.labels().ref().isMain(mainBranch)));
        List<Run> main = requireNonNull(onMain.get(true));
        Stream<Item> standing = items(
                        project,
                        newestOfEachSeries.stream()
                                .filter(run -> run.labels().ref().isMain(mainBranch))
                                .toList())
                .filter(item -> item.finding().state() != Finding.State.ACCEPTED);
        List<Item> proposed = items(project, regressed(lastPushes(requireNonNull(onMain.get(false)))))
                .filter(item -> item.finding().state() == Finding.State.OPEN)
                .toList();
        // A squashed request leaves no trace in main's ancestry but its finding, which is main's from then on.
        List<Item> landed = items(
                        project,
                        main.stream()
                                .filter(run -> proposed.stream().anyMatch(item -> mayHaveLandedAs(item, run)))
                                .toList())
                .filter(item -> item.finding().state() != Finding.State.INHERITED)
                .toList();
        Set<List<Object>> listed = new HashSet<>();
        return Stream.concat(
                        standing,
                        proposed.stream()
                                .filter(item -> landed.stream()
                                        .noneMatch(other -> mayHaveLandedAs(item, other.run())
                                                && other.subject().equals(item.subject()))))
                // One commit's rise in several workloads is listed once.
                .filter(item -> listed.add(
                        List.of(item.run().labels().ref(), item.finding().origin(), item.subject())))
                .limit(MOST)
                .map(item -> new Item(runs.find(item.finding().firstRun()).orElse(item.run()), item.finding()))
                .toList();
    }

    private static boolean mayHaveLandedAs(Item proposed, Run onMain) {
        return onMain.series().equals(proposed.run().series())
                && !onMain.labels()
                        .committedAt()
                        .isBefore(proposed.run().labels().committedAt());
    }

    /** One run for each series of each change's last commit, even if an earlier one had other workloads, or was sent later. */
    private static List<Run> lastPushes(List<Run> newestFirst) {
        Set<List<Object>> seen = new HashSet<>();
        return newestFirst.stream()
                .filter(run -> newestFirst.stream()
                        .filter(other ->
                                other.labels().ref().isSameChange(run.labels().ref()))
                        .limit(1)
                        .allMatch(last -> Objects.equals(
                                last.labels().reviewedCommit(), run.labels().reviewedCommit())))
                .filter(run -> seen.add(List.of(run.series(), run.labels().ref().title())))
                .toList();
    }

    private List<Run> regressed(List<Run> some) {
        Map<String, Verdict> known = verdicts.ofEach(some.stream().map(Run::id).toList());
        return some.stream()
                .filter(run -> known.get(run.id()) == Verdict.REGRESSED)
                .toList();
    }

    /** Work and time come before allocations. */
    private Stream<Item> items(String project, List<Run> runs) {
        List<Run> some = runs.stream()
                .sorted(Comparator.comparing(run -> Quantity.of(run.measure())))
                .toList();
        List<Check> each = verdicts.checks(project, some, true);
        return IntStream.range(0, some.size())
                .boxed()
                .flatMap(i -> each.get(i).findings().stream().map(finding -> new Item(some.get(i), finding)));
    }
}
