package dev.tripcount.diff.source;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One line of a function, in a head run and in its base.
 *
 * @param line the line number in the head; 0 if the line was removed
 * @param baseLine 0 if the line is new, or its number in the base is unknown
 * @param change null unless both runs have sources
 * @param before null where the line has no figure, or it is unknown which line it was
 */
public record LineChange(
        int line,
        int baseLine,
        LineMap.@Nullable Change change,
        @Nullable Double before,
        @Nullable Double after) {
    /** Among equal rises, a new line comes first, then an edited one, then one that only moved. */
    public static final Comparator<LineChange> LARGEST_RISE_FIRST = Comparator.comparingDouble(
                    (LineChange it) -> -it.rise())
            .thenComparing(it -> it.change() != LineMap.Change.ADDED)
            .thenComparing(it -> !it.rewritten())
            .thenComparing(it -> !it.touched());

    /**
     * The lines of one function in one file, from its first to its last, including removed lines in between.
     *
     * @param start where the function starts, which may be above its first line with a figure; 0 if unknown
     * @param before keyed by the base's line numbers
     * @param map null unless both runs have sources; without it, only lines with figures are returned
     */
    public static List<LineChange> of(
            int start, Map<Integer, Double> before, NavigableMap<Integer, Double> after, @Nullable LineMap map) {
        if (map == null) {
            return after.entrySet().stream()
                    .map(line -> new LineChange(line.getKey(), 0, null, null, line.getValue()))
                    .toList();
        }
        IntSummaryStatistics extent = Stream.of(
                        Stream.of(start),
                        after.keySet().stream(),
                        before.keySet().stream().map(map::toHead))
                .flatMap(lines -> lines)
                .mapToInt(line -> line)
                .filter(line -> line > 0)
                .summaryStatistics();
        List<LineChange> lines = new ArrayList<>();
        for (int line = extent.getMin(); line <= extent.getMax(); line++) {
            int was = map.toBase(line);
            // In a function that has figures, a line without one had no cost.
            boolean counted = before.containsKey(was) || after.containsKey(line);
            boolean pastUnknown = was == 0 && map.change(line) == LineMap.Change.MOVED;
            lines.add(new LineChange(
                    line,
                    was,
                    map.change(line),
                    counted && !pastUnknown ? before.getOrDefault(was, 0.0) : null,
                    counted ? after.getOrDefault(line, 0.0) : null));
            for (int gone : map.removedAbove(line + 1)) {
                if (line < extent.getMax() || before.containsKey(gone)) {
                    lines.add(new LineChange(0, gone, null, before.get(gone), null));
                }
            }
        }
        return lines;
    }

    public boolean removed() {
        return line == 0;
    }

    /** Without sources, the line's whole weight. For a line split off another by wrapping, unknown and so 0. */
    public double rise() {
        if (before == null && change != null) {
            return 0;
        }
        return requireNonNullElse(after, 0.0) - requireNonNullElse(before, 0.0);
    }

    public boolean touched() {
        return removed() || (change != null && change != LineMap.Change.NONE);
    }

    public boolean rewritten() {
        return change == LineMap.Change.ADDED || change == LineMap.Change.EDITED;
    }
}
