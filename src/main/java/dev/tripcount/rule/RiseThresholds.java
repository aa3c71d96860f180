package dev.tripcount.rule;

import dev.tripcount.profile.text.Range;

/**
 * The thresholds that a rise must all meet to be listed, or to fail a check in a watched function.
 *
 * @param rise a fraction of the function's own level
 * @param share a fraction of the program's total
 * @param count events or samples
 * @param noise a multiple of the noise
 */
public record RiseThresholds(double rise, double share, long count, double noise) {
    public RiseThresholds {
        Range.atLeast(0, "rise", rise);
        Range.between(0, 1, "share", share);
        Range.atLeast(0, "count", count);
        Range.atLeast(0, "noise", noise);
    }
}
