package dev.tripcount.diff.regression;

/**
 * The change in one cost between the baseline and the head.
 *
 * @param share the change as a fraction of the program
 * @param least the smallest change that meets all the thresholds
 */
public record CostChange(Cost cost, double before, double after, double share, double noise, double least) {
    public static final String TOTAL = "";

    public String key() {
        return cost.key();
    }

    public double change() {
        return after - before;
    }

    boolean clears() {
        return change() > 0 && change() >= least * (1 - 1e-9);
    }
}
