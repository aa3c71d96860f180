package dev.tripcount.profile;

import static dev.tripcount.profile.Counts.UNKNOWN;
import static dev.tripcount.profile.Counts.known;

import dev.tripcount.profile.stacks.StackCosts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Who calls whom, from a profile's stacks or else its call sites. Functions are addressed by their position. */
public final class CallGraph {
    /**
     * @param calls unknown where the edge comes from stacks
     * @param cost what the callee and its own callees cost under this caller
     */
    public record Edge(int caller, int callee, long calls, long cost) {
        /** How strong the edge is: its calls where they are known, else its cost. */
        public long strength() {
            return known(calls) ? calls : cost;
        }
    }

    private final Map<Integer, List<Edge>> byCallee;
    private final Map<Integer, List<Edge>> byCaller;

    public CallGraph(Profile profile) {
        List<Edge> edges =
                profile.countsCalls() ? fromCallSites(profile) : fromStacks(profile.stacks(), profile.functions());
        if (edges.isEmpty() && profile.stacks().size() == 0) {
            edges = fromCosts(profile);
        }
        byCallee = edges.stream().collect(Collectors.groupingBy(Edge::callee));
        byCaller = edges.stream().collect(Collectors.groupingBy(Edge::caller));
    }

    private static List<Edge> fromStacks(Stacks stacks, List<FunctionCounts> functions) {
        record Pair(int caller, int callee) {}
        int[] owners = stacks.functionsOfFrames(functions);
        Map<Pair, Integer> ids = new LinkedHashMap<>();
        int[] edgeOfNode = new int[stacks.size()];
        Arrays.setAll(
                edgeOfNode,
                node -> stacks.parents()[node] == Stacks.ROOT
                        ? -1
                        : ids.computeIfAbsent(
                                new Pair(
                                        owners[stacks.frameIds()[stacks.parents()[node]]],
                                        owners[stacks.frameIds()[node]]),
                                pair -> ids.size()));
        long[] costs = StackCosts.inclusive(stacks, ids.size(), node -> edgeOfNode[node]);
        return ids.entrySet().stream()
                .map(it -> new Edge(it.getKey().caller(), it.getKey().callee(), UNKNOWN, costs[it.getValue()]))
                .toList();
    }

    private static List<Edge> fromCosts(Profile profile) {
        return profile.callCosts().stream()
                .map(call -> new Edge(
                        Keyed.indexOf(profile.functions(), call.caller()),
                        Keyed.indexOf(profile.functions(), call.callee()),
                        UNKNOWN,
                        call.cost()))
                .filter(edge -> edge.caller() >= 0 && edge.callee() >= 0)
                .toList();
    }

    private static List<Edge> fromCallSites(Profile profile) {
        List<FunctionCounts> functions = profile.functions();
        List<Edge> edges = new ArrayList<>();
        for (int callee = 0; callee < functions.size(); callee++) {
            Map<Integer, Long> calls = new TreeMap<>();
            for (Tally.Item site : functions.get(callee).callSites().items()) {
                calls.merge(profile.ownerIndex(site.key()), site.count(), Counts::add);
            }
            calls.remove(-1);
            for (Map.Entry<Integer, Long> caller : calls.entrySet()) {
                int cost = Keyed.indexOf(
                        profile.callCosts(),
                        CallCost.key(
                                functions.get(caller.getKey()).key(),
                                functions.get(callee).key()));
                edges.add(new Edge(
                        caller.getKey(),
                        callee,
                        caller.getValue(),
                        cost < 0 ? UNKNOWN : profile.callCosts().get(cost).cost()));
            }
        }
        return edges;
    }

    public List<Edge> into(int callee) {
        return byCallee.getOrDefault(callee, List.of());
    }

    public List<Edge> outOf(int caller) {
        return byCaller.getOrDefault(caller, List.of());
    }
}
