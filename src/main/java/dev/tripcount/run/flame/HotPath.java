package dev.tripcount.run.flame;

import static java.util.Objects.requireNonNull;

import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Stacks;
import dev.tripcount.profile.analysis.Positions;
import dev.tripcount.run.query.RunView;
import dev.tripcount.web.ListQuery;
import dev.tripcount.web.Listing;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/**
 * A stack, and the work done at its end.
 *
 * @param frames the innermost of its frames, from the outer to the leaf
 */
public record HotPath(long weight, double share, int depth, List<Step> frames) {
    public record Step(String name, String key) {}

    /** The heaviest first. The search text must be in the leaf's name. */
    static Listing<HotPath> list(RunView view, ListQuery query, int mostFrames) {
        Stacks paths = view.paths();
        String needle = query.needle();
        IntFunction<FunctionCounts> function =
                node -> requireNonNull(view.profile().function(paths.frame(node).function()));
        List<Integer> leaves = Arrays.stream(Positions.largestFirst(paths.weights()))
                .filter(node ->
                        paths.weights()[node] > 0 && (needle.isEmpty() || RunView.named(function.apply(node), needle)))
                .boxed()
                .toList();
        return Listing.of(leaves, query).map(leaf -> {
            List<Step> frames = paths.upFrom(leaf)
                    .limit(mostFrames)
                    .mapToObj(function)
                    .map(it -> new Step(it.name(), it.key()))
                    .collect(Collectors.toList());
            Collections.reverse(frames);
            long weight = paths.weights()[leaf];
            return new HotPath(
                    weight,
                    (double) weight / (double) view.analysis().ranking().total(),
                    (int) paths.upFrom(leaf).count(),
                    frames);
        });
    }
}
