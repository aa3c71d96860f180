package dev.tripcount.rule;

import dev.tripcount.diff.FunctionWeight;
import dev.tripcount.profile.location.SourceLine;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/** The bare cost of calling functions that were extracted, which a compiler removes, and so is no rise. */
final class Extractions {
    /** Passing the arguments, calling and returning, by unit. */
    private static final Map<String, Integer> CALL_COSTS = Map.of("events", 2, "bytecodes", 8, "instructions", 16);

    private Extractions() {}

    /** For each extracted function, the part of its weight that is excused. */
    static Map<String, Double> in(Evidence evidence, RunPair runs, List<Cost> changed) {
        int callCost =
                evidence.exact() ? CALL_COSTS.getOrDefault(evidence.measure().weightUnit(), 0) : 0;
        ToDoubleFunction<String> added = key -> evidence.after(Cost.self(key)) - evidence.before(Cost.self(key));
        Map<String, Double> excused = new HashMap<>();
        for (Cost cost : callCost == 0 ? List.<Cost>of() : changed) {
            String key = cost.key();
            FunctionWeight function = runs.head().function(key);
            if (function == null || function.calls() <= 0 || runs.base().function(key) != null || !runs.owns(key)) {
                continue;
            }
            Set<String> callers = runs.head().callers(key).keySet();
            // Without call sites, the work must have left a function of the same file.
            List<String> origins = !callers.isEmpty()
                    ? List.copyOf(callers)
                    : changed.stream()
                            .map(Cost::key)
                            .filter(other -> added.applyAsDouble(other) < 0 && isInSameFile(runs, key, other))
                            .toList();
            // A function that only has a new name makes no new calls.
            double replaced = (callers.isEmpty()
                            ? origins.stream()
                            : callers.stream().flatMap(it -> runs.callees(it).stream()))
                    .distinct()
                    .filter(other -> runs.head().function(other) == null)
                    .mapToDouble(runs.base()::calls)
                    .sum();
            double weight = evidence.after(cost);
            double bare = callCost
                    * (runs.head().calls(key) - replaced)
                    * weight
                    * runs.head().work()
                    / (double) function.weight();
            double inOrigins = origins.stream().mapToDouble(added).sum();
            // Work must have left the callers. Only a test or a getter in bytecode is no longer than the call for it.
            double mayGain = evidence.measure().weightUnit().equals("bytecodes") ? 1.5 * bare / callCost : 0;
            if (origins.stream().anyMatch(it -> runs.base().function(it) != null) && inOrigins < mayGain) {
                excused.put(key, Math.max(0, Math.min(bare, weight + inOrigins)) / weight);
            }
        }
        return excused;
    }

    private static boolean isInSameFile(RunPair runs, String one, String other) {
        String file = runs.symbol(one).file();
        String otherFile = runs.symbol(other).file();
        return file != null && otherFile != null && SourceLine.fileName(file).equals(SourceLine.fileName(otherFile));
    }
}
