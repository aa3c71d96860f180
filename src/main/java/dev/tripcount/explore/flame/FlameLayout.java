package dev.tripcount.explore.flame;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.diff.FunctionDiff;
import dev.tripcount.explore.flame.FlameGraph.Frame;
import dev.tripcount.explore.flame.StackWalk.Cell;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.filter.Grouping;
import dev.tripcount.profile.text.Scale;
import dev.tripcount.profile.text.Words;
import dev.tripcount.run.query.RunView;
import dev.tripcount.web.Links;
import dev.tripcount.web.Show;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Lays out the frames of a {@link StackWalk} that lie in a window, the widest first, until there is no more room. */
final class FlameLayout {

    /** Of the window: about a pixel. */
    private static final double NARROWEST = 0.001;

    private static final int MOST_FRAMES = 3_000;
    private static final int MOST_ROWS = 150;
    private static final int LONGEST_TRAIL = 5;

    /** @param underMatch whether a frame on the path to this cell matches the search */
    private record Placed(Cell cell, int row, double left, double width, boolean underMatch) {}

    private final StackWalk walk;
    private final String needle;
    private final double from;
    private final double to;
    private final String unit;
    private final @Nullable FlameSearch search;
    private final List<Frame> frames = new ArrayList<>();
    private final List<FlameGraph.Function> functions = new ArrayList<>(List.of(FlameGraph.Function.ALL));
    private final Map<String, Integer> positions = new HashMap<>();

    FlameLayout(StackWalk walk, FlameQuery query) {
        this.walk = walk;
        this.needle = query.needle();
        this.from = requireNonNullElse(query.from(), 0.0);
        this.to = requireNonNullElse(query.to(), 1.0);
        this.unit = walk.layers.get(0).view().profile().measure().unitInWords();
        this.search = needle.isEmpty() ? null : new FlameSearch(walk.layers.get(0), needle, walk.towardsCallers);
    }

    FlameGraph graph(@Nullable String zoom) {
        Deque<Cell> trail = walk.trail(zoom, LONGEST_TRAIL);
        Cell top = trail.removeLast();
        double whole = walk.size(top);
        Queue<Placed> waiting = new PriorityQueue<>(
                Comparator.comparingDouble((Placed it) -> -it.width()).thenComparingInt(Placed::row));
        waiting.add(new Placed(top, 0, 0, 1, false));
        while (!waiting.isEmpty()) {
            Placed placed = waiting.remove();
            frames.add(frame(placed));
            boolean matched = placed.underMatch() || matches(placed.cell());
            // The callees of a frame at the window's edge may lie outside it, and so take no room.
            boolean atEdge = placed.left() < from || placed.left() + placed.width() > to + 1e-12;
            int room = atEdge ? Integer.MAX_VALUE : Math.max(0, MOST_FRAMES - frames.size() - waiting.size());
            StackWalk.Split split = walk.split(
                    placed.cell(),
                    NARROWEST * whole * (to - from),
                    placed.row() + 1 < MOST_ROWS ? room : 0,
                    search == null || matched ? StackWalk.Matches.NONE : search);
            double left = placed.left();
            for (Cell child : split.largest()) {
                double width = walk.size(child) / whole;
                if (left < to && left + width > from) {
                    waiting.add(new Placed(child, placed.row() + 1, left, width, matched));
                }
                left += width;
            }
            addRest(split, placed.row() + 1, left, whole);
        }
        frames.sort(Comparator.comparingInt(Frame::row).thenComparingDouble(Frame::left));
        return new FlameGraph(
                functions,
                frames,
                trail.stream()
                        .filter(cell -> cell.depth() > 0)
                        .map(cell -> frame(new Placed(cell, 0, 0, 1, false)))
                        .toList(),
                search == null ? null : ofTheRun(search.total()),
                walk.layers.size() > 1);
    }

    private void addRest(StackWalk.Split split, int row, double left, double whole) {
        double width = split.otherSize() / whole;
        if (split.others() > 0 && left < to && left + width > from) {
            String figures = Words.count(split.others(), "more frame")
                    + (split.otherMatches() == 0 ? "" : "; " + ofTheRun(split.otherMatches()) + " matches here");
            double matched = (double) split.otherMatches() / walk.layers.get(0).work() / whole;
            frames.add(new Frame(
                    -split.others(), row, rounded(left), rounded(width), figures, null, null, rounded(matched)));
        }
    }

    /** To a millionth of the window, which keeps the answer short. */
    private double rounded(double fraction) {
        double steps = Math.pow(10, 6 + Math.ceil(-Math.log10(to - from)));
        return Math.rint(fraction * steps) / steps;
    }

    private String ofTheRun(long weight) {
        return Words.percent((double) weight
                        / (double) Math.max(1, walk.layers.get(0).runWeight())) + " of the run";
    }

    private boolean matches(Cell cell) {
        return search != null && cell.depth() > 0 && RunView.named(walk.function(cell), needle);
    }

    private Frame frame(Placed placed) {
        Cell cell = placed.cell();
        return new Frame(
                cell.depth() == 0 ? 0 : position(cell),
                placed.row(),
                rounded(placed.left()),
                rounded(placed.width()),
                figures(cell),
                cell.address(),
                walk.layers.size() > 1 ? change(cell) : null,
                0);
    }

    private int position(Cell cell) {
        WalkedRun layer = walk.layers.get(cell.side());
        FunctionCounts function = walk.function(cell);
        return positions.computeIfAbsent(function.key(), key -> {
            String home = Grouping.PACKAGE.group(
                    function.symbol(), layer.view().profile().measure(), walk.isOwn(cell));
            functions.add(new FlameGraph.Function(
                    Words.shortened(function.name(), 1_000),
                    Show.name(function.name()),
                    home.hashCode(),
                    walk.isOwn(cell),
                    Links.function(layer.runId(), key),
                    Links.place(layer.runId(), layer.view().locations().start(function))));
            return functions.size() - 1;
        });
    }

    private String figures(Cell cell) {
        if (walk.layers.size() == 1) {
            long weight = cell.bundles().get(0).total;
            return Show.exact(weight, unit) + ", " + ofTheRun(weight);
        }
        double after = walk.weight(cell, 0);
        double before = walk.weight(cell, 1);
        return Scale.change(before, after, unit)
                + (before == 0 ? ", new" : ", " + Words.signedPercent(FunctionDiff.difference(before, after) / before));
    }

    private String change(Cell cell) {
        double after = walk.weight(cell, 0);
        double before = walk.weight(cell, 1);
        if (after == 0) {
            return "gone";
        }
        double factor = Math.max(after, before) / Math.min(after, before);
        return factor < 1.1 ? "same" : (after > before ? "up" : "down") + (factor < 1.5 ? "-1" : "-2");
    }
}
