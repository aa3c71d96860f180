package dev.tripcount.rule;

import java.util.Arrays;

/** Each function's change, in the terms of one whole. */
record Shifts(Evidence evidence, RegressionRules rules, Whole whole) {
    double added(Cost cost) {
        return evidence.after(cost) * whole.scale() - evidence.before(cost);
    }

    Shift of(Cost cost) {
        Noise noise = evidence.noise();
        Level level = evidence.level(cost);
        double before = evidence.before(cost);
        double after = evidence.after(cost);
        double least = noise.least(rules, level, after, whole.total().before(), evidence.head());
        // Where no noise is known yet, no share can be far enough.
        return new Shift(
                cost, before, after, added(cost), noise.error(level, after), Double.isFinite(least) ? least : 1);
    }

    /** Whether nearly everything grew alike, by most of the whole's rise, with no function to blame more than another. */
    boolean roseEvenly() {
        double wanted = 1 + whole.share(whole.rise()) * 2 / 3;
        double[] grown = evidence.functions()
                .map(Cost::self)
                .filter(cost -> evidence.after(cost) * whole.scale() >= wanted * evidence.newest(cost))
                .mapToDouble(evidence::newest)
                .toArray();
        return Arrays.stream(grown).sum() > Suspects.NEARLY_ALL * whole.size()
                && Arrays.stream(grown).allMatch(weight -> weight < Culprit.MOST * whole.size());
    }
}
