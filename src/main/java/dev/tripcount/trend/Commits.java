package dev.tripcount.trend;

import static java.util.Objects.requireNonNull;

import dev.tripcount.commit.CommitRun;
import dev.tripcount.commit.Lineage;
import dev.tripcount.commit.Ref;
import dev.tripcount.profile.Accuracy;
import dev.tripcount.rule.Levels;
import dev.tripcount.rule.RegressionRules;
import dev.tripcount.run.Run;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The commits of a history, oldest first, each with its repeats, the newest upload first.
 *
 * @param lastRef the branch or pull request of the last commit
 */
record Commits(Ref ref, Ref lastRef, List<List<CommitRun>> repeats) {
    /**
     * Main's newest runs, then the given run's commit if main lacks it. A series with no run on main uses the run's
     * branch instead.
     */
    static Commits leadingTo(Run run, String mainBranch, int most, Lineage series) {
        Ref ref = Ref.ofBranch(mainBranch);
        List<CommitRun> newestFirst = series.newest(ref, most);
        if (newestFirst.isEmpty()) {
            ref = run.labels().ref();
            newestFirst = series.newest(ref, most);
        }
        Map<String, List<CommitRun>> byCommit = newestFirst.stream()
                .collect(Collectors.groupingBy(CommitRun::key, LinkedHashMap::new, Collectors.toList()));
        List<List<CommitRun>> repeats = new ArrayList<>(byCommit.values());
        Collections.reverse(repeats);
        CommitRun own = run.inHistory();
        if (!run.labels().ref().equals(ref) && !run.apart() && !byCommit.containsKey(own.key())) {
            repeats.add(run.comparable() ? series.repeatsOf(own) : List.of(own));
            return new Commits(ref, run.labels().ref(), repeats);
        }
        return new Commits(ref, ref, repeats);
    }

    List<String> runIds() {
        return repeats.stream().flatMap(List::stream).map(CommitRun::id).toList();
    }

    Ref refAt(int index) {
        return index == repeats.size() - 1 ? lastRef : ref;
    }

    Trend.Point point(
            int index, @Nullable Double value, @Nullable Double low, @Nullable Double high, Trend.@Nullable Mark mark) {
        List<CommitRun> runs = repeats.get(index);
        CommitRun newest = runs.get(0);
        return new Trend.Point(
                newest.id(),
                runs.stream().map(CommitRun::id).toList(),
                refAt(index).branch(),
                newest.commit(),
                newest.committedAt(),
                value,
                low,
                high,
                mark);
    }

    /** @param detector cuts the values that are known into levels */
    Trend trend(
            Run run,
            @Nullable String subject,
            String unit,
            List<Trend.Point> points,
            RegressionRules rules,
            Function<double[], Levels> detector,
            Trend.@Nullable Pinned pinned) {
        Accuracy accuracy = run.measure().effectiveAccuracy();
        boolean exactWhole = subject == null && accuracy == Accuracy.EXACT;
        double rise =
                exactWhole ? rules.failAbove() : rules.riseThresholds(accuracy).rise();
        List<Trend.Point> known =
                points.stream().filter(point -> point.value() != null).toList();
        List<Levels.Change> changes = known.isEmpty()
                ? List.of()
                : detector.apply(known.stream()
                                .mapToDouble(point -> requireNonNull(point.value()))
                                .toArray())
                        .changes(rise);
        return new Trend(
                run.series(),
                ref.branch(),
                run.labels().workload(),
                run.labels().environment(),
                subject,
                unit,
                accuracy != Accuracy.EXACT,
                points,
                changes.stream().map(change -> changePoint(change, known)).toList(),
                pinned);
    }

    private static Trend.ChangePoint changePoint(Levels.Change change, List<Trend.Point> points) {
        Trend.Point first = points.get(change.first());
        return new Trend.ChangePoint(
                first.commit(), first.run(), change.before(), change.after(), change.last() - change.first() + 1);
    }
}
