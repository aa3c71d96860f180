package dev.tripcount.explore.flame;

import dev.tripcount.diff.Comparison;
import dev.tripcount.run.Run;
import dev.tripcount.run.query.RunView;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The boxes of a flame graph. With two runs, a box is as wide as its weights in both together, so what vanished has a
 * width too.
 *
 * @param trail the innermost of the frames that lead to the zoomed frame
 * @param rests the frames that are too narrow or too deep to draw, joined under each box
 * @param search null if there is no search
 */
public record FlameGraph(
        List<Box> boxes,
        List<Rest> rests,
        List<Box> trail,
        int rows,
        @Nullable Search search,
        boolean overlaid) {
    /**
     * Frames too narrow or too deep to draw, joined in one strip.
     *
     * @param matched the part of its width that matches the search, in the same unit
     */
    public record Rest(int row, double left, double width, double matched, String title) {}

    /** The shares of the run that match the search: in total, in this graph's boxes, and in its rests. */
    public record Search(double matched, double drawn, double inRests) {}

    /**
     * @param left in percent of the graph's width, as is {@code width}
     * @param functionLink null for the box that stands for everything
     */
    public record Box(
            String name,
            int row,
            double left,
            double width,
            String style,
            String title,
            @Nullable String zoom,
            @Nullable String functionLink,
            @Nullable String sourceLink) {
        /**
         * As much of the name as fits, which keeps the page small. The end of a name is kept, since it says the most.
         */
        public String label() {
            int room = (int) (width * 1.75) - 1;
            String plain = name.length() > room ? name.replaceFirst("(?<=\\w)\\([^()]*\\)$", "") : name;
            if (room < 3) {
                return "";
            }
            return plain.codePointCount(0, plain.length()) <= room
                    ? plain
                    : "…" + plain.substring(plain.offsetByCodePoints(plain.length(), 1 - room));
        }
    }

    /** The base or the head run of a comparison. */
    public record Side(Run run, RunView view, double work) {}

    public static FlameGraph overlaid(Side base, Side head, FlameQuery query) {
        Comparison.Side after = head.view().side(head.work());
        Comparison.Side before = base.view().side(base.work()).inKeysOf(after);
        Map<String, Integer> forms = new HashMap<>();
        ToIntFunction<String> form = key -> forms.computeIfAbsent(key, added -> forms.size());
        List<WalkedRun> layers = List.of(
                WalkedRun.of(
                        head.run().id(),
                        head.view(),
                        head.work(),
                        new BitSet(),
                        function -> form.applyAsInt(after.key(function))),
                WalkedRun.of(
                        base.run().id(),
                        base.view(),
                        base.work(),
                        new BitSet(),
                        function -> form.applyAsInt(before.key(function))));
        return new FlameLayout(new StackWalk(layers, query.towardsCallers(), StackWalk.ENDS), query.needle())
                .graph(query.zoom());
    }
}
