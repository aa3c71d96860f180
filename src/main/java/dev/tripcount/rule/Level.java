package dev.tripcount.rule;

/**
 * Where a history stands, and how much it varies.
 *
 * @param spread the standard deviation of one run; 0 if the history is too short to show one
 * @param runs how many runs the value rests on
 * @param freedom the degrees of freedom of the spread
 */
public record Level(double value, double spread, int runs, int freedom) {}
