package dev.tripcount.profile.lines;

import static dev.tripcount.profile.Counts.known;

import dev.tripcount.profile.Counts;

/**
 * The figures of one line of source. Each is unknown in a format that does not have it.
 *
 * @param count how often it ran
 * @param totalCost with the calls that it made
 */
public record LineCost(int line, long selfCost, long count, long totalCost) {

    public LineCost plus(LineCost other) {
        return new LineCost(
                line,
                Counts.add(selfCost, other.selfCost),
                Counts.add(count, other.count),
                Counts.add(totalCost, other.totalCost));
    }

    /** What lines are ranked by: self cost, or without that the count. */
    public long weight() {
        return known(selfCost) ? selfCost : count;
    }

    public long weightWithCalls() {
        return Math.max(weight(), totalCost);
    }
}
