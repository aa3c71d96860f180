package dev.tripcount.explore.flame;

import com.carrotsearch.hppc.IntArrayList;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Stacks;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Walks the stacks of one or two runs (layers) frame by frame, towards callees or towards callers. It is lazy, so
 * neither their number nor their depth matters. Not thread-safe.
 */
final class StackWalk {
    /** For a walk that starts from the ends of the stacks, and not from one function. */
    static final int ENDS = -1;

    /** Some stacks of one layer: for each, the node reached, the weight carried, and the node that names its path. */
    static final class Bundle {
        int[] nodes = new int[1];
        long[] weights = new long[1];
        int size;
        long total;

        private int[] origins = new int[1];

        private void add(int node, long weight, int from) {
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

    /** The stacks of each layer, the head's first, that share one path. At depth 0 it is all of them. */
    record Cell(List<Bundle> bundles, int depth) {
        /** The first layer that has this path. */
        int side() {
            return bundles.get(0).size > 0 ? 0 : 1;
        }

        int node() {
            return bundles.get(side()).nodes[0];
        }

        /** As layer.node.depth; null for the start. */
        @Nullable
        String address() {
            return depth == 0 ? null : side() + "." + bundles.get(side()).origins[0] + "." + depth;
        }
    }

    /**
     * The next frames of a cell.
     *
     * @param largest the largest first
     * @param others how many more there are; {@code otherSize} and {@code otherMatches} are their sums
     */
    record Split(List<Cell> largest, int others, double otherSize, long otherMatches) {}

    /** How much of the weight that reaches a node of the first layer matches the search, there or further on. */
    interface Matches {
        Matches NONE = (node, weight) -> 0;

        long of(int node, long weight);
    }

    private interface Step {
        void to(int node, long weight, int origin);
    }

    final List<WalkedRun> layers;
    final boolean towardsCallers;
    private final int around;
    private final double[] sizes;
    private final @Nullable Cell[] cells;

    /** @param around the position of the function to start from, or {@link #ENDS} */
    StackWalk(List<WalkedRun> layers, boolean towardsCallers, int around) {
        this.layers = layers;
        this.towardsCallers = towardsCallers;
        this.around = around;
        int forms = 1
                + layers.stream()
                        .flatMapToInt(layer -> Arrays.stream(layer.forms()))
                        .max()
                        .orElse(0);
        this.sizes = new double[forms];
        this.cells = new Cell[forms];
    }

    Cell start() {
        Cell all = newCell(0);
        for (int i = 0; i < layers.size(); i++) {
            all.bundles().get(i).add(Stacks.ROOT, layers.get(i).index().total, Stacks.ROOT);
        }
        return all;
    }

    private Cell newCell(int depth) {
        return new Cell(layers.size() == 1 ? List.of(new Bundle()) : List.of(new Bundle(), new Bundle()), depth);
    }

    double weight(Cell cell, int layer) {
        return (double) cell.bundles().get(layer).total / layers.get(layer).work();
    }

    double size(Cell cell) {
        return weight(cell, 0) + (layers.size() > 1 ? weight(cell, 1) : 0);
    }

    FunctionCounts function(Cell cell) {
        return layers.get(cell.side()).function(cell.node());
    }

    boolean isOwn(Cell cell) {
        WalkedRun layer = layers.get(cell.side());
        return layer.own().get(layer.index().function(cell.node()));
    }

    /** Sizes are summed first, so that the many small frames are never made into cells. */
    Split split(Cell cell, double least, int most, Matches matches) {
        IntArrayList seen = new IntArrayList();
        for (int i = 0; i < layers.size(); i++) {
            WalkedRun layer = layers.get(i);
            double scale = 1 / layer.work();
            step(layer, cell.bundles().get(i), (node, weight, origin) -> {
                int form = layer.form(node);
                if (sizes[form] == 0) {
                    seen.add(form);
                }
                sizes[form] += (double) weight * scale;
            });
        }
        int[] kept = IntStream.of(seen.toArray())
                .filter(form -> sizes[form] >= least)
                .boxed()
                .sorted(Comparator.comparingDouble((Integer form) -> -sizes[form])
                        .thenComparingInt(form -> form))
                .limit(most)
                .mapToInt(form -> form)
                .toArray();
        IntStream.of(kept).forEach(form -> sizes[form] = 0);
        double otherSize = 0;
        for (int i = 0; i < seen.size(); i++) {
            otherSize += sizes[seen.get(i)];
            sizes[seen.get(i)] = 0;
        }
        List<Cell> largest = new ArrayList<>();
        long otherMatches = gather(cell, kept, largest, matches);
        return new Split(largest, seen.size() - kept.length, otherSize, otherMatches);
    }

    /** @return the matching weight in the frames that were not gathered */
    private long gather(Cell cell, int[] forms, List<Cell> into, Matches matches) {
        for (int form : forms) {
            Cell next = newCell(cell.depth() + 1);
            cells[form] = next;
            into.add(next);
        }
        long[] otherMatches = {0};
        for (int i = 0; i < layers.size(); i++) {
            int side = i;
            WalkedRun layer = layers.get(i);
            step(layer, cell.bundles().get(i), (node, weight, origin) -> {
                Cell next = cells[layer.form(node)];
                if (next != null) {
                    next.bundles().get(side).add(node, weight, origin);
                } else if (side == 0) {
                    otherMatches[0] += matches.of(node, weight);
                }
            });
        }
        IntStream.of(forms).forEach(form -> cells[form] = null);
        return otherMatches[0];
    }

    private void step(WalkedRun layer, Bundle from, Step step) {
        PathIndex index = layer.index();
        int[] parents = index.stacks.parents();
        for (int i = 0; i < from.size; i++) {
            int node = from.nodes[i];
            if (node == Stacks.ROOT && (towardsCallers || around != ENDS)) {
                firstStep(index, step);
            } else if (!towardsCallers) {
                for (int child = index.children.firstOf(node);
                        child != Stacks.Children.END;
                        child = index.children.next()[child]) {
                    if (index.totals[child] > 0) {
                        step.to(child, index.totals[child], child);
                    }
                }
            } else if (parents[node] != Stacks.ROOT) {
                step.to(parents[node], from.weights[i], from.origins[i]);
            }
        }
    }

    /** A recursive function starts at its outermost frames, so that each stack counts once. */
    private void firstStep(PathIndex index, Step step) {
        Stacks stacks = index.stacks;
        boolean[] inside = new boolean[around == ENDS ? 0 : stacks.size()];
        for (int node = 0; node < stacks.size(); node++) {
            long weight = stacks.weights()[node];
            if (around != ENDS) {
                boolean below = stacks.parents()[node] != Stacks.ROOT && inside[stacks.parents()[node]];
                inside[node] = below || index.function(node) == around;
                weight = inside[node] && !below ? index.totals[node] : 0;
            }
            if (weight > 0) {
                step.to(node, weight, node);
            }
        }
    }

    /**
     * The last few cells on the path from the start to an address. An invalid address is followed as far as it is
     * valid.
     */
    Deque<Cell> trail(@Nullable String address, int most) {
        Deque<Cell> trail = new ArrayDeque<>(List.of(start()));
        List<Integer> route = route(address);
        // In a walk of one run, a form is a function's position.
        for (int form : route.isEmpty() && around != ENDS && around < cells.length ? List.of(around) : route) {
            List<Cell> next = new ArrayList<>();
            gather(trail.getLast(), new int[] {form}, next, Matches.NONE);
            if (size(next.get(0)) == 0) {
                break;
            }
            trail.addLast(next.get(0));
            if (trail.size() > most) {
                trail.removeFirst();
            }
        }
        return trail;
    }

    private List<Integer> route(@Nullable String address) {
        if (address == null || !address.matches("[01]\\.\\d{1,9}\\.\\d{1,9}")) {
            return List.of();
        }
        int[] parts =
                Arrays.stream(address.split("\\.")).mapToInt(Integer::parseInt).toArray();
        if (parts[0] >= layers.size()
                || parts[1] >= layers.get(parts[0]).index().stacks.size()) {
            return List.of();
        }
        WalkedRun layer = layers.get(parts[0]);
        List<Integer> route = layer.index()
                .stacks
                .upFrom(parts[1])
                .limit(parts[2])
                .mapToObj(layer::form)
                .collect(Collectors.toList());
        if (!towardsCallers) {
            Collections.reverse(route);
        }
        return route;
    }
}
