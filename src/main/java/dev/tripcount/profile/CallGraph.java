package dev.tripcount.profile;

import static dev.tripcount.profile.Counts.UNKNOWN;
import static dev.tripcount.profile.Counts.known;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Who calls whom. Functions are addressed by their position in the profile. */
public final class CallGraph {
    /**
     * @param calls unknown in a sampled profile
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
        List<Edge> edges = fromCallSites(profile);
        byCallee = edges.stream().collect(Collectors.groupingBy(Edge::callee));
        byCaller = edges.stream().collect(Collectors.groupingBy(Edge::caller));
    }

    private static List<Edge> fromCallSites(Profile profile) {
        List<Edge> edges = new ArrayList<>();
        for (int callee = 0; callee < profile.functions().size(); callee++) {
            Map<Integer, Long> calls = new TreeMap<>();
            for (Tally.Item site : profile.functions().get(callee).callSites().items()) {
                calls.merge(profile.ownerIndex(site.key()), site.count(), Counts::add);
            }
            calls.remove(-1);
            for (Map.Entry<Integer, Long> caller : calls.entrySet()) {
                edges.add(new Edge(caller.getKey(), callee, caller.getValue(), UNKNOWN));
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
