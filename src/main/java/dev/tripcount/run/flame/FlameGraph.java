package dev.tripcount.run.flame;

import dev.tripcount.diff.Comparison;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.run.Run;
import dev.tripcount.run.query.RunView;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The boxes of a flame graph. With two runs, a box is as wide as its weights in both together, so what vanished has a width too.
 *
 * @param trail the innermost of the frames that lead to the one zoomed to
 * @param pruned whether anything was too narrow or too deep to draw
 */
public record FlameGraph(
        List<Box> boxes,
        List<Box> trail,
        int rows,
        boolean pruned,
        @Nullable Double matched,
        boolean overlaid) {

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
        /** The most that can be seen of its name, which keeps the page small. A name's end says the most. */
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

    public static FlameGraph of(Run run, RunView view, FlameQuery query) {
        return new Unfolding(
                        List.of(new Layer(run.id(), view, 1, FunctionCounts::key)),
                        query,
                        run.measure().weightUnit())
                .graph();
    }

    public static FlameGraph overlaid(
            Run base,
            RunView baseView,
            double baseWork,
            Run head,
            RunView headView,
            double headWork,
            FlameQuery query) {
        Comparison.Side after = headView.side(headWork);
        Comparison.Side before = baseView.side(baseWork).inKeysOf(after);
        List<Layer> layers = List.of(
                new Layer(head.id(), headView, headWork, after::key),
                new Layer(base.id(), baseView, baseWork, before::key));
        return new Unfolding(layers, query, head.measure().weightUnit()).graph();
    }
}
