package dev.tripcount.review.verdict;

import static dev.tripcount.profile.Counts.UNKNOWN;
import static dev.tripcount.profile.Counts.known;

import dev.tripcount.commit.CommitRun;
import dev.tripcount.diff.Weights;
import dev.tripcount.profile.Measure;
import dev.tripcount.rule.Cost;
import dev.tripcount.rule.RunTotals;
import dev.tripcount.run.store.WeightIndex;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Lazily reads each cost's value, pooled over a commit's repeats; NaN if it is unknown. */
final class PooledCosts {
    private final WeightIndex index;
    private final Measure measure;
    private final List<String> runs;
    private final Optional<RunTotals> pooled;
    private final Map<Cost, Double> values = new HashMap<>();
    private final Map<String, Optional<Weights>> selves = new HashMap<>();
    private final Map<String, Optional<Weights>> totals = new HashMap<>();

    PooledCosts(WeightIndex index, Measure measure, Collection<CommitRun> repeats) {
        this.index = index;
        this.measure = measure;
        this.runs = repeats.stream().map(CommitRun::id).toList();
        this.pooled = repeats.stream().map(run -> run.runTotals(measure)).reduce(RunTotals::plus);
    }

    double of(Cost cost) {
        return values.computeIfAbsent(
                cost,
                unknown -> pooled.map(all -> cost.equals(Cost.WHOLE)
                                ? all.totalPerWork()
                                : all.value(weight(cost), measure.effectiveAccuracy()))
                        .orElse(Double.NaN));
    }

    private double weight(Cost cost) {
        // Index rows are faster than a blob, unless a blob has already been read.
        Map<String, Long> rows = cost.inclusive() || !selves.isEmpty() ? Map.of() : index.fromRows(cost.key(), runs);
        return runs.stream()
                .mapToLong(run -> Optional.ofNullable(rows.get(run))
                        .or(() -> read(run, cost))
                        .orElse(UNKNOWN))
                .mapToDouble(weight -> known(weight) ? (double) weight : Double.NaN)
                .sum();
    }

    private Optional<Long> read(String run, Cost cost) {
        return cost.inclusive()
                ? totals.computeIfAbsent(run, index::withTotals).map(all -> all.total(cost.key()))
                : selves.computeIfAbsent(run, index::of).map(all -> all.get(cost.key()));
    }
}
