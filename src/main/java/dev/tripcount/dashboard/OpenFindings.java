package dev.tripcount.dashboard;

import dev.tripcount.commit.Commit;
import dev.tripcount.profile.Symbol;
import dev.tripcount.review.Check;
import dev.tripcount.review.Finding;
import dev.tripcount.review.commit.MergedFinding;
import dev.tripcount.review.verdict.Verdicts;
import dev.tripcount.rule.Verdict;
import dev.tripcount.run.Run;
import dev.tripcount.run.RunFilter;
import dev.tripcount.run.RunLists;
import dev.tripcount.run.Runs;
import dev.tripcount.web.ListQuery;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.stereotype.Service;

/** What a project has to look at: the findings that stand on main, and the branches whose newest run has regressed. */
@Service
class OpenFindings {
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
    }

    private final Runs runs;
    private final RunLists lists;

    private final Verdicts verdicts;

    OpenFindings(Runs runs, RunLists lists, Verdicts verdicts) {
        this.verdicts = verdicts;
        this.runs = runs;
        this.lists = lists;
    }

    List<Item> of(String project, List<Run> newestOfEachSeries) {
        Map<List<Object>, Run> newest = new LinkedHashMap<>();
        Stream.concat(
                        newestOfEachSeries.stream(),
                        lists.list(project, RunFilter.ALL, RECENT).items().stream()
                                .filter(run -> run.labels().editedFiles().isEmpty())
                                .flatMap(run -> runs.checkedWith(run).stream()))
                .forEach(run ->
                        newest.putIfAbsent(List.of(run.series(), run.labels().ref()), run));
        Map<String, Verdict> known =
                verdicts.ofEach(newest.values().stream().map(Run::id).toList());
        List<Run> wanted = newest.values().stream()
                .filter(run -> newestOfEachSeries.contains(run) || known.get(run.id()) == Verdict.REGRESSED)
                .toList();
        List<Check> each = verdicts.checks(project, wanted, true);
        Set<List<Object>> listed = new HashSet<>();
        return IntStream.range(0, wanted.size())
                .boxed()
                .flatMap(i -> each.get(i).findings().stream()
                        .filter(finding -> finding.state() == Finding.State.OPEN
                                || (finding.state() == Finding.State.INHERITED
                                        && newestOfEachSeries.contains(wanted.get(i))))
                        .map(finding -> new Item(wanted.get(i), finding)))
                // One commit's rise in several workloads is listed once.
                .filter(item -> listed.add(List.of(
                        item.run().labels().ref(),
                        item.finding().origin(),
                        MergedFinding.nameOf(item.finding()),
                        Symbol.fileNameIn(String.valueOf(item.finding().functionKey())))))
                .limit(MOST)
                .map(item -> new Item(runs.find(item.finding().firstRun()).orElse(item.run()), item.finding()))
                .toList();
    }
}
