package dev.tripcount.explore.flame;

import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.run.Run;
import dev.tripcount.run.query.RunView;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntUnaryOperator;

/**
 * One run as a layer of a {@link StackWalk}.
 *
 * @param runWeight that of the whole run, of which the view may be a filtered part
 * @param work its weights are divided by this
 * @param own the positions of the project's own functions
 * @param forms for each frame, an id that is the same for the same function in every layer
 */
record WalkedRun(String runId, long runWeight, RunView view, PathIndex index, double work, BitSet own, int[] forms) {
    /** @param form gives a function's id, which is the same for the same function in both runs */
    static WalkedRun of(Run run, RunView view, double work, BitSet own, IntUnaryOperator form) {
        PathIndex index = PathIndex.of(view);
        return new WalkedRun(
                run.id(),
                run.totalWeight(),
                view,
                index,
                work,
                own,
                Arrays.stream(index.functions).map(form).toArray());
    }

    int form(int node) {
        return forms[index.stacks.frameIds()[node]];
    }

    FunctionCounts function(int node) {
        return view.profile().functions().get(index.function(node));
    }
}
