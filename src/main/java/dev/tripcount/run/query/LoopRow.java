package dev.tripcount.run.query;

import static dev.tripcount.profile.Counts.orNull;

import dev.tripcount.profile.Loop;
import dev.tripcount.profile.Thresholds;
import dev.tripcount.profile.location.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** @param histogram [low, high, entries] for each bucket, where one was recorded */
public record LoopRow(
        String location,
        @Nullable String function,
        @Nullable String functionKey,
        @Nullable String file,
        @Nullable Integer line,
        @Nullable Long entryCount,
        @Nullable Long totalIterations,
        @Nullable Long minIterations,
        @Nullable Double avgIterations,
        @Nullable Long maxIterations,
        @Nullable Boolean hot,
        @Nullable Double unrollBenefit,
        boolean unrollCandidate,
        @Nullable List<List<Long>> histogram) {

    static LoopRow of(Loop loop, Location place, Thresholds rules) {
        Double benefit = rules.unrollBenefit(loop);
        List<List<Long>> histogram = loop.histogram() == null
                ? null
                : loop.histogram().buckets().stream()
                        .map(it -> List.of(it.low(), it.high(), it.entries()))
                        .toList();
        return new LoopRow(
                loop.location(),
                place.functionName(),
                place.functionKey(),
                place.file(),
                place.lineOrNull(),
                orNull(loop.entries()),
                orNull(loop.iterations()),
                orNull(loop.minIterations()),
                loop.averageIterations(),
                orNull(loop.maxIterations()),
                rules.hot(loop),
                benefit,
                rules.isCandidate(benefit),
                histogram);
    }
}
