package dev.tripcount.run.flame;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.diff.FunctionDiff;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.text.Scale;
import dev.tripcount.profile.text.Words;
import dev.tripcount.run.flame.FlameGraph.Box;
import dev.tripcount.run.query.RunView;
import dev.tripcount.web.Links;
import dev.tripcount.web.Show;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Unfolds stacks into boxes, widest first and only as far as can be seen, so that neither their number nor their depth matters. */
final class Unfolding {
    private static final double NARROWEST = 0.002;
    private static final int MOST_BOXES = 2_000;
    private static final int MOST_ROWS = 60;
    private static final int LONGEST_TRAIL = 4;

    /** The stacks of each layer, the head's first, that share one path. */
    private record Cell(List<Layer.Bundle> bundles, int depth) {}

    private record Placed(Cell cell, int row, double left, double width) {}

    private final List<Layer> layers;
    private final FlameQuery query;
    private final String unit;
    private final Cell everything;

    Unfolding(List<Layer> layers, FlameQuery query, String unit) {
        this.layers = layers;
        this.query = query;
        this.unit = unit;
        this.everything = new Cell(layers.stream().map(Layer::start).toList(), 0);
    }

    FlameGraph graph() {
        Deque<Cell> trail = zoomed();
        Cell top = trail.removeLast();
        List<Box> boxes = new ArrayList<>();
        Queue<Placed> waiting = new PriorityQueue<>(
                Comparator.comparingDouble((Placed it) -> -it.width()).thenComparingInt(Placed::row));
        waiting.add(new Placed(top, 0, 0, 100));
        boolean pruned = false;
        while (!waiting.isEmpty() && boxes.size() < MOST_BOXES) {
            Placed placed = waiting.remove();
            boxes.add(box(placed));
            double left = placed.left();
            for (Cell child : next(placed.cell()).values().stream()
                    .sorted(Comparator.comparingDouble(it -> -size(it)))
                    .toList()) {
                double width = 100 * size(child) / size(top);
                if (width >= 100 * NARROWEST && placed.row() + 1 < MOST_ROWS) {
                    waiting.add(new Placed(child, placed.row() + 1, left, width));
                } else {
                    pruned = true;
                }
                left += width;
            }
        }
        boxes.sort(Comparator.comparingInt(Box::row).thenComparingDouble(Box::left));
        return new FlameGraph(
                boxes,
                trail.stream().map(cell -> box(new Placed(cell, 0, 0, 100))).toList(),
                boxes.get(boxes.size() - 1).row() + 1,
                pruned || !waiting.isEmpty(),
                query.needle().isEmpty() ? null : layers.get(0).shareMatching(query.needle()),
                layers.size() > 1);
    }

    private Deque<Cell> zoomed() {
        Deque<Cell> trail = new ArrayDeque<>(List.of(everything));
        int[] address = query.address();
        if (address != null && address[0] < layers.size()) {
            for (String form : layers.get(address[0]).route(address[1], address[2], query.towardsCallers())) {
                Cell next = next(trail.getLast()).get(form);
                if (next == null) {
                    break;
                }
                trail.addLast(next);
                if (trail.size() > LONGEST_TRAIL + 1) {
                    trail.removeFirst();
                }
            }
        }
        return trail;
    }

    private Map<String, Cell> next(Cell cell) {
        Map<String, Cell> cells = new TreeMap<>();
        for (int i = 0; i < layers.size(); i++) {
            int layer = i;
            layers.get(i)
                    .step(
                            cell.bundles().get(i),
                            query.towardsCallers(),
                            form -> cells.computeIfAbsent(
                                            form,
                                            added -> new Cell(
                                                    Stream.generate(Layer.Bundle::new)
                                                            .limit(layers.size())
                                                            .toList(),
                                                    cell.depth() + 1))
                                    .bundles()
                                    .get(layer));
        }
        return cells;
    }

    private double weight(Cell cell, int layer) {
        return layers.get(layer).perWork(cell.bundles().get(layer).total);
    }

    private double size(Cell cell) {
        return weight(cell, 0) + (layers.size() > 1 ? weight(cell, 1) : 0);
    }

    private Box box(Placed placed) {
        Cell cell = placed.cell();
        double left = Math.round(placed.left() * 1e3) / 1e3;
        double width = Math.round(placed.width() * 1e3) / 1e3;
        if (cell.depth() == 0) {
            return new Box(
                    "all",
                    placed.row(),
                    left,
                    width,
                    layers.size() > 1 ? change(cell) : "same",
                    "all: " + amounts(cell),
                    null,
                    null,
                    null);
        }
        int side = cell.bundles().get(0).size > 0 ? 0 : 1;
        Layer.Bundle bundle = cell.bundles().get(side);
        FunctionCounts function = layers.get(side).function(bundle.nodes[0]);
        String style = layers.size() > 1
                ? change(cell)
                : "hue-" + Math.floorMod(home(function).hashCode(), 6);
        if (!query.needle().isEmpty()) {
            style += RunView.named(function, query.needle()) ? " found" : " faded";
        }
        return new Box(
                function.name(),
                placed.row(),
                left,
                width,
                style,
                Show.name(function.name()) + ": " + amounts(cell),
                side + "." + bundle.origins[0] + "." + cell.depth(),
                Links.function(layers.get(side).runId(), function.key()),
                Links.place(layers.get(side).runId(), layers.get(side).start(function)));
    }

    /** Functions of one file or class share a colour. */
    private static String home(FunctionCounts function) {
        String name = function.name().replaceFirst("(?<=\\w)\\(.*", "");
        return requireNonNullElse(
                function.symbol().file(),
                name.substring(0, name.lastIndexOf('.') < 0 ? name.length() : name.lastIndexOf('.')));
    }

    private String amounts(Cell cell) {
        double after = weight(cell, 0);
        if (layers.size() == 1) {
            return Show.exact(cell.bundles().get(0).total, unit) + ", "
                    + Words.percent(after / Math.max(1, weight(everything, 0))) + " of the run";
        }
        double before = weight(cell, 1);
        return Scale.change(before, after, unit)
                + (before == 0 ? ", new" : ", " + Words.signedPercent(FunctionDiff.difference(before, after) / before));
    }

    private String change(Cell cell) {
        double after = weight(cell, 0);
        double before = weight(cell, 1);
        if (after == 0) {
            return "gone";
        }
        double factor = Math.max(after, before) / Math.min(after, before);
        return factor < 1.1 ? "same" : (after > before ? "up" : "down") + (factor < 1.5 ? "-1" : "-2");
    }
}
