package dev.tripcount.rule;

import java.util.Arrays;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** Finds where a slope began that leads up to the head. */
final class Slopes {
    private Slopes() {}

    /**
     * The number of baseline runs before the slope. A total of samples is mostly the machine, so there the slope is
     * sought in the shares too.
     *
     * @param failAbove a step of this fraction was a finding or an improvement of its own, and ends a slope
     */
    static OptionalInt foot(Evidence evidence, RunPair runs, double failAbove) {
        Noise noise = evidence.noise();
        Stream<Cost> shares = evidence.exact() ? Stream.empty() : new Suspects(evidence, runs).all().stream();
        return Stream.concat(noise.timed() ? Stream.empty() : Stream.of(Cost.WHOLE), shares)
                .filter(cost -> evidence.after(cost) > evidence.newest(cost))
                .flatMapToInt(cost -> {
                    double[] values = Arrays.copyOf(evidence.history(cost), evidence.runs() + 1);
                    values[evidence.runs()] = evidence.after(cost);
                    Level level = evidence.level(cost);
                    double step = cost.equals(Cost.WHOLE)
                            ? Math.max(failAbove * level.value(), noise.barOfTotal(level))
                            : Math.max(failAbove, noise.bar(level, evidence.after(cost)));
                    return evidence.levels(cost, values).footOfSlope(step).stream();
                })
                .filter(foot -> foot < evidence.runs())
                .min();
    }
}
