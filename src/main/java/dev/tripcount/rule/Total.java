package dev.tripcount.rule;

import org.jspecify.annotations.Nullable;

/**
 * The cost of all that a check compared, in the run's unit and for each unit of work.
 *
 * @param change as a fraction of the cost before. For samples it is an estimate that leaves the machine's speed out
 *     where the shares allow that, and so is not always what the two measured costs give. Null if the cost was 0
 * @param noise how far the change may be off, as such a fraction; null if that is unknown
 * @param tests how many tests were compared; null for a run without tests
 * @param heavierTests how many of them rose by over a tenth
 */
public record Total(
        double before,
        double after,
        @Nullable Double change,
        @Nullable Double noise,
        @Nullable Integer tests,
        @Nullable Integer heavierTests) {}
