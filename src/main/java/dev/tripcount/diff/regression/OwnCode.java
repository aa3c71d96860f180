package dev.tripcount.diff.regression;

import dev.tripcount.diff.FunctionWeight;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.location.ProjectCode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Decides which functions are the project's own code, by their keys in a comparison. */
final class OwnCode {
    private final CallRelations run;
    private final ProjectCode code;
    private final Map<String, Boolean> known = new HashMap<>();

    /** @param patterns as {@link ProjectCode} takes them */
    OwnCode(CallRelations run, List<String> patterns) {
        this.run = run;
        this.code = new ProjectCode(run.profile(), patterns);
    }

    boolean has(String key) {
        return known.computeIfAbsent(key, unknown -> {
            FunctionWeight weight = run.function(key);
            FunctionCounts function = weight == null ? null : run.profile().function(weight.functionKey());
            return code.has(function == null ? Symbol.named(key) : function.symbol());
        });
    }

    /** The costs that a change to the project could raise: its own functions', and what the largest of those call. */
    Predicate<Cost> suspects(CostChanges shifts) {
        Predicate<String> large = key -> shifts.level(Cost.total(key)).value() > Sensitivity.LARGEST_SHARE;
        return cost -> has(cost.key())
                ? cost.inclusive() != large.test(cost.key())
                : cost.inclusive() && run.callers(cost.key()).keySet().stream().anyMatch(large.and(this::has));
    }
}
