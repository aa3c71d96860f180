package dev.tripcount.rule;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The result of checking a head against its baseline, before acceptances and mutes are applied.
 *
 * @param findings the causes of each whole that failed, and the watched functions that rose
 * @param rises what else rose beyond its noise, and fails nothing
 * @param lows for each cost that changed, the lower of its values in the head and the run before
 * @param conclusive false if a slowdown of ordinary size could have been missed
 * @param smallestVisible the smallest detectable rise, as a share of the program; null for exact weights
 */
public record Judgement(
        Total total,
        List<TestChange> tests,
        List<Change> findings,
        List<Change> rises,
        List<Change> improvements,
        List<Advisory> advisories,
        Map<Cost, Double> lows,
        List<String> notes,
        boolean conclusive,
        @Nullable Double smallestVisible) {

    /**
     * A change with its function's name, message and explanations.
     *
     * @param function null for the whole
     * @param functionKey the key in the head run; null if the function has vanished
     * @param share what it adds, with its callees, as a fraction of its whole
     * @param context true for a callee that shows where a rise went, and is not a regression itself
     */
    public record Change(
            Shift shift,
            @Nullable String function,
            @Nullable String functionKey,
            double share,
            String message,
            List<Explanation> explanations,
            List<Change> callees,
            boolean context,
            Effect effect,
            Scope scope) {

        Change failingAlone() {
            Effect alone = new Effect(
                    effect.added(), effect.own(), effect.margin(), null, effect.tracked(), effect.midpoint());
            List<Change> under = callees.stream().map(Change::failingAlone).toList();
            return new Change(shift, function, functionKey, share, message, explanations, under, context, alone, scope);
        }
    }

    /**
     * Which whole a change belongs to.
     *
     * @param tests null for all that were compared
     * @param driftSince for a drift, the first run that rose, counted from the baseline's oldest
     */
    public record Scope(
            @Nullable List<String> tests, @Nullable Integer driftSince) {
        static final Scope ALL = new Scope(null, null);
    }
}
