package dev.tripcount.trend;

import java.util.List;

/**
 * The functions that rose most from one end of a trend to the other, the largest rise first.
 *
 * @param run the newest run, whose function keys are used
 * @param from the title of the oldest commit
 * @param estimated whether the figures are mean shares of the run, not counts in {@code unit}
 */
public record Drift(
        String run, String from, String to, String unit, boolean estimated, int commitsAtEachEnd, List<Row> functions) {

    /** @param ofProgram the rise, as a fraction of the whole program before it */
    public record Row(String key, String name, double before, double after, double ofProgram) {
        public double rise() {
            return after / before - 1;
        }
    }
}
