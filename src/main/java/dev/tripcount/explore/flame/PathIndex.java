package dev.tripcount.explore.flame;

import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Stacks;
import dev.tripcount.profile.analysis.Positions;
import dev.tripcount.run.query.RunView;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.springframework.util.function.SingletonSupplier;

/** An index for walking a run's stacks, computed once. Each node is one path of functions. */
final class PathIndex {
    final Stacks stacks;
    final long[] totals;
    final Stacks.Children children;
    final long total;

    /** For each frame, its function's position in the profile. */
    final int[] functions;

    private final Supplier<int[]> heaviestFirst;

    private PathIndex(RunView view) {
        stacks = view.paths();
        totals = stacks.totals();
        children = stacks.children();
        total = Arrays.stream(stacks.weights()).sum();
        functions = stacks.functionsOfFrames(view.profile().functions());
        heaviestFirst = SingletonSupplier.of(() -> {
            int[] leaves = IntStream.range(0, stacks.size())
                    .filter(node -> stacks.weights()[node] > 0)
                    .toArray();
            return Arrays.stream(Positions.largestFirst(Arrays.stream(leaves)
                            .mapToLong(leaf -> stacks.weights()[leaf])
                            .toArray()))
                    .map(i -> leaves[i])
                    .toArray();
        });
    }

    static PathIndex of(RunView view) {
        return view.digest(PathIndex.class, analysis -> new PathIndex(view));
    }

    int function(int node) {
        return functions[stacks.frameIds()[node]];
    }

    /** The nodes at which stacks end. */
    IntStream heaviestFirst() {
        return Arrays.stream(heaviestFirst.get());
    }

    /** For each node, whether it or an ancestor is one of the wanted functions. */
    boolean[] under(BitSet wanted) {
        boolean[] under = new boolean[stacks.size()];
        int[] parents = stacks.parents();
        for (int node = 0; node < under.length; node++) {
            under[node] = wanted.get(function(node)) || (parents[node] != Stacks.ROOT && under[parents[node]]);
        }
        return under;
    }

    static BitSet named(RunView view, String needle) {
        List<FunctionCounts> all = view.profile().functions();
        return IntStream.range(0, all.size())
                .filter(i -> RunView.named(all.get(i), needle))
                .collect(BitSet::new, BitSet::set, BitSet::or);
    }
}
