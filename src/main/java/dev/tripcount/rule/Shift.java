package dev.tripcount.rule;

/**
 * How one cost changed. An exact cost is a weight for each unit of work. An estimated one is a share of the run.
 *
 * @param added what it adds to the whole: in the same unit if exact, and otherwise as a fraction of the whole before
 * @param least the smallest change of its value that meets the thresholds
 */
public record Shift(Cost cost, double before, double after, double added, double noise, double least) {
    /** Lets a change of exactly a threshold meet it. */
    static final double ROUNDED_DOWN = 1 - 1e-9;

    public String key() {
        return cost.key();
    }

    /** @param sign 1 for a rise, and −1 for a fall */
    boolean clears(int sign) {
        return sign * (after - before) > 0 && sign * (after - before) >= least * ROUNDED_DOWN;
    }

    Shift adding(double other) {
        return new Shift(cost, before, after, other, noise, least);
    }
}
