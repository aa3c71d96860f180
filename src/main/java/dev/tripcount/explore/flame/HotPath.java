package dev.tripcount.explore.flame;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.tripcount.run.query.RunView;
import dev.tripcount.web.ListQuery;
import dev.tripcount.web.Listing;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * A stack, and the work done at its end.
 *
 * @param frames the innermost of its frames, from the outer to the leaf
 * @param address the leaf's address in a flame graph
 */
public record HotPath(
        long weight,
        double share,
        int depth,
        List<Step> frames,
        @JsonIgnore String address) {
    public record Step(String name, String key) {}

    /**
     * The heaviest first. The query's search text must be in the leaf's name.
     *
     * @param through a text that must be in the name of some frame; empty for none
     */
    static Listing<HotPath> list(RunView view, ListQuery query, String through, int mostFrames) {
        PathIndex index = PathIndex.of(view);
        BitSet leaves = query.needle().isEmpty() ? null : PathIndex.named(view, query.needle());
        boolean[] under =
                through.isEmpty() ? null : index.under(PathIndex.named(view, through.toLowerCase(Locale.ROOT)));
        int[] found = index.heaviestFirst()
                .filter(leaf -> (under == null || under[leaf]) && (leaves == null || leaves.get(index.function(leaf))))
                .toArray();
        List<HotPath> page = Arrays.stream(found)
                .skip(query.offset())
                .limit(query.pageSize())
                .mapToObj(leaf -> of(view, index, leaf, mostFrames))
                .toList();
        return new Listing<>(page, found.length, query.pageNumber(), query.pageSize());
    }

    private static HotPath of(RunView view, PathIndex index, int leaf, int mostFrames) {
        List<Step> frames = index.stacks
                .upFrom(leaf)
                .limit(mostFrames)
                .mapToObj(node -> view.profile().functions().get(index.function(node)))
                .map(function -> new Step(function.name(), function.key()))
                .collect(Collectors.toList());
        Collections.reverse(frames);
        long weight = index.stacks.weights()[leaf];
        int depth = (int) index.stacks.upFrom(leaf).count();
        return new HotPath(
                weight,
                (double) weight / (double) view.analysis().ranking().total(),
                depth,
                frames,
                "0." + leaf + "." + depth);
    }
}
