package dev.tripcount.explore.flame;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.diff.FunctionDiff;
import dev.tripcount.explore.flame.FlameGraph.Box;
import dev.tripcount.explore.flame.StackWalk.Cell;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.text.Scale;
import dev.tripcount.profile.text.Words;
import dev.tripcount.run.query.RunView;
import dev.tripcount.web.Links;
import dev.tripcount.web.Show;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Lays out a {@link StackWalk} as flame graph boxes, the widest first, until there is no more room. */
final class FlameLayout {
    private static final double NARROWEST = 0.002;

    /** A narrower rest is under half a pixel. */
    private static final double NARROWEST_REST = 0.0004;

    private static final int MOST_BOXES = 1_500;
    private static final int MOST_ROWS = 60;
    private static final int LONGEST_TRAIL = 5;

    /** @param underMatch whether a frame on the path to this cell matches the search */
    private record Placed(Cell cell, int row, double left, double width, boolean underMatch) {}

    private final StackWalk walk;
    private final String needle;
    private final String unit;
    private final @Nullable FlameSearch search;
    private final List<FlameGraph.Rest> rests = new ArrayList<>();
    private long drawnMatches;
    private long restMatches;

    FlameLayout(StackWalk walk, String needle) {
        this.walk = walk;
        this.needle = needle;
        this.unit = walk.layers.get(0).view().profile().measure().weightUnit();
        this.search = needle.isEmpty() ? null : new FlameSearch(walk.layers.get(0), needle, walk.towardsCallers);
    }

    FlameGraph graph(@Nullable String zoom) {
        Deque<Cell> trail = walk.trail(zoom, LONGEST_TRAIL);
        Cell top = trail.removeLast();
        double whole = walk.size(top);
        List<Box> boxes = new ArrayList<>();
        Queue<Placed> waiting = new PriorityQueue<>(
                Comparator.comparingDouble((Placed it) -> -it.width()).thenComparingInt(Placed::row));
        waiting.add(new Placed(top, 0, 0, 100, false));
        while (!waiting.isEmpty()) {
            Placed placed = waiting.remove();
            boxes.add(box(placed));
            boolean matched = placed.underMatch() || matches(placed.cell());
            drawnMatches +=
                    matched && !placed.underMatch() ? placed.cell().bundles().get(0).total : 0;
            int room = placed.row() + 1 < MOST_ROWS ? Math.max(0, MOST_BOXES - boxes.size() - waiting.size()) : 0;
            StackWalk.Split split = walk.split(
                    placed.cell(),
                    NARROWEST * whole,
                    room,
                    search == null || matched ? StackWalk.Matches.NONE : search);
            double left = placed.left();
            for (Cell child : split.largest()) {
                double width = 100 * walk.size(child) / whole;
                waiting.add(new Placed(child, placed.row() + 1, left, width, matched));
                left += width;
            }
            addRest(split, placed.row() + 1, left, whole);
        }
        boxes.sort(Comparator.comparingInt(Box::row).thenComparingDouble(Box::left));
        int rows = 1
                + IntStream.concat(
                                boxes.stream().mapToInt(Box::row),
                                rests.stream().mapToInt(FlameGraph.Rest::row))
                        .max()
                        .orElse(0);
        return new FlameGraph(
                boxes,
                rests,
                trail.stream()
                        .filter(cell -> cell.depth() > 0)
                        .map(cell -> box(new Placed(cell, 0, 0, 100, false)))
                        .toList(),
                rows,
                search == null
                        ? null
                        : new FlameGraph.Search(share(search.total()), share(drawnMatches), share(restMatches)),
                walk.layers.size() > 1);
    }

    private void addRest(StackWalk.Split split, int row, double left, double whole) {
        restMatches += split.otherMatches();
        if (split.otherSize() >= NARROWEST_REST * whole || split.otherMatches() > 0) {
            String title = Words.count(split.others(), "more frame") + ", " + Words.percent(split.otherSize() / whole)
                    + " of this graph"
                    + (split.otherMatches() == 0
                            ? ""
                            : "; " + Words.percent(share(split.otherMatches())) + " of the run matches here");
            rests.add(new FlameGraph.Rest(
                    row,
                    rounded(left),
                    rounded(100 * split.otherSize() / whole),
                    rounded(100
                            * (double) split.otherMatches()
                            / walk.layers.get(0).work()
                            / whole),
                    title));
        }
    }

    private double share(long weight) {
        return (double) weight / (double) Math.max(1, walk.layers.get(0).index().total);
    }

    private static double rounded(double percent) {
        return Math.rint(percent * 1e3) / 1e3;
    }

    private boolean matches(Cell cell) {
        return search != null && cell.depth() > 0 && RunView.named(walk.function(cell), needle);
    }

    private Box box(Placed placed) {
        Cell cell = placed.cell();
        boolean overlaid = walk.layers.size() > 1;
        double left = rounded(placed.left());
        double width = rounded(placed.width());
        if (cell.depth() == 0) {
            return new Box(
                    "all",
                    placed.row(),
                    left,
                    width,
                    overlaid ? change(cell) : "same",
                    "all: " + amounts(cell),
                    null,
                    null,
                    null);
        }
        WalkedRun layer = walk.layers.get(cell.side());
        FunctionCounts function = walk.function(cell);
        int home = home(function).hashCode();
        String style = overlaid
                ? change(cell)
                : walk.isOwn(cell) ? "hue-" + Math.floorMod(home, 6) : "library-" + Math.floorMod(home, 3);
        if (search != null) {
            style += matches(cell) ? " found" : " faded";
        }
        return new Box(
                function.name(),
                placed.row(),
                left,
                width,
                style,
                Show.name(function.name()) + ": " + amounts(cell),
                cell.address(),
                Links.function(layer.runId(), function.key()),
                Links.place(layer.runId(), layer.view().locations().start(function)));
    }

    /** Functions of one file or class share a colour. */
    private static String home(FunctionCounts function) {
        String name = function.name().replaceFirst("(?<=\\w)\\(.*", "");
        return requireNonNullElse(
                function.symbol().file(),
                name.substring(0, name.lastIndexOf('.') < 0 ? name.length() : name.lastIndexOf('.')));
    }

    private String amounts(Cell cell) {
        if (walk.layers.size() == 1) {
            long weight = cell.bundles().get(0).total;
            return Show.exact(weight, unit) + ", " + Words.percent(share(weight)) + " of the run";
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
