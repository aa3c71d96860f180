package dev.tripcount.rule;

import dev.tripcount.diff.Comparison;
import dev.tripcount.diff.SiteDiff;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.location.ProjectCode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The baseline's newest run and the head, which give functions their names, calls and sites. */
final class RunPair {
    private final Comparison comparison;
    private final CallRelations base;
    private final CallRelations head;
    private final boolean linked;
    private final List<String> ownPatterns;
    private final Map<String, Boolean> own = new HashMap<>();
    private @Nullable ProjectCode projectCode;
    private @Nullable SiteDiff sites;

    /** @param linked false if the two ran different tests, so that their calls and sites cannot be compared */
    RunPair(Comparison comparison, RegressionRules rules, boolean linked) {
        this.comparison = comparison;
        this.base = new CallRelations(comparison.base());
        this.head = new CallRelations(comparison.head());
        this.linked = linked;
        this.ownPatterns = rules.ownCode();
    }

    CallRelations base() {
        return base;
    }

    CallRelations head() {
        return head;
    }

    boolean linked() {
        return linked;
    }

    /** Whether functions are related by sampled stacks, and not by counted calls. */
    boolean hasStacks(Evidence evidence) {
        return !evidence.exact() && evidence.hasTotals() && !head.counted();
    }

    SiteDiff sites() {
        if (sites == null) {
            sites = new SiteDiff(comparison);
        }
        return sites;
    }

    /** In whichever run has it, the head first. */
    Symbol symbol(String key) {
        FunctionCounts function = (head.function(key) == null ? base : head).counts(key);
        return function == null ? Symbol.named(key) : function.symbol();
    }

    /** Whether a function is the project's own code. */
    boolean owns(String key) {
        if (projectCode == null) {
            projectCode = new ProjectCode(head.profile(), ownPatterns);
        }
        ProjectCode code = projectCode;
        return own.computeIfAbsent(key, unknown -> code.has(symbol(key)));
    }

    /** In either run. */
    Set<String> callees(String key) {
        Set<String> callees = new TreeSet<>(head.callees(key).keySet());
        callees.addAll(base.callees(key).keySet());
        return callees;
    }

    /** The run that shows a change best: the head for a rise, and the base for a fall. */
    CallRelations showing(int sign) {
        return sign > 0 ? head : base;
    }
}
