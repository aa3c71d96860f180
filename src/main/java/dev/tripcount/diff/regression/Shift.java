package dev.tripcount.diff.regression;

/**
 * A change that cleared the hurdles.
 *
 * @param key a function's normal form; empty for the program's total
 * @param share the change as a fraction of the program
 * @param least the least change that clears them
 */
public record Shift(String key, double before, double after, double share, double noise, double least) {
    public static final String TOTAL = "";

    public double change() {
        return after - before;
    }
}
