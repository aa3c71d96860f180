package dev.tripcount.run.flame;

import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Stacks;
import dev.tripcount.profile.location.Location;
import dev.tripcount.profile.location.Locations;
import dev.tripcount.run.query.RunView;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One run's stacks, prepared for drawing. */
final class Layer {
    /** Some stacks at one point of a walk: for each, the node reached and the weight carried. */
    static final class Bundle {
        int[] nodes = new int[2];
        long[] weights = new long[2];
        int size;
        long total;
        /** The node that, with a depth, names each one's path. */
        int[] origins = new int[2];

        void add(int node, long weight, int from) {
            if (size == nodes.length) {
                nodes = Arrays.copyOf(nodes, size * 2);
                weights = Arrays.copyOf(weights, size * 2);
                origins = Arrays.copyOf(origins, size * 2);
            }

            nodes[size] = node;
            origins[size] = from;
            weights[size++] = weight;
            total += weight;
        }
    }

    private final String runId;
    private final Locations locations;
    private final Stacks stacks;
    private final double work;
    private final long[] totals;
    private final Stacks.Children children;
    private final List<FunctionCounts> functionOfFrame;
    private final List<String> formOfFrame;

    /** @param form what a function's frames go by: in two runs, the same for the same function */
    Layer(String runId, RunView view, double work, Function<FunctionCounts, String> form) {
        this.runId = runId;
        this.locations = view.locations();
        this.stacks = view.paths();
        this.work = work;
        this.totals = stacks.totals();
        this.children = stacks.children();
        this.functionOfFrame = Arrays.stream(
                        stacks.functionsOfFrames(view.profile().functions()))
                .mapToObj(view.profile().functions()::get)
                .toList();
        this.formOfFrame = functionOfFrame.stream().map(form).toList();
    }

    String runId() {
        return runId;
    }

    double perWork(long weight) {
        return (double) weight / work;
    }

    FunctionCounts function(int node) {
        return functionOfFrame.get(stacks.frameIds()[node]);
    }

    Location start(FunctionCounts function) {
        return locations.start(function);
    }

    private String form(int node) {
        return formOfFrame.get(stacks.frameIds()[node]);
    }

    /** All the stacks, before the first step. */
    Bundle start() {
        Bundle all = new Bundle();
        all.add(Stacks.ROOT, Arrays.stream(stacks.weights()).sum(), Stacks.ROOT);
        return all;
    }

    /** Takes one step, towards callees or towards callers, and splits the stacks by the function reached. */
    void step(Bundle from, boolean towardsCallers, Function<String, Bundle> target) {
        for (int i = 0; i < from.size; i++) {
            int node = from.nodes[i];
            if (!towardsCallers) {
                for (int child = children.firstOf(node); child != Stacks.Children.END; child = children.next()[child]) {
                    target.apply(form(child)).add(child, totals[child], child);
                }
            } else if (node == Stacks.ROOT) {
                IntStream.range(0, stacks.size())
                        .filter(leaf -> stacks.weights()[leaf] > 0)
                        .forEach(leaf -> target.apply(form(leaf)).add(leaf, stacks.weights()[leaf], leaf));
            } else if (stacks.parents()[node] != Stacks.ROOT) {
                target.apply(form(stacks.parents()[node]))
                        .add(stacks.parents()[node], from.weights[i], from.origins[i]);
            }
        }
    }

    /** The steps that lead to a box, given by its origin and depth. */
    List<String> route(int origin, int depth, boolean towardsCallers) {
        if (origin >= stacks.size()) {
            return List.of();
        }
        List<String> route =
                stacks.upFrom(origin).limit(depth).mapToObj(this::form).collect(Collectors.toList());
        if (!towardsCallers) {
            Collections.reverse(route);
        }
        return route;
    }

    /** The share of the weight in stacks that hold a function with this text in its name. */
    double shareMatching(String needle) {
        boolean[] inside = new boolean[stacks.size()];
        List<Boolean> matches = functionOfFrame.stream()
                .map(function -> RunView.named(function, needle))
                .toList();
        long matched = 0;
        for (int node = 0; node < inside.length; node++) {
            inside[node] = matches.get(stacks.frameIds()[node])
                    || (stacks.parents()[node] != Stacks.ROOT && inside[stacks.parents()[node]]);
            matched += inside[node] ? stacks.weights()[node] : 0;
        }
        return (double) matched / (double) Math.max(1, start().total);
    }
}
