package dev.tripcount.diff.regression;

import dev.tripcount.diff.Comparison;
import dev.tripcount.diff.source.Edits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the rule says of a head against its baseline, before anyone's sign-off.
 *
 * @param drifts the slow rises that lead up to the head; they are looked for only on main
 * @param conclusive false if sampled weights were too few to have shown a regression of ordinary size
 * @param smallestVisible as a share of the program; null for exact weights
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
     * A shift with its names and reasons.
     *
     * @param function null for the program's total
     * @param functionKey in the head run; null there if the function has vanished
     * @param context true for a callee that shows where its caller's rise went, and is no regression of its own
     */
    public record Change(
            CostChange shift,
            @Nullable String function,
            @Nullable String functionKey,
            String message,
            List<Explanation> explanations,
            List<Change> callees,
            boolean context) {}

    /** @param began the place, in the baseline from its oldest run, of the first run that rose */
    public record SlowRise(Change change, int began) {}

    /** What is known of the head beside its profile. */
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
