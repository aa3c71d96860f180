package dev.tripcount.explore.flame;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tripcount.explore.flame.StackWalk.Cell;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Stacks;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The visible rows of a call tree. It is expanded along its heaviest path, except where the user has toggled a row.
 *
 * @param trail the frames above the first row, if the tree is zoomed in
 * @param cut whether more rows are expanded than one page shows
 */
public record CallTreeRows(List<Row> rows, List<Row> trail, boolean cut) {
    private static final int CHILDREN = 15;
    private static final int MORE_CHILDREN = 300;
    private static final int MOST_ROWS = 1_000;
    private static final int DEEPEST_OPENED = 40;
    private static final int MOST_TOGGLES = 100;
    private static final double LEAST_OPENED = 0.01;

    /**
     * @param function null for a row that stands for the smaller frames of the row above
     * @param self null in a tree of callers
     * @param open null if it has nothing to open
     * @param toggled the page's list of toggled rows once this row has been opened or closed
     */
    public record Row(
            int level,
            @Nullable FunctionCounts function,
            int others,
            boolean own,
            long total,
            double share,
            @Nullable Long self,
            @Nullable Boolean open,
            String address,
            @Nullable String toggled) {}

    private record Pending(Cell cell, int level, boolean heaviest, StackWalk.@Nullable Split rest) {}

    /**
     * @param toggle the addresses of the rows that differ from their default state, joined by hyphens; an address that
     *     ends in m shows more frames
     */
    static CallTreeRows of(StackWalk walk, @Nullable String zoom, @Nullable String toggle) {
        List<String> toggles = Stream.of(requireNonNullElse(toggle, "").split("-"))
                .filter(word -> word.matches("[\\d.]{0,30}m?") && !word.isEmpty())
                .toList();
        Deque<Cell> trail = walk.trail(zoom, 5);
        Cell top = trail.removeLast();
        List<Row> rows = new ArrayList<>();
        Deque<Pending> pending = new ArrayDeque<>(List.of(new Pending(top, top.depth() == 0 ? 0 : 1, true, null)));
        while (!pending.isEmpty() && rows.size() < MOST_ROWS) {
            Pending next = pending.pop();
            Cell cell = next.cell();
            String address = requireNonNullElse(cell.address(), "");
            if (next.rest() != null) {
                long weight = Math.round(next.rest().otherSize());
                rows.add(new Row(
                        next.level(),
                        null,
                        next.rest().others(),
                        true,
                        weight,
                        share(walk, weight),
                        null,
                        null,
                        address + "m",
                        toggles.contains(address + "m") ? null : toggled(toggles, address + "m")));
                continue;
            }
            boolean startsOpen = next.heaviest()
                    && next.level() < DEEPEST_OPENED
                    && walk.size(cell) >= LEAST_OPENED * walk.size(top);
            boolean open = cell.depth() == 0 || (hasNext(walk, cell) && startsOpen != toggles.contains(address));
            if (cell.depth() > 0) {
                rows.add(row(walk, cell, next.level(), hasNext(walk, cell) ? open : null, toggled(toggles, address)));
            }
            if (open) {
                StackWalk.Split split = walk.split(
                        cell, 0, toggles.contains(address + "m") ? MORE_CHILDREN : CHILDREN, StackWalk.Matches.NONE);
                if (split.others() > 0) {
                    pending.push(new Pending(cell, next.level() + 1, false, split));
                }
                for (int i = split.largest().size() - 1; i >= 0; i--) {
                    pending.push(new Pending(split.largest().get(i), next.level() + 1, startsOpen && i == 0, null));
                }
            }
        }
        return new CallTreeRows(
                rows,
                trail.stream()
                        .filter(cell -> cell.depth() > 0)
                        .map(cell -> row(walk, cell, 0, null, null))
                        .toList(),
                !pending.isEmpty());
    }

    private static Row row(StackWalk walk, Cell cell, int level, @Nullable Boolean open, @Nullable String toggled) {
        long total = cell.bundles().get(0).total;
        return new Row(
                level,
                walk.function(cell),
                0,
                walk.isOwn(cell),
                total,
                share(walk, total),
                walk.towardsCallers ? null : walk.layers.get(0).index().stacks.weights()[cell.node()],
                open,
                requireNonNull(cell.address()),
                toggled);
    }

    private static double share(StackWalk walk, long weight) {
        return (double) weight / (double) Math.max(1, walk.layers.get(0).index().total);
    }

    private static boolean hasNext(StackWalk walk, Cell cell) {
        PathIndex index = walk.layers.get(0).index();
        StackWalk.Bundle bundle = cell.bundles().get(0);
        return IntStream.of(bundle.nodes)
                .limit(bundle.size)
                .anyMatch(node -> walk.towardsCallers
                        ? index.stacks.parents()[node] != Stacks.ROOT
                        : index.totals[node] > index.stacks.weights()[node]);
    }

    /** Drops the oldest toggles, so that the URL stays short enough for a proxy. */
    private static String toggled(List<String> toggles, String address) {
        List<String> changed = new ArrayList<>(toggles);
        if (!changed.remove(address)) {
            changed.add(address);
        }
        return String.join("-", changed.subList(Math.max(0, changed.size() - MOST_TOGGLES), changed.size()));
    }
}
