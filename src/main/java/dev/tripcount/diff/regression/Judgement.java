package dev.tripcount.diff.regression;

import dev.tripcount.diff.Comparison;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the rule says of a head against its baseline, before anyone's sign-off.
 *
 * @param conclusive false if sampled weights were too few to have shown a regression of ordinary size
 * @param smallestVisible as a share of the program; null for exact weights
 */
public record Judgement(
        List<Change> regressions,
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
     */
    public record Change(
            Shift shift,
            @Nullable String function,
            @Nullable String functionKey,
            String message,
            List<Explanation> explanations,
            List<Change> callees) {}

    /** @param base the baseline's newest run, which with the head gives names, call edges and shapes */
    public static Judgement of(
            Evidence evidence, RegressionRules rules, Comparison.Side base, Comparison.Side head, boolean workGiven) {
        return new Judge(evidence, rules, base, head).judge(workGiven);
    }
}
