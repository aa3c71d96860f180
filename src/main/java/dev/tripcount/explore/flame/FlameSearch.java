package dev.tripcount.explore.flame;

import dev.tripcount.profile.Stacks;
import java.util.BitSet;
import java.util.stream.IntStream;

/** Finds the frames of one run's stacks that match a search text. */
final class FlameSearch implements StackWalk.Matches {
    private final PathIndex index;
    private final boolean[] under;

    /** For each node, the weight of the stacks that match there or below. Empty in a walk towards callers. */
    private final long[] below;

    FlameSearch(WalkedRun layer, String needle, boolean towardsCallers) {
        index = layer.index();
        BitSet named = PathIndex.named(layer.view(), needle);
        under = index.under(named);
        below = new long[towardsCallers ? 0 : under.length];
        int[] parents = index.stacks.parents();
        for (int node = below.length - 1; node >= 0; node--) {
            below[node] = named.get(index.function(node)) ? index.totals[node] : below[node];
            if (parents[node] != Stacks.ROOT) {
                below[parents[node]] += below[node];
            }
        }
    }

    @Override
    public long of(int node, long weight) {
        return below.length > 0 ? below[node] : under[node] ? weight : 0;
    }

    /** The weight of all the stacks that contain a match. */
    long total() {
        long[] weights = index.stacks.weights();
        return IntStream.range(0, under.length)
                .filter(node -> under[node])
                .mapToLong(node -> weights[node])
                .sum();
    }
}
