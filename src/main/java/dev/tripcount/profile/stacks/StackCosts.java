package dev.tripcount.profile.stacks;

import dev.tripcount.profile.Counts;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Stacks;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Sums stacks by any grouping of their nodes. A stack counts once for each group on it, or recursion would inflate it. */
public final class StackCosts {
    private StackCosts() {}

    /** For each group, the weight of the stacks that pass through it. A node in no group has −1. */
    public static long[] inclusive(Stacks stacks, int groups, IntUnaryOperator groupOfNode) {
        long[] totals = stacks.totals();
        long[] sums = new long[groups];
        int[] open = new int[groups];
        stacks.walk(new Stacks.Visitor() {
            @Override
            public void enter(int node) {
                int group = groupOfNode.applyAsInt(node);
                if (group >= 0 && open[group]++ == 0) {
                    sums[group] = Counts.add(sums[group], totals[node]);
                }
            }

            @Override
            public void leave(int node) {
                int group = groupOfNode.applyAsInt(node);
                if (group >= 0) {
                    open[group]--;
                }
            }
        });
        return sums;
    }

    /** Functions, sorted by key, with the self and total costs that stacks give them. */
    public static List<FunctionCounts> of(Stacks stacks, List<FunctionCounts> functions) {
        int[] owners = stacks.functionsOfFrames(functions);
        long[] totals = inclusive(stacks, functions.size(), node -> owners[stacks.frameIds()[node]]);
        long[] selves = new long[functions.size()];
        for (int node = 0; node < stacks.size(); node++) {
            int owner = owners[stacks.frameIds()[node]];
            selves[owner] = Counts.add(selves[owner], stacks.weights()[node]);
        }
        return IntStream.range(0, selves.length)
                .mapToObj(i -> functions.get(i).withSelfCost(selves[i]).withTotalCost(totals[i]))
                .toList();
    }
}
