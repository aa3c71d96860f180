package dev.tripcount.diff.regression;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Change-point detection: finds where a history moved to a new level and stayed there. Like Apache Otava, it splits the
 * history eagerly and then undoes the weak splits. It compares means, not whole distributions, and treats a slope as
 * one change.
 */
public final class ChangePoints {
    /** A split looks this far to each side, so that a long history cannot hide a short plateau. */
    private static final int REACH = 25;

    private static final double DEVIATIONS_TO_SPLIT = 2.5;
    private static final double DEVIATIONS_TO_KEEP = 4.5;
    /** One outlier moves a mean, so the medians must differ too. */
    private static final double DEVIATIONS_OF_MEDIANS = 3.5;

    private static final double USUAL_STEPS = 5;
    /** Estimates often err in the same direction twice in a row. */
    private static final int SHORTEST_ESTIMATED_LEVEL = 3;
    /** In a history of counts shorter than this, one differing value may be the first sign of noise. */
    private static final int STEADY_COUNTS = 7;
    /** A level that lasts longer than this ends a slope. */
    private static final int LONGEST_PAUSE = 10;
    /** A change below this fraction of the minimum rise cannot even begin a slope. */
    private static final double NEGLIGIBLE = 0.1;

    /**
     * @param first the position of the first value that left the old level
     * @param last the position of the first value at the new level: later than {@code first} for a slope
     */
    public record Change(int first, int last, double before, double after) {}

    private final double[] values;
    private final double[] sums;
    private final ChangePointsNoise noise;
    private final double rise;
    private final int shortest;
    /** Where each level starts, and then the end of the history. */
    private final List<Integer> cuts = new ArrayList<>();

    private ChangePoints(double[] values, ChangePointsNoise noise, double rise, int shortest) {
        this.values = values;
        this.noise = noise;
        this.rise = rise;
        this.shortest = shortest;
        sums = new double[values.length + 1];
        for (int i = 0; i < values.length; i++) {
            sums[i + 1] = sums[i] + values[i];
        }
    }

    /**
     * @param history oldest first, with null where a value is unknown
     * @param rise the minimum change, as a fraction of the lower level
     */
    public static List<Change> ofCounts(List<@Nullable Double> history, double rise) {
        int[] known = known(history);
        double[] values = at(known, history);
        int shortest = values.length < STEADY_COUNTS ? 2 : 1;
        return new ChangePoints(withoutSpikes(values), ChangePointsNoise.ofCounts(values), rise, shortest).find(known);
    }

    /** @param sample what one sample adds to a value; 0 if that is unknown */
    public static List<Change> ofEstimates(List<@Nullable Double> history, double rise, double sample) {
        int[] known = known(history);
        double[] values = at(known, history);
        return new ChangePoints(values, ChangePointsNoise.ofEstimates(values, sample), rise, SHORTEST_ESTIMATED_LEVEL)
                .find(known);
    }

    /**
     * For a program's estimated total. A machine can be slow for many runs in a row, which averaging does not remove,
     * so a change must also be far larger than the history's other steps.
     */
    public static List<Change> ofTimes(List<@Nullable Double> history, double rise, double sample) {
        int[] known = known(history);
        double[] values = at(known, history);
        return ofEstimates(history, rise, sample).stream()
                .filter(change -> Math.abs(change.after() - change.before())
                        >= USUAL_STEPS
                                * ChangePointsNoise.meanStepAround(values, Arrays.binarySearch(known, change.first())))
                .toList();
    }

    private static int[] known(List<@Nullable Double> history) {
        return IntStream.range(0, history.size())
                .filter(i -> history.get(i) != null)
                .toArray();
    }

    private static double[] at(int[] known, List<@Nullable Double> history) {
        return Arrays.stream(known)
                .mapToDouble(i -> requireNonNull(history.get(i)))
                .toArray();
    }

    /** Removes single-value spikes, which are not levels. Steps and slopes pass through unchanged. */
    private static double[] withoutSpikes(double[] values) {
        return IntStream.range(0, values.length)
                .mapToDouble(i -> ChangePointsNoise.betweenNeighbours(values, i))
                .toArray();
    }

    private List<Change> find(int[] positions) {
        cuts.add(0);
        split(0, values.length);
        undoWeakCuts();
        List<Change> changes = new ArrayList<>();
        int last = 0;
        while (last + 2 < cuts.size()) {
            int first = ++last;
            while (last + 2 < cuts.size() && onOneSlope(last)) {
                last++;
            }
            double before = level(first - 1);
            double after = level(last);
            double deviations = DEVIATIONS_OF_MEDIANS * Math.sqrt(1.0 / length(first - 1) + 1.0 / length(last));
            double least = Math.max(least(before, after), deviations * noise.at(cuts.get(first), (before + after) / 2));
            if (before != after && Math.abs(after - before) >= least) {
                changes.add(new Change(positions[cuts.get(first)], positions[cuts.get(last)], before, after));
            }
        }
        return changes;
    }

    /** Appends the ends of the levels within a range. */
    private void split(int from, int to) {
        int best = -1;
        double most = DEVIATIONS_TO_SPLIT;
        for (int cut = from + shortest; cut <= to - shortest; cut++) {
            double deviations = deviations(Math.max(from, cut - REACH), cut, Math.min(to, cut + REACH));
            if (deviations > most) {
                most = deviations;
                best = cut;
            }
        }
        if (best < 0) {
            cuts.add(to);
        } else {
            split(from, best);
            split(best, to);
        }
    }

    /** Undoes the weakest cut first, since its neighbours may be strong once the two levels beside it are merged. */
    private void undoWeakCuts() {
        List<Double> strengths = new ArrayList<>();
        for (int cut = 1; cut + 1 < cuts.size(); cut++) {
            strengths.add(strength(cut));
        }
        while (!strengths.isEmpty()) {
            int weakest = strengths.indexOf(Collections.min(strengths));
            if (strengths.get(weakest) >= 1) {
                return;
            }
            strengths.remove(weakest);
            cuts.remove(weakest + 1);
            for (int i = Math.max(0, weakest - 1); i <= weakest && i < strengths.size(); i++) {
                strengths.set(i, strength(i + 1));
            }
        }
    }

    /** At least 1 for a cut that stays. */
    private double strength(int cut) {
        int from = cuts.get(cut - 1);
        int at = cuts.get(cut);
        int to = cuts.get(cut + 1);
        double before = mean(from, at);
        double after = mean(at, to);
        double strength = deviations(from, at, to) / DEVIATIONS_TO_KEEP;
        double negligible = NEGLIGIBLE * least(before, after);
        return negligible == 0 ? strength : Math.min(strength, Math.abs(after - before) / negligible);
    }

    /** How far apart the means on the two sides of a cut are, in standard errors. */
    private double deviations(int from, int cut, int to) {
        double before = mean(from, cut);
        double after = mean(cut, to);
        double error = noise.at(cut, mean(from, to)) * Math.sqrt(1.0 / (cut - from) + 1.0 / (to - cut));
        return Math.abs(after - before) / error;
    }

    /** Whether a cut and the next are parts of one gradual change. */
    private boolean onOneSlope(int cut) {
        double direction = Math.signum(level(cut) - level(cut - 1));
        return direction == Math.signum(level(cut + 1) - level(cut))
                && length(cut) <= LONGEST_PAUSE
                && !sudden(cuts.get(cut), direction)
                && !sudden(cuts.get(cut + 1), direction);
    }

    /** Whether one step is a change by itself: big enough, and well above the noise and the adjacent steps. */
    private boolean sudden(int at, double direction) {
        double step = direction * step(at);
        double beside = Math.max(0, Math.max(direction * step(at - 1), direction * step(at + 1)));
        return step >= least(values[at - 1], values[at])
                && step > 2 * beside + DEVIATIONS_TO_KEEP * noise.at(at, values[at]);
    }

    private double step(int to) {
        return to < 1 || to >= values.length ? 0 : values[to] - values[to - 1];
    }

    /** The minimum change, equal for a rise and the fall that undoes it. Allows for rounding at exactly the setting. */
    private double least(double one, double other) {
        return rise * Math.min(one, other) * (1 - 1e-9);
    }

    private double mean(int from, int to) {
        return (sums[to] - sums[from]) / (to - from);
    }

    private int length(int cut) {
        return cuts.get(cut + 1) - cuts.get(cut);
    }

    /** The median of the values from a cut to the next. */
    private double level(int cut) {
        double[] sorted = Arrays.copyOfRange(values, cuts.get(cut), cuts.get(cut + 1));
        Arrays.sort(sorted);
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
