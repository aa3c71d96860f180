package dev.tripcount.rule;

import dev.tripcount.diff.Comparison;
import dev.tripcount.diff.FunctionWeight;
import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.CallGraph;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Keyed;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.TestCosts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One run's call graph, keyed by normal form so that it can be compared with another run's. */
final class CallRelations {
    private final Comparison.Side side;
    private final Profile profile;
    private final Map<String, List<Integer>> members = new HashMap<>();

    CallRelations(Comparison.Side side) {
        this.side = side;
        this.profile = side.analysis().profile();
    }

    Profile profile() {
        return profile;
    }

    /** Whether it is some tests of a large suite, which keep only their larger costs. A missing row is then no zero. */
    boolean isPartial() {
        FunctionCounts small = profile().function(TestCosts.SMALL_CALLS);
        return small != null && small.selfCost() > 0;
    }

    double work() {
        return side.work();
    }

    @Nullable
    FunctionWeight function(String key) {
        int index = Keyed.indexOf(side.functions(), key);
        return index < 0 ? null : side.functions().get(index);
    }

    @Nullable
    FunctionCounts counts(String key) {
        FunctionWeight weight = function(key);
        return weight == null ? null : profile.function(weight.functionKey());
    }

    /** For each unit of work; 0 if unknown. */
    double calls(String key) {
        FunctionWeight function = function(key);
        return function == null ? 0 : (double) Math.max(0, function.calls()) / work();
    }

    /** The normal form of the function that a location is in; empty if there is none. */
    String keyAt(String location) {
        FunctionCounts owner = profile.owner(location);
        return owner == null ? "" : side.key(owner);
    }

    /** A fast pre-filter: accepts every location in the given functions, and few others. */
    Predicate<String> mayBeIn(Set<String> keys) {
        Set<String> functionKeys = keys.stream()
                .flatMap(key -> members(key).stream())
                .map(member -> profile.functions().get(member).key())
                .collect(Collectors.toSet());
        return location -> {
            int colon = location.indexOf(':');
            while (colon >= 0 && !functionKeys.contains(location.substring(0, colon))) {
                colon = location.indexOf(':', colon + 1);
            }
            return colon >= 0;
        };
    }

    /** Whether edges are counted calls, rather than sampled cost. */
    boolean counted() {
        return profile.countsCalls();
    }

    /** Each caller's calls per unit of work; in a sampled profile, its share of the run under this callee. */
    Map<String, Double> callers(String key) {
        return neighbours(key, side.analysis().callGraph()::into, CallGraph.Edge::caller, CallGraph.Edge::strength);
    }

    /** What a function costs under each caller, where the format says so. */
    Map<String, Double> costByCaller(String key) {
        return neighbours(key, side.analysis().callGraph()::into, CallGraph.Edge::caller, CallGraph.Edge::cost);
    }

    Map<String, Double> callees(String key) {
        return neighbours(key, side.analysis().callGraph()::outOf, CallGraph.Edge::callee, CallGraph.Edge::strength);
    }

    private Map<String, Double> neighbours(
            String key,
            IntFunction<List<CallGraph.Edge>> edges,
            ToIntFunction<CallGraph.Edge> end,
            ToLongFunction<CallGraph.Edge> size) {
        double divisor = counted() || profile.measure().effectiveAccuracy() == Accuracy.EXACT
                ? work()
                : (double) Math.max(1, side.analysis().ranking().total());
        Map<String, Double> neighbours = new TreeMap<>();
        for (int member : members(key)) {
            for (CallGraph.Edge edge : edges.apply(member)) {
                if (size.applyAsLong(edge) > 0) {
                    neighbours.merge(
                            side.key(end.applyAsInt(edge)), (double) size.applyAsLong(edge) / divisor, Double::sum);
                }
            }
        }
        neighbours.remove(key);
        return neighbours;
    }

    private List<Integer> members(String key) {
        if (members.isEmpty()) {
            for (int i = 0; i < profile.functions().size(); i++) {
                members.computeIfAbsent(side.key(i), form -> new ArrayList<>(1)).add(i);
            }
        }
        return members.getOrDefault(key, List.of());
    }
}
