package dev.tripcount.rule;

import dev.tripcount.profile.analysis.Positions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * How a whole changed: a workload, the tests that both commits ran, or some of them. An exact rise is a weight for each
 * unit of work, and an estimated one is a fraction of the whole before.
 *
 * @param total as it was measured
 * @param least the smallest rise that fails
 * @param margin how far two measurements of this rise may differ
 * @param scale what the head's shares are multiplied by to be comparable with the baseline's; 1 for counts
 * @param changed the costs from which to look for the cause
 */
record Whole(Shift total, double size, double rise, double least, double margin, double scale, List<Cost> changed) {
    private static final int MOST_CHANGED = 200;

    /** @param failAbove the smallest rise that fails, as a fraction */
    static Whole of(Evidence evidence, RunPair runs, double failAbove) {
        return evidence.exact() ? counted(evidence, failAbove) : estimated(evidence, runs, failAbove);
    }

    static Whole counted(Evidence evidence, double failAbove) {
        Level level = evidence.level(Cost.WHOLE);
        double before = evidence.before(Cost.WHOLE);
        double after = evidence.after(Cost.WHOLE);
        RunTotals head = evidence.head();
        double floor = (double) Quantity.of(evidence.measure()).floor() * head.runs() / head.work();
        double bar = evidence.noise().barOfTotal(level);
        double least = Math.max(Math.max(failAbove * before, floor), bar + Math.max(0, level.value() - before));
        Shift total = new Shift(Cost.WHOLE, before, after, after - before, level.spread(), least);
        return new Whole(total, before, after - before, least, bar, 1, largestChanges(evidence, 1));
    }

    private static Whole estimated(Evidence evidence, RunPair runs, double failAbove) {
        Noise noise = evidence.noise();
        Level level = evidence.level(Cost.WHOLE);
        double before = level.value();
        double after = evidence.after(Cost.WHOLE);
        double floor =
                noise.timed() ? 0 : (double) Quantity.of(evidence.measure()).floor();
        double bar = Math.max(
                noise.barOfTotal(level),
                floor * evidence.head().runs() / evidence.head().work());
        if (before == 0 || after == 0) {
            Shift total = new Shift(Cost.WHOLE, before, after, 0, level.spread(), bar);
            return new Whole(total, 1, 0, 1, 0, 1, List.of());
        }
        Shift total = new Shift(Cost.WHOLE, before, after, after / before - 1, level.spread(), bar);
        Suspects suspects = new Suspects(evidence, runs);
        Proportions shares = Proportions.of(evidence, suspects);
        // Bytes measure the whole themselves. A run of a fixed duration has the same time however slow it gets, so only
        // a time that fell speaks against the shares.
        boolean contradicted = shares.scale() > 1
                && (noise.timed()
                        ? shares.mismatch(evidence) >= 1 && after < before * (1 - noise.errorOfTotal(level))
                        : shares.mismatch(evidence) >= 0.5 && after < before * Math.sqrt(shares.scale()));
        double scale = contradicted ? 1 : shares.scale();
        double least = Math.max(failAbove, shares.bar());
        // The measured total decides where it moved beyond its own noise, and the shares do not account for that.
        double ratio = after / before;
        double beyond = 1 + bar / before;
        int sign = ratio > 1 ? 1 : -1;
        boolean moved = Math.pow(ratio, sign) >= beyond
                && Math.pow(evidence.afterWithoutOutlier(Cost.WHOLE, sign) / before, sign) >= Math.sqrt(beyond)
                && Math.pow(after / evidence.lately(Cost.WHOLE), sign) >= Math.sqrt(beyond);
        if (moved && (sign * (scale - 1) < least || Math.pow(ratio / scale, sign) >= beyond)) {
            List<Cost> changed =
                    runs.hasStacks(evidence) ? bestFits(evidence, ratio, suspects) : largestChanges(evidence, ratio);
            double margin = 2 * ratio * noise.errorOfTotal(level);
            return new Whole(total, 1, ratio - 1, Math.max(failAbove, beyond - 1), margin, ratio, changed);
        }
        return new Whole(total, 1, scale - 1, least, shares.bar(), shares.scale(), shares.changed());
    }

    private static List<Cost> largestChanges(Evidence evidence, double scale) {
        ToDoubleFunction<Cost> size = cost -> Math.abs(evidence.after(cost) * scale - evidence.newest(cost));
        return Positions.largestFirst(
                        evidence.functions()
                                .map(Cost::self)
                                .filter(cost -> size.applyAsDouble(cost) > 0)
                                .toList(),
                        cost -> Double.doubleToLongBits(size.applyAsDouble(cost)))
                .limit(MOST_CHANGED)
                .toList();
    }

    /** The subtrees that hold a tenth of the change or more, the most concentrated first. */
    private static List<Cost> bestFits(Evidence evidence, double scale, Suspects suspects) {
        ToDoubleFunction<Cost> added = cost -> evidence.after(cost) * scale - evidence.before(cost);
        List<Cost> fits = new ArrayList<>();
        evidence.functions()
                .sorted()
                .map(Cost::total)
                .filter(cost -> evidence.after(cost) * scale + evidence.newest(cost) > Math.abs(scale - 1) / 10)
                .filter(cost -> added.applyAsDouble(cost) / (scale - 1) > 0.1)
                .sorted(Comparator.comparingDouble(cost -> -Math.pow(added.applyAsDouble(cost), 2)
                        / (evidence.after(cost) * scale + evidence.before(cost))))
                .filter(cost -> fits.stream().noneMatch(other -> suspects.overlap(cost, other)))
                .forEachOrdered(fits::add);
        return fits;
    }

    boolean fails() {
        return rise > 0 && rise >= least * Shift.ROUNDED_DOWN;
    }

    Whole less(double excused) {
        return new Whole(total, size, rise - excused, least, margin, scale, changed);
    }

    Whole failingFrom(double other) {
        return new Whole(total, size, rise, other, margin, scale, changed);
    }

    /** An amount as a fraction of the whole before. */
    double share(double amount) {
        return size == 0 ? Math.signum(amount) : amount / size;
    }
}
