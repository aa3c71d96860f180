package dev.tripcount.diff.regression;

import dev.tripcount.diff.Comparison;
import dev.tripcount.diff.source.Edits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The result of checking a head against its baseline, before acceptances and mutes are applied.
 *
 * @param drifts the slow rises that lead up to the head; searched for only on main
 * @param conclusive false if there were too few samples to show a regression of ordinary size
 * @param smallestVisible the smallest detectable rise, as a share of the program; null for exact weights
 */
public record DetectedChanges(
        List<Change> regressions,
        List<SlowRise> drifts,
        List<Change> improvements,
        List<Advisory> advisories,
        List<String> notes,
        boolean conclusive,
        @Nullable Double smallestVisible) {

    /**
     * A cost change with its function's name, message and explanations.
     *
     * @param function null for the program's total
     * @param functionKey the key in the head run; null if the function has vanished
     * @param context true for a callee that shows where its caller's rise went, and is not a regression itself
     */
    public record Change(
            CostChange shift,
            @Nullable String function,
            @Nullable String functionKey,
            String message,
            List<Explanation> explanations,
            List<Change> callees,
            boolean context) {}

    /** @param began the index of the first run that rose, counted from the baseline's oldest run */
    public record SlowRise(Change change, int began) {}

    /** What is known about the head besides its profile. */
    public record Circumstances(boolean workGiven, boolean onMain, Edits edits) {}

    /** @param base the baseline's newest run, which with the head gives names, call edges and shapes */
    public static DetectedChanges of(
            Evidence evidence,
            RegressionRules rules,
            Comparison.Side base,
            Comparison.Side head,
            Circumstances circumstances) {
        return new ChangeDetector(evidence, rules, base, head, circumstances.edits()).judge(circumstances);
    }
}
