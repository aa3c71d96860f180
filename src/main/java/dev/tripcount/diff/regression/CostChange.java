package dev.tripcount.diff.regression;

/**
 * A change of one cost.
 *
 * @param share the change as a fraction of the program
 * @param least the least change that clears the hurdles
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
