package dev.tripcount.explore.flame;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.tripcount.diff.Comparison;
import dev.tripcount.run.Run;
import dev.tripcount.run.query.RunView;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The frames of a flame graph that can be seen in a window on it. frontend/js/flame draws them. With two runs, a frame is
 * as wide as its weights in both together, so what vanished has a width too.
 *
 * @param frames each after its parent, the first being the one that is zoomed to
 * @param trail the innermost of the frames that lead to that one
 * @param matched what the search matches, in words; null if there is none
 */
public record FlameGraph(
        List<Function> functions,
        List<Frame> frames,
        List<Frame> trail,
        @Nullable String matched,
        boolean overlaid) {

    /**
     * @param colour a hash of its package
     * @param link null for what stands for everything
     */
    public record Function(
            String name,
            String label,
            int colour,
            boolean own,
            @Nullable String link,
            @Nullable String sourceLink) {
        static final Function ALL = new Function("all", "all", 0, false, null, null);
    }

    /**
     * A frame, or the rest of its parent's callees, which are too narrow or too deep to draw.
     *
     * @param function its position in the functions; for a rest, minus the number of its frames
     * @param left as a fraction of the first frame, as are {@code width} and {@code matched}
     * @param matched the part of a rest that matches the search
     * @param change with two runs, how it changed, as the name of a colour
     */
    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    public record Frame(
            int function,
            int row,
            double left,
            double width,
            String figures,
            @Nullable String zoom,
            @Nullable String change,
            double matched) {}

    /** The base or the head run of a comparison. */
    public record Side(Run run, RunView view, double work) {}

    public static FlameGraph overlaid(Side base, Side head, FlameQuery query) {
        Comparison.Side after = head.view().side(head.work());
        Comparison.Side before = base.view().side(base.work()).inKeysOf(after);
        Map<String, Integer> forms = new HashMap<>();
        ToIntFunction<String> form = key -> forms.computeIfAbsent(key, added -> forms.size());
        List<WalkedRun> layers = List.of(
                WalkedRun.of(
                        head.run(),
                        head.view(),
                        head.work(),
                        new BitSet(),
                        function -> form.applyAsInt(after.key(function))),
                WalkedRun.of(
                        base.run(),
                        base.view(),
                        base.work(),
                        new BitSet(),
                        function -> form.applyAsInt(before.key(function))));
        return new FlameLayout(new StackWalk(layers, query.towardsCallers(), StackWalk.ENDS), query)
                .graph(query.zoom());
    }

    /** The address of a function's heaviest frame, seen from the root; null if it has none. */
    public static @Nullable String heaviestFrame(RunView view, int function) {
        PathIndex index = PathIndex.of(view);
        return IntStream.range(0, index.stacks.size())
                .filter(node -> index.function(node) == function)
                .boxed()
                .max(Comparator.comparingLong(node -> index.totals[node]))
                .map(node -> "0." + node + "." + index.stacks.upFrom(node).count())
                .orElse(null);
    }
}
