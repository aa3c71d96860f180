package dev.tripcount.rule;

import static java.util.Objects.requireNonNull;

import dev.tripcount.diff.FunctionWeight;
import dev.tripcount.profile.CallCost;
import dev.tripcount.profile.Keyed;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.location.Location;
import dev.tripcount.profile.location.Locations;
import dev.tripcount.profile.text.Scale;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the JDK and library calls that explain a function's rise. Calls are matched by callee, since lines move. */
final class LibraryCalls {
    private static final int MOST = 3;

    /** As a fraction of the function's rise. */
    private static final double LEAST_SHARE = 0.1;

    private LibraryCalls() {}

    static List<Explanation> explain(CallRelations base, CallRelations head, String key) {
        FunctionWeight was = base.function(key);
        FunctionWeight now = head.function(key);
        Map<String, List<CallCost>> before = byCallee(base, was);
        Map<String, List<CallCost>> after = byCallee(head, now);
        double rise = (now == null ? 0 : (double) now.weight() / head.work())
                - (was == null ? 0 : (double) was.weight() / base.work());
        ToDoubleFunction<String> added = callee -> cost(after, callee, head) - cost(before, callee, base);
        return after.keySet().stream()
                .filter(callee -> added.applyAsDouble(callee) > Math.max(0, rise) * LEAST_SHARE)
                .sorted(Comparator.comparingDouble(added).reversed())
                .limit(MOST)
                .map(callee -> {
                    String site = Collections.max(
                                    requireNonNull(after.get(callee)), Comparator.comparingLong(CallCost::cost))
                            .caller();
                    Location place = new Locations(head.profile()).at(Location.Kind.CALL, site);
                    return new Explanation(
                            Explanation.Kind.LIBRARY_CALL,
                            site,
                            "More is spent in " + callee + (place.line() == 0 ? "" : ", called " + place.where()) + ": "
                                    + Scale.change(
                                            cost(before, callee, base),
                                            cost(after, callee, head),
                                            head.profile().measure().weightUnit())
                                    + ".");
                })
                .toList();
    }

    private static double cost(Map<String, List<CallCost>> calls, String callee, CallRelations run) {
        return calls.getOrDefault(callee, List.of()).stream()
                        .mapToDouble(CallCost::cost)
                        .sum()
                / run.work();
    }

    private static Map<String, List<CallCost>> byCallee(CallRelations run, @Nullable FunctionWeight function) {
        if (function == null || !run.profile().measure().format().equals(Measure.NATIVE)) {
            return Map.of();
        }
        List<CallCost> all = run.profile().callCosts();
        return all
                .subList(
                        Keyed.firstNotBefore(all, function.functionKey() + ":"),
                        Keyed.firstNotBefore(all, function.functionKey() + ";"))
                .stream()
                .filter(call -> run.profile().function(call.caller()) == null)
                .collect(Collectors.groupingBy(CallCost::callee, TreeMap::new, Collectors.toList()));
    }
}
