package dev.tripcount.format;

import dev.tripcount.profile.Block;
import dev.tripcount.profile.lines.FunctionLines;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Finds the function that a line of one source file is in, for formats whose branches name none. */
public final class SourceRanges {
    private record Span(int start, int end) {}

    /** How far back to look for a function that encloses a line, past nested ones that have ended. */
    private static final int MOST_NESTED = 1_000;

    /** From the latest start, and for one start from the earliest end: so the innermost comes first. */
    private final NavigableMap<Span, String> keys =
            new TreeMap<>(Comparator.comparingInt(Span::start).reversed().thenComparingInt(Span::end));

    /** Of functions on the same lines, such as a template's instances, the first stands. A line of 0 is unknown. */
    public void add(String key, int start, int end) {
        if (start > 0) {
            keys.putIfAbsent(new Span(start, end == 0 ? Integer.MAX_VALUE : end), key);
        }
    }

    /** Gives each line's count to its function. */
    public void addLines(String file, Map<Integer, Long> counts, ReadContext context) {
        counts.forEach((line, count) -> context.lines()
                .in(keyAt(line).orElse(FunctionLines.NO_FUNCTION), file)
                .count(line, count));
    }

    /** The blocks that the lines of each function make up. */
    public List<Block> blocks(Map<Integer, Long> counts, ReadContext context) {
        Map<String, SortedMap<Integer, Long>> byFunction = new HashMap<>();
        counts.forEach((line, count) -> keyAt(line)
                .ifPresent(key -> byFunction
                        .computeIfAbsent(key, added -> new TreeMap<>())
                        .put(line, count)));
        return byFunction.entrySet().stream()
                .flatMap(function -> LineBlocks.of(function.getKey(), function.getValue(), context).stream())
                .toList();
    }

    public Optional<String> keyAt(int line) {
        Iterator<Map.Entry<Span, String>> before =
                keys.tailMap(new Span(line, 0), true).entrySet().iterator();
        for (int looked = 0; looked < MOST_NESTED && before.hasNext(); looked++) {
            Map.Entry<Span, String> range = before.next();
            if (range.getKey().end() >= line) {
                return Optional.of(range.getValue());
            }
        }
        return Optional.empty();
    }
}
