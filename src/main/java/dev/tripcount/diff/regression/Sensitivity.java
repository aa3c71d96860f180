package dev.tripcount.diff.regression;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The smallest slowdown that a sampled check would detect 4 times in 5, in the function where that is hardest. */
final class Sensitivity {
    /**
     * How many standard errors a slowdown must lie above the threshold. For known noise 0.84 would do, but this noise
     * is itself estimated, and a function gets noisier as it gets slower.
     */
    private static final double FOUR_IN_FIVE = 1.6;
    /** A function that is most of the program has little share to gain, however slow it gets. */
    static final double LARGEST_SHARE = 0.5;

    private static final double LEAST_SHARE = 0.02;
    private static final int MOST_REPEATS = 50;
    private static final int MOST_LENGTH = 1_000;

    private final Significance significance;
    /** For each function, the levels in which its slowdown would show: its own, and its sole caller's. */
    private final List<List<BaselineLevel>> witnesses;

    /** @param suspects the functions whose cost a change to the project could raise */
    Sensitivity(CostChanges shifts, Predicate<Cost> suspects, CallRelations head) {
        this.significance = shifts.significance();
        Predicate<Cost> heavy = cost -> suspects.test(cost)
                && shifts.level(cost).value() >= LEAST_SHARE
                && shifts.level(cost).value() <= LARGEST_SHARE;
        Stream<List<BaselineLevel>> present = shifts.costs().stream()
                .filter(cost -> shifts.evidence().after(cost) > 0 && heavy.test(cost))
                // Skip frames that once wrapped the whole run under another name: work is not added there.
                .filter(cost -> Arrays.stream(shifts.evidence().history(cost))
                        .allMatch(share -> share < RiseAttribution.NEARLY_ALL))
                .filter(cost -> !isInlinedAtTimes(cost, shifts))
                .map(cost -> Stream.concat(
                                Stream.of(cost), soleCaller(cost, head).filter(heavy))
                        .map(shifts::level)
                        .toList());
        // A slowdown can also lie in a function that is new.
        BaselineLevel absent = BaselineLevel.of(new double[shifts.evidence().runs()], 0);
        this.witnesses = Stream.concat(present, Stream.of(List.of(absent))).toList();
    }

    /** Such a frame comes and goes with the JIT. Its work always shows in its caller, which is already considered. */
    private static boolean isInlinedAtTimes(Cost cost, CostChanges shifts) {
        double level = shifts.level(cost).value();
        double lowest = Arrays.stream(shifts.evidence().history(cost)).min().orElse(level);
        return cost.inclusive()
                && lowest < level / 4
                && level - lowest > 4 * shifts.significance().shares().counting(level);
    }

    private static Stream<Cost> soleCaller(Cost cost, CallRelations head) {
        Map<String, Double> callers = cost.inclusive() ? head.callers(cost.key()) : Map.of();
        double all = callers.values().stream().mapToDouble(Double::doubleValue).sum();
        return callers.entrySet().stream()
                .filter(edge -> edge.getValue() > RiseAttribution.NEARLY_ALL * all)
                .map(edge -> Cost.total(edge.getKey()));
    }

    /** As a fraction of the program; 1 if even that would not show. */
    double smallestVisible() {
        return worst(significance.shares(), 1, true);
    }

    /**
     * Whether a slowdown of this size would show above the noise. Ignores the project's size thresholds, since they add
     * no uncertainty.
     */
    boolean sees(double size) {
        return worst(significance.shares(), 1, false) <= size;
    }

    /** How many runs of this commit, each like the baseline's, would show a slowdown of this size. */
    OptionalInt repeatsFor(double size) {
        ShareNoise now = significance.shares();
        return IntStream.rangeClosed(1, MOST_REPEATS)
                .filter(repeats -> worst(new ShareNoise(now.samples(), repeats, now.counted()), 1, false) <= size)
                .findFirst();
    }

    /** How many times as long every run would have to be, if the noise shrinks as counting noise does. */
    OptionalInt lengthFor(double size) {
        ShareNoise now = significance.shares();
        return IntStream.iterate(2, times -> times <= MOST_LENGTH, times -> times + 1 + times / 4)
                .filter(times ->
                        worst(new ShareNoise(now.samples() * times, now.repeats(), now.counted()), times, false)
                                <= size)
                .findFirst();
    }

    private double worst(ShareNoise noise, int length, boolean withThresholds) {
        return witnesses.stream()
                .mapToDouble(levels -> levels.stream()
                        .map(it ->
                                new BaselineLevel(it.value(), it.spread() / Math.sqrt(length), it.runs(), it.freedom()))
                        .mapToDouble(level -> visible(level, noise, withThresholds))
                        .min()
                        .orElse(1))
                .max()
                .orElse(1);
    }

    /** The noise grows with the rise, so this iterates to a fixed point. */
    private double visible(BaselineLevel level, ShareNoise noise, boolean withThresholds) {
        double threshold = withThresholds
                ? significance.big(level.value())
                : noise.counted() ? significance.riseThresholds().count() / (noise.samples() * noise.repeats()) : 0;
        double after = level.value();
        for (int round = 0; round < 8 && after < 1; round++) {
            after = level.value()
                    + Math.max(
                            threshold,
                            noise.bar(
                                    level, after, significance.riseThresholds().noise()))
                    + FOUR_IN_FIVE * noise.error(level, after);
        }
        return after >= 1 ? 1 : Math.min(1, (after - level.value()) / (1 - after));
    }
}
