package dev.tripcount.diff;

import static dev.tripcount.profile.Counts.known;

import java.util.Arrays;

/** Measures how much a function's cost differs between two runs, to pair functions where names are not enough. */
final class CostDistance {
    private static final double NEAR = 1.0 / 3;

    private final Weights base;
    private final Weights head;
    private final double scale;

    CostDistance(Weights base, Weights head) {
        this(base, head, sum(head) / sum(base));
    }

    /** @param scale how many times longer the head ran */
    CostDistance(Weights base, Weights head, double scale) {
        this.base = base;
        this.head = head;
        this.scale = scale;
    }

    private static double sum(Weights weights) {
        double sum = 0;
        for (long value : weights.values()) {
            sum += (double) Math.max(0, value);
        }
        return Math.max(1, sum);
    }

    /** From 0 (equal) to 1. One run may be longer, so both shares and absolute costs are tried. */
    double distance(int inBase, int inHead) {
        long[] baseTotals = base.totals();
        long[] headTotals = head.totals();
        boolean totals =
                baseTotals != null && headTotals != null && known(baseTotals[inBase]) && known(headTotals[inHead]);
        double before = (double) Math.max(0, totals && baseTotals != null ? baseTotals[inBase] : base.values()[inBase]);
        double after = (double) Math.max(0, totals && headTotals != null ? headTotals[inHead] : head.values()[inHead]);
        return Math.min(distance(before, after), distance(before * scale, after));
    }

    boolean near(String baseKey, String headKey) {
        return distance(Arrays.binarySearch(base.keys(), baseKey), Arrays.binarySearch(head.keys(), headKey)) < NEAR;
    }

    static double distance(double one, double other) {
        return one == other ? 0 : Math.abs(one - other) / Math.max(one, other);
    }
}
