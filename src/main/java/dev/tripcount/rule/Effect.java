package dev.tripcount.rule;

import org.jspecify.annotations.Nullable;

/**
 * What a finding does to its whole. Amounts are weights for each unit of work if exact, and otherwise fractions of the
 * whole before.
 *
 * @param added with its callees
 * @param own without them, which is what a mute takes out
 * @param margin how far another measurement of the same rise may differ
 * @param excess how much must be accepted or muted before the whole passes; null if the finding fails by itself
 * @param tracked the cost that shows in later commits whether the rise still stands
 * @param midpoint halfway up that cost's rise
 */
public record Effect(
        double added, double own, double margin, @Nullable Double excess, Cost tracked, double midpoint) {
    public Effect adding(double other) {
        return new Effect(other, own, margin, excess, tracked, midpoint);
    }

    public Effect tracking(Cost other) {
        return new Effect(added, own, margin, excess, other, midpoint);
    }
}
