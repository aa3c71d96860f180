package dev.tripcount.format;

import static java.util.Objects.requireNonNull;

import dev.tripcount.profile.Block;
import dev.tripcount.profile.lines.FunctionLines;
import dev.tripcount.profile.lines.LineCounter;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds the function that a line of one source file is in, for formats whose branches name none. */
public final class SourceRanges {
    private record Span(int start, int end) {}

    /** How far back to look for a function that encloses a line, past nested ones that have ended. */
    private static final int MOST_NESTED = 1_000;

    /** From the latest start, and for one start from the earliest end: so the innermost comes first. */
    private final NavigableMap<Span, String> keys =
            new TreeMap<>(Comparator.comparingInt(Span::start).reversed().thenComparingInt(Span::end));

    /** The lines at which a function starts, and those after one ends. */
    private final NavigableSet<Long> edges = new TreeSet<>(List.of(0L, Long.MAX_VALUE));

    /** Takes the counts of a file's lines. */
    public interface LineCounts {
        void accept(int line, long count);
    }

    /** Of functions on the same lines, such as a template's instances, the first stands. A line of 0 is unknown. */
    public void add(String key, int start, int end) {
        if (start > 0) {
            Span span = new Span(start, end == 0 ? Integer.MAX_VALUE : end);
            keys.putIfAbsent(span, key);
            edges.add((long) start);
            edges.add(span.end() + 1L);
        }
    }

    /** Gives each line's count to its function, which is looked for again only past an edge. */
    public LineCounts lines(String file, ReadContext context) {
        return new LineCounts() {
            private LineCounter.@Nullable Counter function;
            private int from;
            private long to;

            @Override
            public void accept(int line, long count) {
                if (function == null || line < from || line >= to) {
                    function = context.lines().in(keyAt(line).orElse(FunctionLines.NO_FUNCTION), file);
                    from = line;
                    to = requireNonNull(edges.higher((long) line));
                }
                function.count(line, count);
            }
        };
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
