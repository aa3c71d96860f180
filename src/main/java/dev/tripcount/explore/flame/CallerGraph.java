package dev.tripcount.explore.flame;

import static dev.tripcount.profile.Counts.known;
import static dev.tripcount.profile.Counts.orNull;

import dev.tripcount.profile.CallGraph;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Ranking;
import dev.tripcount.profile.analysis.Positions;
import dev.tripcount.profile.text.Words;
import dev.tripcount.run.query.RunView;
import dev.tripcount.web.Links;
import dev.tripcount.web.ShortAddress;
import dev.tripcount.web.Show;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A call graph of a few functions and the calls between them, for a run that counts calls. frontend/js/graph.js lays it
 * out.
 *
 * @param omitted how many functions are left out
 */
public record CallerGraph(List<Node> nodes, List<Arrow> arrows, int omitted) {
    private static final int HEAVIEST = 14;
    private static final int MOST_NODES = 24;
    private static final int NEIGHBOURS = 6;
    private static final int FURTHER_NEIGHBOURS = 2;
    private static final int MOST_ARROWS_IN = 3;

    /** @param link to the graph centred on this function; for the central function, to its own page */
    public record Node(String name, String figures, String style, String link) {}

    /** @param share the arrow's weight as a fraction of the heaviest arrow's */
    public record Arrow(int from, int to, String calls, String cost, double share) {}

    /** @param middle a function's position; −1 for the heaviest functions */
    static CallerGraph of(String runId, RunView view, BitSet own, int middle) {
        CallGraph graph = view.analysis().callGraph();
        List<Integer> shown = List.copyOf(middle < 0 ? heaviest(view) : around(graph, middle));
        // Many functions call the same few helpers, and all those arrows would hide the rest.
        List<CallGraph.Edge> edges = shown.stream()
                .flatMap(function -> {
                    List<CallGraph.Edge> in = strongest(graph.into(function))
                            .filter(edge -> shown.contains(edge.caller()))
                            .toList();
                    return IntStream.range(0, in.size())
                            .filter(i -> i < MOST_ARROWS_IN
                                    || function == middle
                                    || in.get(i).caller() == middle)
                            .mapToObj(in::get);
                })
                .toList();
        boolean costed = edges.stream().anyMatch(edge -> known(edge.cost()));
        ToLongFunction<CallGraph.Edge> weight = edge -> Math.max(0, costed ? edge.cost() : edge.calls());
        double most =
                (double) Math.max(1, edges.stream().mapToLong(weight).max().orElse(1));
        String unit = view.profile().measure().unitInWords();
        return new CallerGraph(
                shown.stream()
                        .map(function -> node(runId, view, function, own.get(function), function == middle))
                        .toList(),
                edges.stream()
                        .map(edge -> new Arrow(
                                shown.indexOf(edge.caller()),
                                shown.indexOf(edge.callee()),
                                Show.number(orNull(edge.calls())),
                                Show.cost(orNull(edge.cost()), unit),
                                (double) weight.applyAsLong(edge) / most))
                        .toList(),
                view.profile().functions().size() - shown.size());
    }

    /** The functions with the most self cost, and then their callers, so that the graph is connected. */
    private static Set<Integer> heaviest(RunView view) {
        Set<Integer> shown = view.analysis()
                .ranking()
                .heaviestFirst()
                .limit(HEAVIEST)
                .boxed()
                .collect(Collectors.toCollection(LinkedHashSet::new));
        Deque<Integer> waiting = new ArrayDeque<>(shown);
        while (!waiting.isEmpty() && shown.size() < MOST_NODES) {
            int function = waiting.pop();
            strongest(view.analysis().callGraph().into(function))
                    .map(CallGraph.Edge::caller)
                    .filter(caller -> caller != function)
                    .findFirst()
                    .filter(shown::add)
                    .ifPresent(waiting::add);
        }
        return shown;
    }

    private static Set<Integer> around(CallGraph graph, int middle) {
        List<Integer> callers = strongest(graph.into(middle))
                .limit(NEIGHBOURS)
                .map(CallGraph.Edge::caller)
                .toList();
        List<Integer> callees = strongest(graph.outOf(middle))
                .limit(NEIGHBOURS)
                .map(CallGraph.Edge::callee)
                .toList();
        return Stream.of(
                        Stream.of(middle),
                        callers.stream(),
                        callees.stream(),
                        callers.stream()
                                .limit(3)
                                .flatMap(caller -> strongest(graph.into(caller))
                                        .limit(FURTHER_NEIGHBOURS)
                                        .map(CallGraph.Edge::caller)),
                        callees.stream()
                                .limit(3)
                                .flatMap(callee -> strongest(graph.outOf(callee))
                                        .limit(FURTHER_NEIGHBOURS)
                                        .map(CallGraph.Edge::callee)))
                .flatMap(some -> some)
                .distinct()
                .limit(MOST_NODES)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private static Stream<CallGraph.Edge> strongest(List<CallGraph.Edge> edges) {
        boolean costed = edges.stream().allMatch(edge -> known(edge.cost()));
        return Positions.largestFirst(edges, edge -> costed ? edge.cost() : edge.calls());
    }

    private static Node node(String runId, RunView view, int index, boolean own, boolean middle) {
        FunctionCounts function = view.profile().functions().get(index);
        Ranking ranking = view.analysis().ranking();
        Double total =
                view.profile().measure().totalsAreCycles() ? null : Counts.ratio(function.totalCost(), ranking.total());
        return new Node(
                Show.name(function.name()),
                Show.percent(ranking.share(index)) + " own"
                        + (total == null ? "" : ", " + Words.percent(total) + " total"),
                (own ? "own" : "library") + (middle ? " middle" : ""),
                middle
                        ? Links.function(runId, function.key())
                        : Links.to("/runs/" + runId + "/graph", "function", ShortAddress.of(function.key()))
                                + "#graph");
    }
}
